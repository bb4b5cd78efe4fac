//! `reset` loses nothing.

use casebook_tests::{Course, Files};

use super::editions::{DOUBLING, OTHER_WORK, WORK, double, student};

#[test]
fn it_restores_one_exercise_and_keeps_every_backup() {
    let student = student();
    student.write(OTHER_WORK, double("n + n"));
    let before = student.files("");
    student.xtask(&["reset", "doubling"]).exits(0).stdout_has("as handed out already");

    let edited =
        [&format!("{DOUBLING}/src/repaired/mod.rs"), &format!("{DOUBLING}/src/candidate.rs"), "fixtures/four.json"];
    edited.iter().for_each(|path| _ = student.write(path, "first"));
    student.remove(WORK).xtask(&["reset", "doubling"]).exits(0).stdout_has("doubling-1");
    student.write(WORK, "second").xtask(&["reset", "doubling"]).exits(0).stdout_has("doubling-2");

    assert_eq!(student.files("backups/doubling-1"), Files::from(edited.map(|path| (path.into(), "first".into()))));
    assert_eq!(student.read(format!("backups/doubling-2/{WORK}")), "second");
    assert!(student.remove("backups").files("") == before);
}

#[test]
fn the_verbs_that_would_touch_a_worked_repair_refuse_in_a_course() {
    let course = Course::new();
    course.add_sample("week-01/doubling");
    let before = course.files("");
    for arguments in [&["reset", "doubling"][..], &["submit"], &["update", ".."]] {
        course.xtask(arguments).exits(2).stderr_has("is for a student's handout");
    }
    assert!(course.files("") == before);
}
