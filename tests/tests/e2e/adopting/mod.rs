//! `adopt`, on small crates with the shapes of real courses.

mod helpers;
mod journey;
mod refusals;
mod tree;

use casebook_tests::{Course, Folder, Output};

fn manifest(name: &str, more: &str) -> String {
    format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2021\"\n{more}")
}

/// Adopts `starter` and `solution`, which are in `theirs`.
#[track_caller]
fn adopt(course: &Course, theirs: &Folder, [starter, solution]: [&str; 2], more: &[&str]) -> Output {
    let [starter, solution] = [starter, solution].map(|path| theirs.path(path).display().to_string());
    course.xtask(&[&["adopt", "--starter", &starter, "--solution", &solution], more].concat())
}

/// Grades the folder `class` of `desk`, and gives `STUDENT EXERCISE STATUS SCORE` for each who handed something in.
#[track_caller]
fn marks(course: &Course, desk: &Folder, options: &[&str]) -> Vec<String> {
    let [class, out] = ["class", "out"].map(|name| desk.path(name).display().to_string());
    let run = course.xtask(&[&["grade", &class, "--out", &out], options].concat());
    run.require(desk.exists("out/grades.csv"), "marks");
    let row = |line: &str| line.split(',').take(4).collect::<Vec<_>>().join(" ").trim_end().to_owned();
    desk.read("out/grades.csv").lines().skip(1).map(row).filter(|row| !row.contains(" missing ")).collect()
}
