//! Tests each state that a kill can leave, and the run that comes after it.

use std::fs::File;

use casebook_course::course::Course;
use casebook_course::files;
use casebook_tests::Folder;

use super::editions::{DOUBLING, DRAFT, OTHER, WORK, as_zip, cut_short, differences, edition, first, second, update};
use super::has;

#[test]
fn no_mix_of_an_old_and_a_new_starter_is_called_edited() {
    let old = first();
    let new = second();
    let parts = ["a", "gone", "mod", "new"].map(|name| format!("{OTHER}/src/repaired/{name}.rs"));
    for done in 0..1 << parts.len() {
        let student = Folder::holding(&old);
        for (_, path) in parts.iter().enumerate().filter(|(place, _)| done >> place & 1 == 1) {
            match new.get(path) {
                Some(bytes) => student.write(path, bytes),
                None => student.remove(path),
            };
        }
        let said = update(&student, &as_zip(&new)).unwrap();
        assert!(!said.contains("edit"), "{said}");
        assert_eq!(differences(&student, &new), [""; 0]);
    }
}

#[test]
fn a_starter_that_the_student_edited_in_part_is_still_kept() {
    let [edited, kept] = ["a", "mod"].map(|name| format!("{OTHER}/src/repaired/{name}.rs"));
    for edit in [Some("mine"), None] {
        let student = Folder::holding(&first());
        match edit {
            Some(text) => student.write(&edited, text),
            None => student.remove(&edited),
        };
        has(&update(&student, &as_zip(&second())).unwrap(), "kept the edited code of other");
        assert_eq!(student.read(&kept), "1\n");
    }
}

#[test]
fn an_update_is_finished_by_the_same_handout_or_a_later_one() {
    // It moves `other`, takes back the correction, and lacks `later`.
    let own = [("src/repaired.rs", "n * n\n"), ("cases/basic.json", "zero\n")];
    let third = edition(&[(DOUBLING, &own), ("exercises/week-03/other", &[("src/repaired/mod.rs", "3\n")])]);
    for next in [second(), third] {
        for student in cut_short(&first(), &second()) {
            student.write(WORK, "n + n");
            let said = update(&student, &as_zip(&next)).unwrap();
            has(&said, "kept the edited code of doubling\n");
            assert_eq!(differences(&student, &next), [WORK], "{said}");
        }
    }
}

#[test]
fn cargo_can_still_read_a_handout_whose_update_was_cut_short() {
    for student in cut_short(&first(), &second()) {
        Course::around(student.root()).unwrap();
    }
}

#[test]
fn a_write_removes_abandoned_drafts_and_no_other_file() {
    let folder = Folder::empty();
    let kept = [".tmpInUse1.tmp", "notes.tmp", "record.json"];
    for name in kept.iter().chain([&DRAFT]) {
        folder.write(name, "sample");
    }
    let in_use = File::options().write(true).open(folder.path(kept[0])).unwrap();
    in_use.lock().unwrap();
    files::write(&folder.path("record.json"), "new").unwrap();
    drop(in_use);
    assert_eq!(Vec::from_iter(folder.files("").into_keys()), kept);
}

#[test]
fn temporary_folders_are_removed_unless_another_run_may_be_using_them() {
    for has_company in [false, true] {
        let folder = Folder::holding(&first());
        let mut course = Course::around(folder.root()).unwrap();
        course.build_folder = folder.path("target");
        let left = "target/casebook/.temporary/submit-Ab3dE6/worker";
        let other_run = File::create(folder.write(left, "sample").path("target/casebook/.temporary.lock")).unwrap();
        if has_company {
            other_run.lock_shared().unwrap();
        }
        let own = [course.temporary("submit").unwrap(), course.temporary("kit").unwrap()];
        assert_eq!(folder.exists(left), has_company);
        assert!(own.iter().all(|own| own.path().starts_with(folder.path("target/casebook/.temporary"))));
        assert!(own.iter().all(|own| own.path().exists()));
    }
}
