//! A later run follows the files that an earlier one was given.

use std::fs;

use casebook_teach::gradebooks::staff_files::{Options, StaffFiles};

use super::desk::*;
use super::week::*;

/// Gives Ann's extension, and keeps the files as `grade` does. All of them are in `folder`.
fn extension(desk: &Desk, folder: &str, is_named: bool) -> Result<Option<f64>, String> {
    let mut class = desk.download(&["ann/repaired.rs"])?;
    let out = desk.inside(format!("{folder}/out"));
    let options = Options {
        adjust: Vec::from_iter(is_named.then(|| desk.path(format!("{folder}/adjust.csv")))),
        ..Options::default()
    };
    let staff_files = StaffFiles::read(&options, assignment(LAB)?, out.root(), None, &mut class.students);
    let staff_files = staff_files.map_err(|error| format!("{error:#}"))?;
    for (name, bytes) in &staff_files.to_keep {
        out.write(name, bytes);
    }
    Ok(staff_files.adjustments.for_student(&class.students[0]).extension_days)
}

fn days(days: u32) -> String {
    format!("student,extension_days\nann,{days}\n")
}

fn after_a_first_run() -> Desk {
    let desk = Desk::new();
    desk.write("lab/adjust.csv", days(1));
    assert_eq!(extension(&desk, "lab", true), Ok(Some(1.0)));
    desk
}

#[test]
fn an_edited_file_is_used_and_its_copy_outlasts_it() {
    let desk = after_a_first_run();
    for edit in [2, 3] {
        desk.write("lab/adjust.csv", days(edit));
        assert_eq!(extension(&desk, "lab", false), Ok(Some(edit.into())));
    }
    desk.remove("lab/adjust.csv");
    assert_eq!(extension(&desk, "lab", false), Ok(Some(3.0)));
    desk.write("lab/adjust.csv", days(4));
    assert_eq!(extension(&desk, "lab", false), Ok(Some(4.0)));
}

#[test]
fn an_edited_copy_is_used_until_the_file_is_edited_too() {
    let desk = after_a_first_run();
    desk.write("lab/out/adjustments.csv", days(2));
    for _ in 0..2 {
        assert_eq!(extension(&desk, "lab", false), Ok(Some(2.0)));
    }
    desk.write("lab/adjust.csv", days(3));
    assert_has(&extension(&desk, "lab", false).unwrap_err(), "have both been edited");
    assert_eq!(extension(&desk, "lab", true), Ok(Some(3.0)));
}

#[test]
fn a_file_is_followed_when_the_results_move_with_it_or_without_it() {
    let desk = after_a_first_run();
    desk.copy_in(&desk.path("lab"), "copy").write("copy/adjust.csv", days(2));
    assert_eq!(extension(&desk, "copy", false), Ok(Some(2.0)));

    desk.write("lab/adjust.csv", days(3)).write("elsewhere/notes.txt", "");
    fs::rename(desk.path("lab/out"), desk.path("elsewhere/out")).unwrap();
    assert_eq!(extension(&desk, "elsewhere", false), Ok(Some(3.0)));
}
