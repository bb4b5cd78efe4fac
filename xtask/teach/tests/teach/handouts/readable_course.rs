//! One week's broken manifest keeps no other week from being graded.

use casebook_teach::languages::{Readable, readable_course};
use casebook_tests::Folder;

use super::editions::{DOUBLING, LATER, second};
use super::{has, refusal};

/// Week 1 has `doubling`, which uses a shared crate that uses another, and `other`. Week 2 has `later`.
fn course() -> Folder {
    let course = Folder::holding(&second());
    for (folder, name, used) in [(DOUBLING, "doubling", "../../../shared/units"), ("shared/units", "units", "../base")]
    {
        let dependency = format!("{}.path = {used:?}", used.rsplit('/').next().unwrap());
        course
            .write(format!("{folder}/Cargo.toml"), format!("package.name = {name:?}\n[dependencies]\n{dependency}\n"));
    }
    course.write("shared/base/Cargo.toml", "package.name = \"base\"\n");
    course.write("shared/base/src/lib.rs", "").write("shared/units/src/lib.rs", "");
    course.write("fixtures/course.json", r#"{"format": 1}"#);
    course
}

fn read(course: &Folder) -> Result<Readable, String> {
    readable_course(course.root(), |root| root.join("target")).map_err(|error| format!("{error:#}"))
}

fn chosen(readable: &Readable, exercise: Option<&str>, week: Option<&str>) -> Result<String, String> {
    let entries = readable.select(exercise, week).map_err(|error| format!("{error:#}"))?;
    Ok(entries.iter().map(|entry| entry.name()).collect::<Vec<_>>().join(" "))
}

#[test]
fn a_broken_exercise_is_named_and_stops_only_a_choice_that_covers_it() {
    let manifest = format!("{LATER}/Cargo.toml");
    let lacking = "[dependencies]\nunits = { path = \"../../../shared/units\", features = [\"typo\"] }\n[package]";
    let damages: [&dyn Fn(&Folder); 5] = [
        &|it| _ = it.replace(&manifest, "[package]", "[package"),
        &|it| _ = it.replace(&manifest, "[package]", lacking),
        &|it| _ = it.replace(&manifest, "later", "other"),
        &|it| _ = it.remove(LATER),
        &|it| _ = it.write(&manifest, "").write("Cargo.toml", "[workspace]\nmembers = [\"exercises/*/*\"]\n"),
    ];
    for damage in damages {
        let course = course();
        damage(&course);
        let readable = read(&course).unwrap();
        assert_eq!(Vec::from_iter(readable.left_out.iter().map(|it| &it.folder)), [LATER]);
        assert_eq!(chosen(&readable, None, Some("1")).unwrap(), "doubling other");
        assert_eq!(chosen(&readable, Some("other"), None).unwrap(), "other");
        for (exercise, week) in [(None, None), (None, Some("2")), (Some("later"), None)] {
            let said = refusal(chosen(&readable, exercise, week));
            has(&said, &format!("cargo cannot read {LATER}; mend it"));
            assert!(!said.contains(".shadow"), "{said}");
        }
    }
}

#[test]
fn a_shadow_follows_its_course_and_a_whole_course_needs_none() {
    let course = course();
    assert_eq!(read(&course).unwrap().course.root, course.root());
    drop(read(course.remove(LATER)).unwrap());
    let [gone, changed] = ["cases/basic.json", "src/repaired.rs"].map(|path| format!("{DOUBLING}/{path}"));
    let shadow = course.inside(read(course.remove(&gone).write(&changed, "n * 2")).unwrap().course.root);
    assert_eq!((shadow.exists(gone), shadow.read(changed)), (false, "n * 2".into()));
    has(&refusal(read(course.write("Cargo.toml", "["))), "cargo cannot read the workspace");
}

#[test]
fn an_exercise_that_cargo_passes_over_stops_only_its_own_week() {
    let course = course();
    course.write("exercises/week-02/unlisted/tests/cases.rs", "");
    let readable = read(&course).unwrap();
    assert_eq!(chosen(&readable, None, Some("1")).unwrap(), "doubling other");
    for week in [None, Some("2")] {
        has(&refusal(chosen(&readable, None, week)), "cargo would not run exercises/week-02/unlisted");
    }
}
