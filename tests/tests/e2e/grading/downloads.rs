//! What students make of a real handout.

use casebook_tests::{Folder, zipped};

use super::school::*;

#[test]
fn what_submit_makes_and_a_whole_handout_are_graded_alike() {
    let school = School::new();
    let handout = Folder::empty();
    school.course.add_sample("week-01/other");
    school.course.xtask(&["bless", "doubling"]).exits(0);
    school.course.hand_out(&handout, &[]).exits(0);
    school.desk.write("class/idle.zip", zipped(&handout.files("")));

    let student = Folder::quick_handout(&handout.files(""));
    student.write(WORK, BROKEN).xtask(&["reset", "doubling"]).exits(0);
    student.write(WORK, CAPPED).xtask(&["submit"]).exits(1);
    school.desk.copy_in(&student.path("submission.zip"), "class/submitted.zip");
    // The whole copy now holds three older versions: a backup, the original, and what was submitted.
    student.write(WORK, GOOD);
    assert!(student.exists("backups") && student.exists("fixtures/handed-out/doubling.zip"));
    school.desk.write("class/whole.zip", zipped(&student.files(""))).copy_in(student.root(), "class/unzipped/course");
    // With two exercises, nothing says which this is for.
    school.desk.write("class/lone/repaired.rs", GOOD);
    school.hand_in("mixed", GOOD).desk.write("class/mixed/other/solution.rs", GOOD);
    // A fix in the wrong file, and an edited table, in the exercise's folder alone and in the whole handout.
    let misplaced = school.desk.inside("class/misplaced/lab");
    misplaced.copy_in(&handout.path("exercises/week-01/doubling"), "doubling").write("doubling/src/candidate.rs", GOOD);
    school.desk.replace("class/unzipped/course/exercises/week-01/doubling/cases/contract.json", "Sample", "My");

    let book = "Student,ID,Lab (1)\nidle,1,\nlone,2,\nsubmitted,3,\nwhole,4,\nunzipped,5,\n";
    school.desk.write("book.csv", book);
    school.desk.write("class/unzipped/course/exercises/week-01/other/src/repaired.rs", GOOD);
    let run = school.grade("class", &["--week", "1", "--max-score", "10", "--gradebook", &school.at("book.csv")]);
    // `other` comes first in the course.
    let marks = [
        ["idle graded 0", "idle graded 0"],
        ["lone needs-review", "lone needs-review"],
        ["misplaced missing 0", "misplaced needs-review"],
        ["mixed needs-review", "mixed graded 10"],
        ["submitted missing 0", "submitted graded 2.5"],
        ["unzipped graded 10", "unzipped graded 10"],
        ["whole graded 0", "whole graded 10"],
    ];
    assert_eq!(school.marks(), marks.concat(), "{run}");
    run.stdout_has("handed out: exercises/week-01/doubling/src/candidate.rs was edited");
    let notes: Vec<_> = run.stdout.lines().filter(|line| line.starts_with("note: ")).collect();
    let table = "exercises/week-01/doubling/cases/contract.json";
    assert_eq!(notes, [format!("note: unzipped, doubling: edited {table}; grading used yours")]);
    assert_eq!(
        school.record("misplaced")["edited"],
        serde_json::json!(["exercises/week-01/doubling/src/candidate.rs"])
    );
    let sums = "Student,ID,Lab (1)\nidle,1,0\nlone,2,\nsubmitted,3,2.5\nwhole,4,10\nunzipped,5,20\n";
    assert_eq!(school.desk.read("out/gradebook.csv"), sums);
    school.grade("class", &["--exercise", "other"]).exits(2).stderr_has("holds marks for doubling");
}
