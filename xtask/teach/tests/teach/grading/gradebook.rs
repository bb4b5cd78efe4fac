//! Gradebooks come back as they were saved, but for the marks.

use casebook_teach::gradebooks::gradebook::{Filled, FullMarks};
use casebook_teach::intake::Class;

use super::desk::*;

/// `{a}` and `{b}` stand for the cells of the students with 10 and 2.5 of 10.
const CANVAS: &str = "\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (6),\"Lab 1, doubling (7)\",Current Score
    Points Possible,,,,,5.00,10.00,(read only)
\"Sample, Änn\",101,007,ann,\"1,2\",4.50,{a},90.00

\"Sample, \"\"Bo\"\"\nthe second\",102,008,bo,\"1,2\",,{b},
\"Sample, Cy\",103,009,cy,A,,EX,
\"Sample, Dee\",104,010,dee,A,,3.00,
\"Sample, Eli\",105,011,eli,A,,,";

const MOODLE: &str = "\u{feff}\
Kennung;Vollständiger Name;E-Mail-Adresse;Status;Bewertung;Bestwertung\r
Teilnehmer/in11;Ann Sample;ann@example.com;Abgegeben;{a};10,00\r
Teilnehmer/in12;Bo Sample;bo@example.com;Abgegeben;{b};10,00\r
";

fn utf8(text: &str) -> Vec<u8> {
    text.into()
}

pub fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|c| u8::try_from(c).unwrap()).collect()
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// The cells are given as they are before, and as they must be after.
#[track_caller]
fn check(class: &Class, form: &str, encoded: fn(&str) -> Vec<u8>, cells: [[&str; 2]; 2]) -> Filled {
    let [before, after] = cells.map(|[a, b]| encoded(&form.replace("{a}", a).replace("{b}", b)));
    let book = Desk::new().gradebook(before, form.starts_with("Student").then_some("lab 1, doubling")).unwrap();
    let totals = [Some(10.0), Some(2.5), Some(10.0), None, Some(10.0)];
    let filled = fill(&book, class, &totals[..class.students.len()]);
    assert_eq!(filled.bytes.escape_ascii().to_string(), after.escape_ascii().to_string(), "{:?}", told(&filled));
    assert_eq!((filled.count, &filled.scale_mismatch), (2, &None));
    filled
}

#[test]
fn only_the_marks_change_in_a_canvas_export() {
    let desk = Desk::new();
    let names = ["a_101", "b_102", "c_103", "d_104", "stranger_999"].map(|name| format!("{name}_1_repaired.rs"));
    let class = desk.download(&names.each_ref().map(String::as_str)).unwrap();
    let notes = [
        "left alone (excused): Sample, Cy (103)",
        "left alone (need review): Sample, Dee (104)",
        "left alone (no submission): Sample, Eli (105)",
        "replaced: Sample, \"Bo\"\\nthe second (102) had 1.00",
        "not matched to one row: stranger (999)",
    ];
    assert_eq!(told(&check(&class, CANVAS, utf8, [["", "1.00"], ["10", "2.5"]])), notes);
    check(&class, &CANVAS.replace('\n', "\r\n"), latin1, [["\"\"", ""], ["\"10\"", "2.5"]]);
}

#[test]
fn the_column_has_to_be_one_for_marks() {
    let desk = Desk::new();
    let complaint = desk.gradebook(CANVAS, None).err().unwrap();
    assert!(complaint.contains("`Quiz (6)`") && !complaint.contains("Current Score"), "{complaint}");
    assert_has(&desk.gradebook(CANVAS, Some("ID")).err().unwrap(), "name one column");
    assert_eq!(desk.gradebook(CANVAS, Some(" LAB 1, doubling")).unwrap().title(), "Lab 1, doubling (7)");
    assert_has(&desk.gradebook("Name,Mark\nAnn,\n", None).err().unwrap(), "neither a Canvas export");
}

#[test]
fn only_the_marks_change_in_a_moodle_worksheet() {
    let desk = Desk::new();
    let names = ["Ann Sample_11_assignsubmission_file/repaired.rs", "Bo Sample_12_assignsubmission_file/repaired.rs"];
    let class = desk.download(&names).unwrap();
    assert!(told(&check(&class, MOODLE, utf8, [["", ""], ["10", "2,5"]])).is_empty());
    let with_commas = MOODLE.replace("10,00", "\"10,00\"").replace(';', ",");
    assert!(told(&check(&class, &with_commas, utf8, [["", ""], ["10", "\"2,5\""]])).is_empty());

    // Plain folders are matched by an address or a name, here with its accent stored as macOS does.
    let class = desk.download(&["ann/repaired.rs", "BO\u{308} SAMPLE/repaired.rs"]).unwrap();
    let with_tabs = MOODLE.replace(';', "\t").replace("Bo", "Bö");
    assert!(told(&check(&class, &with_tabs, utf16, [["", ""], ["10", "2,5"]])).is_empty());
    let mismatch = desk.gradebook(MOODLE, None).unwrap().fill(&[], FullMarks::Each(100.0, 1)).scale_mismatch;
    assert_has(&mismatch.unwrap(), "out of 100; use `--max-score 10`");
}
