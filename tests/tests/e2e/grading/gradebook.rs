//! Gradebooks come back as they were saved, but for the marks. Marks given by hand last.

use std::fs;

use super::school::*;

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

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|c| u8::try_from(c).unwrap()).collect()
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn with_cells(form: &str, [a, b]: [&str; 2]) -> String {
    form.replace("{a}", a).replace("{b}", b)
}

#[test]
fn only_the_marks_change() {
    let school = School::new();
    let book = school.at("book.csv");
    let fill = |download: &str, form: &str, encoded: fn(&str) -> Vec<u8>, cells: [[&str; 2]; 2], options: &[&str]| {
        let [before, after] = cells.map(|cells| encoded(&with_cells(form, cells)));
        school.desk.write("book.csv", &before);
        let run = school.grade(download, &[&["--max-score", "10", "--gradebook", &book], options].concat());
        let filled = fs::read(school.at("out/gradebook.csv")).unwrap_or_default();
        assert_eq!(filled.escape_ascii().to_string(), after.escape_ascii().to_string(), "{run}");
        assert_eq!(fs::read(&book).unwrap(), before);
        run
    };

    for (name, source) in [("a_101", GOOD), ("b_102", CAPPED), ("c_103", GOOD), ("stranger_999", GOOD)] {
        school.desk.write(format!("canvas/{name}_1_repaired.rs"), source);
    }
    school.desk.write("canvas/d_104_1_solution.rs", GOOD);
    let column = ["--column", "lab 1, doubling"];
    fill("canvas", CANVAS, utf8, [["", "1.00"], ["10", "2.5"]], &column)
        .exits(1)
        .stdout_has("with 2 cells of `Lab 1, doubling (7)` filled")
        .stdout_has("(excused): Sample, Cy (103)\n")
        .stdout_has("(need review): Sample, Dee (104)\n")
        .stdout_has("(no submission): Sample, Eli (105)\n")
        .stdout_has("(102) had 1.00\n")
        .stdout_has("not matched to one row: stranger (999)\n");
    fill("canvas", &CANVAS.replace('\n', "\r\n"), latin1, [["\"\"", ""], ["\"10\"", "2.5"]], &column);
    school.grade("canvas", &["--gradebook", &book]).exits(2).stderr_has("`Quiz (6)`").lacks("Current Score");
    school.grade("canvas", &["--gradebook", &book, "--column", "ID"]).exits(2).stderr_has("name one column");

    school.desk.write("moodle/Ann Sample_11_assignsubmission_file/repaired.rs", GOOD);
    school.desk.write("moodle/Bo Sample_12_assignsubmission_file/repaired.rs", CAPPED);
    fill("moodle", MOODLE, utf8, [["", ""], ["10", "2,5"]], &[]).exits(0);
    let with_commas = MOODLE.replace("10,00", "\"10,00\"").replace(';', ",");
    fill("moodle", &with_commas, utf8, [["", ""], ["10", "\"2,5\""]], &[]).exits(0);

    // Plain folders are matched by an address or a name, here with its accent stored as macOS does.
    school.hand_in("ann", GOOD).hand_in("BO\u{308} SAMPLE", CAPPED);
    fill("class", &MOODLE.replace(';', "\t").replace("Bo", "Bö"), utf16, [["", ""], ["10", "2,5"]], &[]).exits(0);
    school.grade("class", &["--gradebook", &book]).exits(1).stdout_has("out of 100; use `--max-score 10`");
    school.grade("class", &["--max-score", "10"]).exits(0).stdout_has("the filled gradebook is out of date");
    assert!(!school.desk.exists("out/gradebook.csv"));
}

#[test]
fn marks_given_by_hand_survive_a_regrade() {
    let school = School::new();
    school.hand_in("ann", CAPPED).hand_in("bo", CAPPED).desk.write("class/cy/solution.rs", GOOD);
    let file = school.at("by-hand.csv");
    for (row, complaint) in [
        ("anne,doubling,5,why", "did you mean `ann`?"),
        ("ann,tripling,5,why", "`tripling` is not being graded"),
        ("ann,doubling,11,why", "from 0 to 10"),
        ("ann,doubling,+1,why", "the whole new mark"),
        ("ann,doubling,7,5,why", "more cells than the first line"),
        ("ann,doubling,5,", "needs a reason"),
        ("bo,doubling,5,why", "given twice"),
    ] {
        school.desk.write("by-hand.csv", format!("student,exercise,score,reason\nbo,doubling,1,why\n{row}\n"));
        let run = school.grade("class", &["--max-score", "10", "--adjust", &file]);
        run.exits(2).stderr_has("by-hand.csv:3").stderr_has(complaint);
    }

    school.desk.write("by-hand.csv", latin1("student,score,reason\nann,5,verspätet\n"));
    school.grade("class", &["--adjust", &file]).exits(2).stderr_has("line 2 is not valid UTF-8");

    let saved =
        "\u{feff}Student;Exercise;Score;Reason\r\nann;doubling;7,5;SECRET appeal\r\ncy;doubling;9;misnamed\r\n;;;\r\n";
    school.desk.write("by-hand.csv", saved);
    school.grade("class", &["--max-score", "10", "--adjust", &file]).exits(0);
    assert_eq!(school.marks(), ["ann graded 7.5", "bo graded 2.5", "cy graded 9"]);
    let record = school.record("ann");
    assert_eq!((&record["computed_score"], &record["adjustment"]["reason"]), (&2.5.into(), &"SECRET appeal".into()));
    assert_has(&school.feedback("ann"), "7.5 of 10");
    assert_keeps_secrets(&school.feedback("ann"));

    school.desk.remove("by-hand.csv");
    school.grade("class", &["--max-score", "10", "--scoring", "cases"]).exits(0).stdout_has("marks given by hand");
    assert_eq!(school.marks(), ["ann graded 7.5", "bo graded 4", "cy graded 9"]);
    // 9 of 10 must not turn into 9 of 100.
    school.grade("class", &[]).exits(2).stderr_has("adjustments.csv are out of 10");
    school.course.add_sample("week-02/later");
    school.grade("class", &["--week", "2"]).exits(2).stderr_has("holds marks for doubling");
}
