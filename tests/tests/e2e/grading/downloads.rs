//! The forms in which a class arrives. The runs of a test share their results' folder, and so their builds.

use casebook_tests::{Folder, zipped};

use super::school::*;

#[test]
fn platforms_wrappers_and_a_class_of_one() {
    let school = School::new();
    let (good, capped) = (GOOD.as_bytes(), CAPPED.as_bytes());
    let grade = |name: &str, files: &[(&str, &[u8])], marks: &[&str]| {
        school.desk.write(name, zip_of(files));
        let run = school.grade(name, &[]);
        assert_eq!(school.marks(), marks, "{run}");
        run
    };

    let canvas = [
        ("sampleann_101_9001_repaired.rs", good),
        ("sample_bø_LATE_102_9002_repaired-1.rs", capped),
        ("sampleann_103_9003_my_work_2_3.zip", &zip_of(&[(WORK, capped)])),
        ("sampledee_104_9004_notes.pdf", b""),
        ("sampledee_104_9005_repaired.rs", good),
        ("LATE_anon_x7Yz_9006_repaired.rs", good),
    ];
    let marks = [
        "anon (x7Yz) graded 100",
        "sample_bø (102) graded 25",
        "sampleann (101) graded 100",
        "sampleann (103) graded 25",
        "sampledee (104) graded 100",
    ];
    grade("canvas.zip", &canvas, &marks).exits(0);
    let grades = school.desk.read("out/grades.csv");
    let late: Vec<_> = grades.lines().skip(1).map(|line| line.contains(",late,")).collect();
    assert_eq!(late, [true, true, false, false, false]);

    let moodle = [
        ("Lab 1/Ann Sample_11_assignsubmission_file/repaired.rs", good),
        ("Lab 1/Ann Sample_11_assignsubmission_onlinetext/onlinetext.html", b""),
        ("Lab 1/Bø Sample_12_assignsubmission_file_/submission.zip", &zip_of(&[(WORK, capped)])),
        ("Lab 1/Cy Sample_13_assignsubmission_file_repaired.rs", good),
    ];
    let marks = ["Ann Sample (11) graded 100", "Bø Sample (12) graded 25", "Cy Sample (13) graded 100"];
    grade("moodle.zip", &moodle, &marks).exits(0);
    assert_eq!(school.desk.files("out/feedback").len(), 3, "the pages of the other download are moved away");

    let wrapped = [
        ("download/week-01/ann/src/repaired.rs", good),
        ("download/week-01/bo/repaired.rs", capped),
        ("download/week-01/cy/../ann/src/repaired.rs", capped),
        ("__MACOSX/download/._week-01", b""),
    ];
    grade("wrapped.zip", &wrapped, &["ann graded 100", "bo graded 25", "cy needs-review"])
        .stdout_has("3 students in download/week-01/;");

    grade("one.zip", &[(&format!("ann/{WORK}"), good)], &["ann graded 100"]);
    grade("one-of-moodle.zip", &moodle[..1], &marks[..1]);
    grade("bo.zip", &[(WORK, capped)], &["bo graded 25"]);

    school.desk.write("nothing.zip", zip_of(&[("index.html", b"")]));
    school.grade("nothing.zip", &[]).exits(2).stderr_has("there is no submission");
    school.grade("", &[]).exits(2).stderr_has("put them outside the submissions");
}

#[test]
fn what_submit_makes_and_a_whole_handout_are_graded_alike() {
    let (school, handout) = (School::new(), Folder::empty());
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

    let book = "Student,ID,Lab (1)\nidle,1,\nlone,2,\nsubmitted,3,\nwhole,4,\nunzipped,5,\n";
    school.desk.write("book.csv", book);
    school.desk.write("class/unzipped/course/exercises/week-01/other/src/repaired.rs", GOOD);
    let run = school.grade("class", &["--week", "1", "--max-score", "10", "--gradebook", &school.at("book.csv")]);
    // `other` comes first in the course.
    let marks = [
        ["idle graded 0", "idle graded 0"],
        ["lone needs-review", "lone needs-review"],
        ["mixed needs-review", "mixed graded 10"],
        ["submitted missing 0", "submitted graded 2.5"],
        ["unzipped graded 10", "unzipped graded 10"],
        ["whole graded 0", "whole graded 10"],
    ];
    assert_eq!(school.marks(), marks.concat(), "{run}");
    let sums = "Student,ID,Lab (1)\nidle,1,0\nlone,2,\nsubmitted,3,2.5\nwhole,4,10\nunzipped,5,20\n";
    assert_eq!(school.desk.read("out/gradebook.csv"), sums);
    school.grade("class", &["--exercise", "other"]).exits(2).stderr_has("holds marks for doubling");
}
