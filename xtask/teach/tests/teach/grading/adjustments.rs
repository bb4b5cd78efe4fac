//! What staff decide about one student.

use casebook_teach::gradebooks::adjustments::rows;
use casebook_teach::gradebooks::results::with_unmarked;
use casebook_teach::marking::Change;

use super::desk::*;
use super::gradebook::latin1;
use super::week::*;

const CLASS: [&str; 3] = ["ann/repaired.rs", "bo/repaired.rs", "cy/repaired.rs"];

fn with_answers() -> String {
    format!("{LAB}[by_hand]\nanswers = 4\n")
}

#[test]
fn a_slip_is_named_with_its_line() {
    for (row, complaint) in [
        ("anne,doubling,5,,,why", "did you mean `ann`?"),
        ("ann,tripling,5,,,why", "`tripling` is not being graded"),
        ("ann,doubling,11,,,why", "from 0 to 10"),
        ("ann,doubling,+1,,,why", "the whole new mark"),
        ("ann,doubling,7,5,,,why", "more cells than the first line"),
        ("ann,doubling,5,,,", "needs a reason"),
        ("ann,doubling,,-1,,", "needs a reason"),
        ("ann,doubling,,,,why", "it has a reason, and none of"),
        ("ann,doubling,5,-1,,why", "both a score and a change"),
        ("ann,doubling,,-11,,why", "a change is like"),
        ("ann,doubling,,half,,why", "a change is like"),
        ("ann,,5,,,why", "a score is for one part"),
        ("ann,,,,2027-02-07,", "`extension_days` is a number"),
        (",doubling,5,,,why", "names no student"),
        ("bo,doubling,5,,,why", "given twice"),
    ] {
        let sheet = format!("student,exercise,score,change,extension_days,reason\nbo,doubling,1,,,why\n{row}\n");
        let said = Week::of(&with_answers(), &CLASS, &[("adjust.csv", &sheet)]).err().unwrap();
        assert_has(&said, "adjust.csv:3");
        assert_has(&said, complaint);
    }
    let desk = Desk::new();
    let path = desk.write("a.csv", latin1("student,score,reason\nann,5,verspätet\n")).path("a.csv");
    let said = rows::read(&path, &assignment(LAB).unwrap(), &mut Vec::new()).err().unwrap();
    assert_has(&format!("{said:#}"), "line 2 is not valid UTF-8");
}

#[test]
fn it_is_read_as_a_spreadsheet_saves_it() {
    let saved = "\u{feff}Student;Exercise;Score;Change;Extention days;Reason\r\nann;Answers;3,5;;;\r\n\
                 ann;;;-10,00 %;;rude\r\nbo;answers;3,999;;;\r\ncy;answers;1;;;\r\ncy;answers;;0,5;;appeal\r\n;;;;;\r\n";
    let week = Week::of(&with_answers(), &CLASS, &[("adjust.csv", saved)]).unwrap();
    assert_eq!(week.lines(), ["ann 10.35", "bo 11.99", "cy 9.5"]);
    assert_has(&week.staff_files.notes.concat(), "is not read; did you mean `extension_days`?");
}

#[test]
fn a_change_follows_the_mark_and_stays_within_it() {
    let changed = |cells: &[&str], mark: f64| {
        Change::apply(&Vec::from_iter(cells.iter().map(|it| Change::read(it, "", 10.0).unwrap())), mark, 10.0)
    };
    assert_eq!([5.0, 10.0].map(|mark| changed(&["-10%"], mark)), [4.5, 9.0]);
    assert_eq!([changed(&["−1", "-50%"], 8.0), changed(&["-50%", "'-1"], 8.0)], [3.0, 3.0]);
    assert_eq!([changed(&["+0.5"], 9.8), changed(&["-2"], 1.0), changed(&["+0.1", "0.2"], 9.7)], [10.0, 0.0, 10.0]);
}

#[test]
fn an_unmarked_part_is_no_zero_and_its_sheet_only_gains_rows() {
    let week = Week::of(&with_answers(), &CLASS[..2], &[]).unwrap();
    assert_eq!(week.lines(), ["ann review", "bo review"]);
    let sheet = |week: &Week| {
        let bytes = with_unmarked(&week.desk.path("out/by-hand.csv"), &week.staff_files.assignment, &week.totals());
        bytes.unwrap().map(|bytes| String::from_utf8(bytes).unwrap())
    };
    assert_eq!(
        sheet(&week).unwrap(),
        "\u{feff}student,exercise,score,out_of,comment\nann,answers,,4,\nbo,answers,,4,\n"
    );

    let saved = "Score;Student;Exercise;Out_of;Comment\r\n0;ann;answers;4;\"Two\nlines\"\r\n;bo;answers;4;";
    assert_eq!(sheet(&Week::of(&with_answers(), &CLASS[..2], &[("out/by-hand.csv", saved)]).unwrap()), None);
    let week =
        Week::of(&with_answers(), &[CLASS[0], CLASS[1], "=cy/repaired.rs"], &[("out/by-hand.csv", saved)]).unwrap();
    assert_eq!(week.lines(), ["=cy review", "ann 8", "bo review"]);
    assert_eq!(sheet(&week).unwrap(), format!("{saved}\r\n;'=cy;answers;4;\r\n"));

    let said = Week::of(&with_answers().replace("= 4", "= 8"), &CLASS, &[("out/by-hand.csv", saved)]).err().unwrap();
    assert_has(&said, "by-hand.csv:2: it is out of 4, and the part is now worth 8");
}
