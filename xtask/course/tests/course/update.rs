//! `update` merges a newer handout, however it arrives, and loses no edit.

use casebook_tests::{Files, Folder};

use super::editions::{DOUBLING, LATER, WORK, as_zip, differences, first, second, update};
use super::{has, refusal};

fn with_crlf(files: &Files) -> Files {
    let converted = |bytes: &Vec<u8>| str::from_utf8(bytes).map_or(bytes.clone(), |it| it.replace('\n', "\r\n").into());
    files.iter().map(|(path, bytes)| (path.clone(), converted(bytes))).collect()
}

#[test]
fn every_form_of_the_new_handout_gives_the_same_result() {
    let first = &first();
    let second = &second();
    let undotted = second.iter().filter(|(path, _)| !path.starts_with('.'));
    let mut wrapped: Files = undotted.map(|(path, bytes)| (format!("week 2/{path}"), bytes.clone())).collect();
    wrapped.insert("__MACOSX/week 2/fixtures/._course.json".into(), "litter".into());
    wrapped.insert("week 2/stray.txt".into(), "not handed out".into());
    let forms = [Folder::holding(second), as_zip(second), as_zip(&wrapped), Folder::holding(&with_crlf(second))];
    for (own, new) in [first, first, &with_crlf(first), first].into_iter().zip(forms) {
        let student = Folder::holding(own);
        student.write(WORK, "n + n");
        let said = update(&student.inside(DOUBLING), &new).unwrap();
        has(&said, "added later\n");
        has(&said, "kept the edited code of doubling\n");
        assert_eq!(student.read(WORK), "n + n");
        let mut differing = differences(&student, second);
        differing.retain(|path| path != "fixtures/course.json");
        assert_eq!(differing, [WORK], "{said}");
        has(&update(&student, &new).unwrap(), "nothing is new");
    }
}

#[test]
fn a_repaired_that_became_a_folder_is_kept_and_other_edits_are_backed_up() {
    let student = Folder::holding(&first());
    let [module, table, readme] =
        ["src/repaired/mod.rs", "cases/basic.json", "README.md"].map(|it| format!("{DOUBLING}/{it}"));
    student.remove(WORK).write(&module, "n + n").write(&table, "my table").write(&readme, "my notes");
    has(&update(&student, &as_zip(&second())).unwrap(), &format!("edits to {table} were replaced"));
    let backup = format!("backups/update-1/{table}");
    assert_eq!(student.read(&backup), "my table");
    assert_eq!(differences(&student, &second()), [&backup, &readme, WORK, &module]);
}

#[test]
fn work_follows_its_exercise_to_another_week() {
    let moved = |text: &str| text.replace(DOUBLING, "exercises/week-03/doubling");
    let mut new: Files = first().into_iter().map(|(path, bytes)| (moved(&path), bytes)).collect();
    let list = moved(str::from_utf8(&new["fixtures/course.json"]).unwrap());
    new.insert("fixtures/course.json".into(), list.into());
    let student = Folder::holding(&first());
    student.write(WORK, "n + n");
    has(&update(&student, &as_zip(&new)).unwrap(), "kept the edited code of doubling\n");
    assert_eq!(student.read(moved(WORK)), "n + n");
    assert!(!student.exists(DOUBLING));
}

#[test]
fn an_older_or_damaged_handout_changes_nothing() {
    let student = Folder::holding(&second());
    let refuses = |new: &Folder, cause: &str| {
        has(&refusal(update(&student, new)), cause);
        assert_eq!(differences(&student, &second()), [""; 0]);
    };
    let older = as_zip(&first());
    let new = Folder::holding(&second());
    refuses(&older, "lacks later, so it is older");
    refuses(&student, "that is this handout");
    refuses(new.write(WORK, "n + n"), "was changed after it was handed out");
    refuses(new.remove(WORK), &format!("it lacks {WORK}"));
    refuses(&new.inside("README.md"), "as a folder or a zip");
    refuses(new.replace("fixtures/course.json", "\"README.md\"", "\"../README.md\""), "leads outside the handout");

    let work = format!("{LATER}/src/repaired.rs");
    student.write(&work, "n + n");
    casebook_course::student::update::run(student.root(), older.root(), true).unwrap();
    assert_eq!(differences(&student, &first()), [work]);
}
