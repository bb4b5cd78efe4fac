//! Each state that a kill can leave, and the run that comes after it.

use std::fs::{self, File};

use casebook_course::course::Course;
use casebook_course::{files, handed_out, tree};
use casebook_engine::home::{COURSE_FILE, CourseFile};
use casebook_teach::handouts::choose;
use casebook_tests::{Files, Folder};

use super::editions::{DOUBLING, OTHER, WORK, as_zip, differences, edition, first, second, update};
use super::has;

const DRAFT: &str = ".tmpAb3dE6.tmp";

fn merge(folder: &Folder, edition: &Files) -> Result<(), String> {
    let mut tree = edition.clone();
    let mut file: CourseFile = serde_json::from_slice(&tree.remove(COURSE_FILE).unwrap()).unwrap();
    file.files = tree::content_hashes(&tree);
    handed_out::merge(folder.root(), &file, &tree).map(drop).map_err(|error| format!("{error:#}"))
}

/// For each file that merging `new` into `old` writes, the folder as it is when the merge stops at that file.
fn cut_short(old: &Files, new: &Files) -> Vec<Folder> {
    let stopped_at = |path: &String| {
        let folder = Folder::holding(old);
        let mut new = new.clone();
        // No file can take the place of a folder. One in a starter's place would be an edit, so there it comes next.
        let blocked = if path.contains("repaired") { format!("{path}.next") } else { path.clone() };
        new.entry(blocked.clone()).or_default();
        if old.contains_key(&blocked) {
            folder.remove(&blocked);
        }
        fs::create_dir_all(folder.path(&blocked)).unwrap();
        has(&merge(&folder, &new).unwrap_err(), "cannot write");
        folder.remove(&blocked).write(folder.path(path).with_file_name(DRAFT), "half a file");
        old.get(&blocked).into_iter().for_each(|bytes| _ = folder.write(&blocked, bytes));
        folder
    };
    let written = new.keys().filter(|path| *path != COURSE_FILE && old.get(*path) != new.get(*path));
    written.map(stopped_at).collect()
}

#[test]
fn no_mix_of_an_old_and_a_new_starter_is_called_edited() {
    let old = first();
    let new = second();
    let parts = ["a", "gone", "mod", "new"].map(|name| format!("{OTHER}/src/repaired/{name}.rs"));
    for done in 0..1 << parts.len() {
        let student = Folder::holding(&old);
        for (_, path) in parts.iter().enumerate().filter(|(place, _)| done >> place & 1 == 1) {
            new.get(path).map_or_else(|| student.remove(path), |bytes| student.write(path, bytes));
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
        edit.map_or_else(|| student.remove(&edited), |text| student.write(&edited, text));
        has(&update(&student, &as_zip(&second())).unwrap(), "kept the edited `repaired` of other");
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
            has(&said, "kept the edited `repaired` of doubling\n");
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
fn a_first_handout_runs_again_and_keeps_nothing_of_the_killed_one() {
    let course = casebook_tests::Course::new();
    course.add_sample("week-01/doubling");
    let course = Course::around(course.root()).unwrap();
    for folder in cut_short(&Files::new(), &second()) {
        choose(&course, folder.root(), None).unwrap();
        merge(&folder, &first()).unwrap();
        assert_eq!(differences(&folder, &first()), [""; 0]);
    }
}

#[test]
fn a_write_removes_abandoned_drafts_and_no_other_file() {
    let folder = Folder::empty();
    let kept = [".tmpInUse1.tmp", "notes.tmp", "record.json"];
    kept.iter().chain([&DRAFT]).for_each(|name| _ = folder.write(name, "sample"));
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
        course.metadata.target_directory = folder.path("target").try_into().unwrap();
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
