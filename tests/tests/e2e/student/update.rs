//! `update` merges a newer handout, however it arrives, and loses no edit.

use casebook_tests::{Files, Folder, Output, zipped};

use super::editions::{DOUBLING, EDITIONS, WORK, double};

fn update(student: &Folder, from: &Folder, options: &[&str]) -> Output {
    student.xtask(&[&["update", &from.root().to_string_lossy()], options].concat())
}

fn as_zip(files: &Files) -> Folder {
    Folder::empty().write("new.zip", zipped(files)).inside("new.zip")
}

fn with_crlf(files: &Files) -> Files {
    let converted = |bytes: &Vec<u8>| str::from_utf8(bytes).map_or(bytes.clone(), |it| it.replace('\n', "\r\n").into());
    files.iter().map(|(path, bytes)| (path.clone(), converted(bytes))).collect()
}

/// The paths at which they differ, line ends aside.
fn differences(student: &Folder, wanted: &Files) -> Vec<String> {
    let present = student.files("");
    let hash = |files: &Files, path: &str| files.get(path).map(|bytes| casebook::hash::content_hash(bytes));
    let paths: std::collections::BTreeSet<_> = present.keys().chain(wanted.keys()).collect();
    paths.into_iter().filter(|path| hash(&present, path) != hash(wanted, path)).cloned().collect()
}

#[test]
fn every_form_of_the_new_handout_gives_the_same_result() {
    let (first, second) = (&EDITIONS.first, &EDITIONS.second);
    let undotted = second.iter().filter(|(path, _)| !path.starts_with('.'));
    let mut wrapped: Files = undotted.map(|(path, bytes)| (format!("week 2/{path}"), bytes.clone())).collect();
    wrapped.insert("__MACOSX/week 2/fixtures/._course.json".into(), "litter".into());
    wrapped.insert("week 2/stray.txt".into(), "not handed out".into());
    let forms = [Folder::holding(second), as_zip(second), as_zip(&wrapped), Folder::holding(&with_crlf(second))];
    for (own, new) in [first, first, &with_crlf(first), first].into_iter().zip(forms) {
        let student = Folder::holding(own);
        student.write(WORK, double("n + n"));
        let run = update(&student.inside(DOUBLING), &new, &[]);
        run.exits(0).stdout_has("added later\n").stdout_has("kept the edited `repaired` of doubling\n");
        assert_eq!(student.read(WORK), double("n + n"));
        let mut differing = differences(&student, second);
        differing.retain(|path| path != "fixtures/course.json");
        assert_eq!(differing, [WORK], "{run}");
        update(&student, &new, &[]).exits(0).stdout_has("nothing is new");
    }
}

#[test]
fn a_repaired_that_became_a_folder_is_kept_and_other_edits_are_backed_up() {
    let student = Folder::holding(&EDITIONS.first);
    let [module, table, readme] =
        ["src/repaired/mod.rs", "cases/basic.json", "README.md"].map(|it| format!("{DOUBLING}/{it}"));
    student.remove(WORK).write(&module, double("n + n")).write(&table, "my table").write(&readme, "my notes");
    update(&student, &as_zip(&EDITIONS.second), &[]).exits(0).stdout_has(&format!("edits to {table} were replaced"));
    let backup = format!("backups/update-1/{table}");
    assert_eq!(student.read(&backup), "my table");
    assert_eq!(differences(&student, &EDITIONS.second), [&backup, &readme, WORK, &module]);
}

#[test]
fn work_follows_its_exercise_to_another_week() {
    let moved = |text: &str| text.replace(DOUBLING, "exercises/week-03/doubling");
    let mut new: Files = EDITIONS.first.iter().map(|(path, bytes)| (moved(path), bytes.clone())).collect();
    let list = moved(str::from_utf8(&new["fixtures/course.json"]).unwrap());
    new.insert("fixtures/course.json".into(), list.into());
    let student = Folder::holding(&EDITIONS.first);
    student.write(WORK, double("n + n"));
    update(&student, &as_zip(&new), &[]).exits(0).stdout_has("kept the edited `repaired` of doubling\n");
    assert_eq!(student.read(moved(WORK)), double("n + n"));
    assert!(!student.exists(DOUBLING));
}

#[test]
fn an_older_or_damaged_handout_changes_nothing() {
    let student = Folder::holding(&EDITIONS.second);
    let refuses = |new: &Folder, cause: &str| {
        update(&student, new, &[]).exits(2).stderr_has(cause);
        assert_eq!(differences(&student, &EDITIONS.second), [""; 0]);
    };
    let (older, new) = (as_zip(&EDITIONS.first), Folder::holding(&EDITIONS.second));
    refuses(&older, "lacks later, so it is older");
    refuses(&student, "that is this handout");
    refuses(new.write(WORK, double("n + n")), "was changed after it was handed out");
    refuses(new.remove(WORK), &format!("it lacks {WORK}"));
    refuses(&new.inside("README.md"), "as a folder or a zip");
    refuses(new.replace("fixtures/course.json", "\"README.md\"", "\"../README.md\""), "leads outside the handout");

    let work = "exercises/week-02/later/src/repaired.rs";
    student.write(work, double("n + n"));
    update(&student, &older, &["--even-if-older"]).exits(0);
    assert_eq!(differences(&student, &EDITIONS.first), [work]);
}
