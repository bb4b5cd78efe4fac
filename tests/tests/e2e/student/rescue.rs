//! `reset` and `update` as programs. Their rules are tested in `xtask/course/tests/`.

use casebook_tests::{Course, Folder, checkout};

use super::editions::{DOUBLING, EDITIONS, WORK, double};

#[test]
fn a_real_handout_is_updated_and_reset_though_cargo_cannot_read_it() {
    let student = Folder::holding(&EDITIONS.first);
    let new = Folder::holding(&EDITIONS.second);
    student.write(WORK, double("n + n")).write(format!("{DOUBLING}/Cargo.toml"), "[package");
    student.xtask(&["status"]).exits(2).stderr_has("run:\n    cargo rescue reset doubling\n");
    let run = student.inside(DOUBLING).xtask(&["update", &new.root().to_string_lossy()]);
    run.exits(0).stdout_has("added later\n").stdout_has("kept the edited code of doubling\n");
    student.inside(DOUBLING).xtask(&["reset", "."]).exits(0).stdout_has("doubling-1");
    assert!(student.remove("backups").files("") == EDITIONS.second);

    let older = Folder::holding(&EDITIONS.first);
    student.xtask(&["update", &older.root().to_string_lossy(), "--even-if-older"]).exits(0);
    assert!(student.files("") == EDITIONS.first);
}

#[test]
fn the_checkout_has_the_aliases_that_a_new_course_gets() {
    let own = Folder::empty().inside(checkout().join(".cargo"));
    let templates = "xtask/teach/src/templates";
    let templates = Folder::empty().inside(checkout().join(templates));
    for (path, template) in [("config.toml", "cargo-config.in"), ("rescue/main.rs", "rescue/main.in")] {
        assert_eq!(own.read(path), templates.read(template));
    }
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
