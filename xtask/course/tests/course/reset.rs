//! `reset` loses nothing, and needs no workspace that cargo can read.

use casebook_course::course::Course;
use casebook_course::languages::rust::ORIGINAL_MANIFEST;
use casebook_tests::{Files, Folder};

use super::editions::{DOUBLING, OTHER, WORK, differences, first};
use super::{has, refusal};

pub fn reset(student: &Folder, exercise: &str) -> Result<String, String> {
    let mut log = String::new();
    let done = casebook_course::student::reset::run(student.root(), exercise, &mut log);
    done.map(|()| log.clone()).map_err(|error| format!("{log}{error:#}"))
}

#[test]
fn it_restores_one_exercise_and_keeps_every_backup() {
    let student = Folder::holding(&first());
    student.write(format!("{OTHER}/src/repaired/mod.rs"), "n + n");
    let before = student.files("");
    has(&reset(&student, "doubling").unwrap(), "as handed out already");

    let edited =
        [&format!("{DOUBLING}/src/repaired/mod.rs"), &format!("{DOUBLING}/src/candidate.rs"), "fixtures/doubling.json"];
    for path in edited {
        student.write(path, "first");
    }
    has(&reset(student.remove(WORK), "doubling").unwrap(), "doubling-1");
    has(&reset(student.write(WORK, "second"), "doubling").unwrap(), "doubling-2");

    assert_eq!(student.files("backups/doubling-1"), Files::from(edited.map(|path| (path.into(), "first".into()))));
    assert_eq!(student.read(format!("backups/doubling-2/{WORK}")), "second");
    assert!(student.remove("backups").files("") == before);
}

#[test]
fn it_mends_whatever_keeps_cargo_from_the_exercise() {
    let manifest = format!("{DOUBLING}/Cargo.toml");
    let member = format!("\"{DOUBLING}\", ");
    let damages: [&dyn Fn(&Folder) -> &Folder; 8] = [
        &|it| it.replace(&manifest, "[package]", "[package"),
        &|it| it.replace(&manifest, "doubling", "renamed"),
        &|it| it.remove(&manifest),
        &|it| it.remove(DOUBLING),
        &|it| it.remove(DOUBLING).replace("Cargo.toml", &member, ""),
        &|it| it.replace("Cargo.toml", &format!("default-members = [{member}"), "default-members = ["),
        &|it| it.replace("Cargo.toml", "[workspace]", "[workspace"),
        &|it| it.remove("Cargo.toml"),
    ];
    for (damage, name) in damages.iter().zip(["doubling", "exercises/week-01/doubling/"].iter().cycle()) {
        let student = Folder::holding(&first());
        damage(&student);
        let damaged = student.files("");
        has(&reset(&student, name).unwrap(), "restored ");
        let (backups, others): (Vec<_>, Vec<_>) =
            differences(&student, &first()).into_iter().partition(|path| path.starts_with("backups/"));
        assert_eq!(others, [""; 0]);
        let edits = damaged.iter().filter(|(path, bytes)| first()[*path] != **bytes).map(|(_, bytes)| bytes.clone());
        assert_eq!(Vec::from_iter(backups.iter().map(|path| student.read(path).into_bytes())), Vec::from_iter(edits));
    }
}

#[test]
fn a_harmless_edit_to_the_root_manifest_stays() {
    let student = Folder::holding(&first());
    reset(student.replace("Cargo.toml", "[workspace]", "# mine\n[workspace]").write(WORK, "n + n"), "doubling")
        .unwrap();
    has(&student.read("Cargo.toml"), "# mine");
}

#[test]
fn what_it_cannot_mend_comes_with_the_way_out() {
    let student = Folder::holding(&first());
    student.remove(OTHER).write(WORK, "n + n");
    let said = refusal(reset(&student, "doubling"));
    has(&said, &format!("restored {WORK}"));
    assert!(said.ends_with("run:\n    cargo casebook reset other"), "{said}");
    student.write(".cargo/rescue/Cargo.toml", "");
    has(&refusal(Course::around(student.root())), "run:\n    cargo rescue reset other");
    reset(&student, "other").unwrap();

    // An older handout has no copy of its root manifest.
    student.remove(ORIGINAL_MANIFEST).replace("Cargo.toml", &format!("\"{DOUBLING}\", "), "");
    has(&refusal(reset(&student, "doubling")), "add it to `members` and `default-members`");
    has(&refusal(reset(student.write("Cargo.toml", "["), "doubling")), "delete that file and, in ");
    has(&refusal(reset(&student, "dubling")), "there is no exercise `dubling`");
}
