//! Nobody gets nothing while their work may be elsewhere, and staff hear of edits to what was handed out.

use casebook_engine::hash::content_hash;
use casebook_tests::Folder;
use serde_json::{Map, json};

use super::desk::*;
use super::work::assert_need_review;

/// The exercise's folder in a student's untouched copy.
fn exercise_of(desk: &Desk, student: &str) -> Folder {
    let folder = desk.hand_in(student, UNTOUCHED).inside(format!("class/{student}/{EXERCISE}"));
    GIVEN.iter().for_each(|(path, text)| _ = folder.write(path, text));
    folder
}

/// Makes a student's folder a handout that came with all that is in it now.
fn seal(desk: &Desk, student: &str) {
    let folder = desk.inside(format!("class/{student}"));
    let files: Map<_, _> =
        folder.files("").into_iter().map(|(path, bytes)| (path, content_hash(&bytes).into())).collect();
    folder.write("fixtures/course.json", json!({"format": 1, "handout": {}, "files": files}).to_string());
}

#[test]
fn work_in_the_wrong_place_needs_review() {
    let desk = Desk::new();
    let class = desk.inside("class");
    exercise_of(&desk, "in-candidate").write("src/candidate.rs", GOOD);
    exercise_of(&desk, "in-candidate-formatted")
        .write("src/candidate.rs", GOOD)
        .write("src/repaired.rs", "// By Ann Sample\npub fn double(n: i32) -> i32 { n * n }");
    exercise_of(&desk, "in-library").write("src/lib.rs", format!("pub mod repaired {{ {GOOD} }}"));
    exercise_of(&desk, "in-shared-crate");
    class.write("in-shared-crate/common/src/lib.rs", "");
    seal(&desk, "in-shared-crate");
    exercise_of(&desk, "saved-beside").write("src/repaired_final.rs", GOOD);
    exercise_of(&desk, "saved-by-editor").write("src/repaired.rs.save", GOOD);
    for (student, name) in [("elsewhere", "solution.rs"), ("in-tarball", "work.tar.gz"), ("in-text", "solution.txt")] {
        desk.hand_in(&format!("saved-{student}"), UNTOUCHED).write(format!("class/saved-{student}/{name}"), GOOD);
    }
    let utf16: Vec<_> = format!("\u{feff}{GOOD}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    class
        .write("in-shared-crate/common/src/lib.rs", GOOD)
        .write("misnamed/solution.rs", GOOD)
        .write("only-address/where.txt", "https://example.com/ann/lab")
        .write("only-backup/repaired.rs.bak", GOOD)
        .write("only-picture/screen.png", b"\x89PNG\0")
        .write("only-text/solution.txt", GOOD)
        .write("only-wide-text/answer", utf16);
    let reasons = [
        ("in-candidate", "src/candidate.rs was edited"),
        ("in-candidate-formatted", "src/candidate.rs was edited"),
        ("in-library", "src/lib.rs was edited"),
        ("in-shared-crate", "common/src/lib.rs was edited"),
        ("misnamed", "solution.rs may be the work"),
        ("only-address", "where.txt may hold the work or lead to it"),
        ("only-backup", "repaired.rs.bak may be the work"),
        ("only-picture", "screen.png may hold the work"),
        ("only-text", "solution.txt may be the work"),
        ("only-wide-text", "answer may be the work"),
        ("saved-beside", "repaired_final.rs may be the work"),
        ("saved-by-editor", "repaired.rs.save may be the work"),
        ("saved-elsewhere", "is as it was handed out: solution.rs may be the work"),
        ("saved-in-tarball", "was not opened"),
        ("saved-in-text", "solution.txt may be the work"),
    ];
    assert_need_review(&desk, &reasons);
}

#[test]
fn a_student_who_did_nothing_needs_no_review() {
    let desk = Desk::new();
    exercise_of(&desk, "apology").write("note.txt", "I ran out of time.").write("src/repaired.rs~", UNTOUCHED);
    exercise_of(&desk, "crlf").write("src/candidate.rs", UNTOUCHED.replace('\n', "\r\n"));
    exercise_of(&desk, "handout").write("README.md", "Repair `fn double`.");
    seal(&desk, "handout");
    desk.write("class/note/note.txt", "I ran out of time.");
    let found = ["apology: untouched", "crlf: untouched", "handout: untouched", "note: missing"];
    assert_eq!(desk.found(&desk.class("class").unwrap()), found);
}

#[test]
fn edits_to_tables_and_manifests_are_noted_and_the_work_is_still_taken() {
    let desk = Desk::new();
    exercise_of(&desk, "both")
        .write("cases/contract.json", "{}")
        .write("Cargo.toml", "")
        .write("src/repaired.rs", GOOD);
    // This student's table is the one from before the instructor corrected it.
    let earlier = exercise_of(&desk, "earlier-handout");
    earlier.write("cases/contract.json", "{}");
    desk.write("class/earlier-handout/Cargo.toml", "[workspace]");
    seal(&desk, "earlier-handout");
    earlier.write("src/repaired.rs", GOOD);
    desk.write("class/earlier-handout/Cargo.toml", "[workspace]\n[profile.dev]");
    desk.write("class/flat/repaired.rs", GOOD).write("class/flat/contract.json", "{}");
    exercise_of(&desk, "none").write("tests/mine.rs", "").write("src/repaired.rs", GOOD);
    desk.write("class/renamed/lab/src/repaired.rs", GOOD).write("class/renamed/lab/Cargo.toml", "");

    let class = desk.class("class").unwrap();
    assert!(desk.found(&class).iter().all(|line| line.ends_with(": good")));
    let edited = class.students.iter().map(|it| desk.handed_in(&class, it).edited.join(" ").replace(EXERCISE, "."));
    let expected = ["./Cargo.toml ./cases/contract.json", "Cargo.toml", "./cases/contract.json", "", "./Cargo.toml"];
    assert_eq!(Vec::from_iter(edited), expected);
}

#[test]
fn an_added_build_script_is_named_and_changes_no_mark() {
    let desk = Desk::new();
    desk.hand_in("ann", GOOD).write(format!("class/ann/{EXERCISE}/build.rs"), "fn main() {}");
    desk.write("class/bo/src/repaired.rs", UNTOUCHED).write("class/bo/build.rs", "fn main() {}");
    desk.hand_in("cy", GOOD).write("class/cy/harness/build.rs", "fn main() {}");
    let class = desk.class("class").unwrap();
    let edited = class.students.iter().map(|it| desk.handed_in(&class, it).edited.join(" ").replace(EXERCISE, "."));
    assert_eq!(Vec::from_iter(edited), ["./build.rs", "./build.rs", ""]);
    assert_eq!(desk.found(&class), ["ann: good", "bo: untouched", "cy: good"]);
}
