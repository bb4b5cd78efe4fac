//! The file of marks given by hand.

use cargo_casebook::instructor::grading::adjust;

use super::desk::*;
use super::gradebook::latin1;

/// `STUDENT SCORE REASON` for each mark, or the complaint.
fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
    let desk = Desk::new();
    let class = desk.download(&["ann/repaired.rs", "bo/repaired.rs", "cy/repaired.rs"]).unwrap();
    let path = desk.write("by-hand.csv", bytes).path("by-hand.csv");
    let marks = adjust::read(&path, &class.students, &["doubling"], 10.0).map_err(|error| format!("{error:#}"))?;
    let line =
        |(at, student): (usize, &str)| marks.get(&(at, 0)).map(|it| format!("{student} {} {}", it.score, it.reason));
    Ok(["ann", "bo", "cy"].into_iter().enumerate().filter_map(line).collect())
}

#[test]
fn a_slip_is_named_with_its_line() {
    for (row, complaint) in [
        ("anne,doubling,5,why", "did you mean `ann`?"),
        ("ann,tripling,5,why", "`tripling` is not being graded"),
        ("ann,doubling,11,why", "from 0 to 10"),
        ("ann,doubling,+1,why", "the whole new mark"),
        ("ann,doubling,7,5,why", "more cells than the first line"),
        ("ann,doubling,5,", "needs a reason"),
        ("bo,doubling,5,why", "given twice"),
    ] {
        let said = read(format!("student,exercise,score,reason\nbo,doubling,1,why\n{row}\n")).unwrap_err();
        assert_has(&said, "by-hand.csv:3");
        assert_has(&said, complaint);
    }
    assert_has(&read(latin1("student,score,reason\nann,5,verspätet\n")).unwrap_err(), "line 2 is not valid UTF-8");
}

#[test]
fn it_is_read_as_a_spreadsheet_saves_it() {
    let saved =
        "\u{feff}Student;Exercise;Score;Reason\r\nann;doubling;7,5;appeal\r\ncy;doubling;9,999;nearly\r\n;;;\r\n";
    assert_eq!(read(saved).unwrap(), ["ann 7.5 appeal", "cy 9.99 nearly"]);
}
