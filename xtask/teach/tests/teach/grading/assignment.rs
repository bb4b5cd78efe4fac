//! The assignment's file.

use casebook_teach::marking::Reveal;

use super::desk::*;
use super::week::*;

#[test]
fn the_parts_keep_their_order_with_those_by_hand_last() {
    let text = "format = 1\nreveal = \"why\"\ncompile_error = \"review\"\n[by_hand]\nanswers = 3\n[exercises]\nhalving = 2.5\ndoubling = 5\n";
    let read = assignment(text).unwrap();
    let parts: Vec<_> = read.parts.iter().map(|it| (&*it.name, it.max_score, it.is_by_hand)).collect();
    assert_eq!(parts, [("halving", 2.5, false), ("doubling", 5.0, false), ("answers", 3.0, true)]);
    assert_eq!((read.max_score(), read.reveal, read.reviews_compile_errors), (10.5, Reveal::Why, true));
}

#[test]
fn it_is_read_as_people_save_it() {
    let windows = format!("\u{feff}{}", LAB.replace('\n', "\r\n"));
    let wide: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let quoted = LAB.replace("2027-02-05T23:59:00+01:00", "\"2027-02-05 23:59:00+01:00\"");
    for saved in [windows.into_bytes(), wide, quoted.into_bytes()] {
        assert_eq!(assignment(saved), assignment(LAB));
    }
    assert_eq!(assignment(LAB).unwrap().due.unwrap().time.to_string(), "2027-02-05T23:59:00");
}

#[test]
fn a_mistake_has_its_line_and_a_remedy() {
    for (old, new, line, remedy) in [
        ("format = 1", "format = 2", 1, "write `format = 1`"),
        ("format = 1", "", 1, "start the file with"),
        ("T23:59:00+01:00", "", 2, "does not say when on that day"),
        ("+01:00", "", 2, "by which clock"),
        ("2027-02-05T23:59:00+01:00", "\"05/02/2027 23:59\"", 2, "no date and time"),
        ("2027-02-05T23:59:00+01:00", "05.02.2027", 2, "write the year first"),
        ("due =", "# due =", 3, "needs a time to be late for"),
        ("0.1", "10", 3, "write 0.1 for 10%"),
        ("0.1", "0,1", 3, "decimal point"),
        ("at_most = 0.5", "grace_minutes = -5", 3, "whole number of minutes"),
        ("per_day", "perday", 3, "did you mean `per_day`?"),
        ("\n\n", "\nreveal = \"yes\"\n", 4, "\"count\" or \"why\" or \"all\""),
        ("doubling = 10", "dubling = 10", 6, "did you mean `doubling`?"),
        ("doubling = 10", "doubling = -1", 6, "from 0.01"),
        ("doubling = 10", "doubling = nan", 6, "from 0.01"),
        ("doubling = 10", "", 5, "no exercise is named"),
        ("= 10", "= 10\ndoubling = 5", 7, "keep one"),
        ("= 10", "= 10\nreveal = \"why\"", 7, "move it above"),
        ("= 10", "= 10\n[by_hand]\nTotal = 1", 8, "a name of its own"),
        ("= 10", "= 10\n[by_hand]\ndoubling = 1", 8, "a name of its own"),
    ] {
        let said = assignment(LAB.replace(old, new)).unwrap_err();
        ["has 1 mistake,", &format!("lab.toml:{line}:"), remedy].iter().for_each(|part| assert_has(&said, part));
    }
}
