//! From a download to a filled gradebook, with marks given by hand that last.

use super::school::*;

const CANVAS: &str = "\
Student,ID,Quiz (6),Lab 1 (7)
    Points Possible,,5.00,10.00
Ann,101,4.50,{a}
Bo,102,,{b}
Cy,103,,{c}
Dee,104,,
";
const MOODLE: &str = "Identifier,Full name,Status,Grade,Maximum grade\nParticipant 11,Ann Sample,Submitted,,10\n";

#[test]
fn marks_reach_the_gradebook_and_those_given_by_hand_survive_a_regrade() {
    let school = School::new();
    let book = school.at("book.csv");
    let by_hand = school.at("by-hand.csv");
    let canvas = |[a, b, c]: [&str; 3]| CANVAS.replace("{a}", a).replace("{b}", b).replace("{c}", c);
    let files = [
        ("lab/ann_101_1_repaired.rs", CAPPED),
        ("lab/bo_LATE_102_2_repaired.rs", CAPPED),
        ("lab/cy_103_3_solution.rs", GOOD),
        ("lab/stranger_999_4_repaired.rs", GOOD),
    ];
    school
        .desk
        .write("canvas.zip", zip_of(&files.map(|(path, source)| (path, source.as_bytes()))))
        .write("book.csv", canvas(["", "1.00", ""]))
        .write("by-hand.csv", "student,score,reason\nann,7.5,SECRET appeal\ncy,9,misnamed\n");
    school.grade("", &[]).exits(2).stderr_has("put them outside the submissions");
    school.grade("canvas.zip", &["--gradebook", &book]).exits(2).stderr_has("name one column");
    school.grade("canvas.zip", &["--max-score", "5", "--adjust", &by_hand]).exits(2).stderr_has("by-hand.csv:2");

    school
        .grade("canvas.zip", &["--max-score", "10", "--gradebook", &book, "--column", "lab 1", "--adjust", &by_hand])
        .exits(1)
        .stdout_has("4 students in lab/;")
        .stdout_has("with 3 cells of `Lab 1 (7)` filled")
        .stdout_has("(no submission): Dee (104)\n")
        .stdout_has("not matched to one row: stranger (999)\n");
    assert_eq!(school.desk.read("out/gradebook.csv"), canvas(["7.5", "2.5", "9"]));
    assert_eq!(school.desk.read("book.csv"), canvas(["", "1.00", ""]));
    let late: Vec<_> = school.desk.read("out/grades.csv").lines().skip(1).map(|it| it.contains(",late,")).collect();
    assert_eq!(late, [false, true, false, false]);
    let record = school.record("ann (101)");
    assert_eq!((&record["computed_score"], &record["adjustment"]["reason"]), (&2.5.into(), &"SECRET appeal".into()));
    assert_has(&school.feedback("ann (101)"), "7.5 of 10");
    assert_keeps_secrets(&school.feedback("ann (101)"));

    school.desk.remove("by-hand.csv");
    let run = school.grade("canvas.zip", &["--max-score", "10", "--scoring", "cases"]);
    run.exits(0).stdout_has("by-hand.csv is gone").stdout_has("the filled gradebook is out of date");
    assert!(!school.desk.exists("out/gradebook.csv"));
    assert_eq!(school.marks()[..3], ["ann (101) graded 7.5", "bo (102) graded 4", "cy (103) graded 9"]);
    // 9 of 10 must not turn into 9 of 100.
    school.grade("canvas.zip", &[]).exits(2).stderr_has("adjustments.csv are out of 10");

    // It breaks one case, and 7/8 of 0.04 is nearest to 0.04.
    let nearly = double("if n == 0 { 1 } else { n * 2 }");
    school.desk.remove("out/adjustments.csv").write("book.csv", MOODLE);
    school.desk.write("moodle/Ann Sample_11_assignsubmission_file/repaired.rs", nearly);
    let run = school.grade("moodle", &["--max-score", "0.04", "--gradebook", &book]);
    run.exits(1).stdout_has("out of 0.04; use `--max-score 10`");
    assert_eq!(school.marks(), ["Ann Sample (11) graded 0.03"]);
    assert_eq!(school.desk.files("out/feedback").len(), 1, "the pages of the other download are moved away");
    school.grade("moodle", &["--max-score", "10", "--gradebook", &book]).exits(0);
    assert_eq!(school.desk.read("out/gradebook.csv"), MOODLE.replace(",,", ",8.75,"));

    school.course.add_sample("week-02/later");
    school.grade("moodle", &["--week", "2"]).exits(2).stderr_has("holds marks for doubling");
}
