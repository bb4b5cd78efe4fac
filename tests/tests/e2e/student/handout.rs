//! What `handout` writes, and what it refuses.

use casebook_tests::{Course, Files, Folder, unzipped};
use serde_json::json;

use super::editions::{DOUBLING, EDITIONS, OTHER_WORK, WORK, double};

fn text(files: &Files, path: &str) -> String {
    String::from_utf8_lossy(&files[path]).into_owned()
}

#[test]
fn no_table_that_a_student_reads_names_a_near_miss() {
    let table = text(&EDITIONS.first, &format!("{DOUBLING}/cases/extra.json"));
    assert!(table.contains("\"candidate\"") && !table.contains("capped") && !table.contains("mistakes"), "{table}");
    assert!(text(&EDITIONS.first, "fixtures/handed-out/spoilers/doubling/extra.json").contains("Sample sentence."));
}

#[test]
fn it_holds_what_belongs_and_nothing_else() {
    let files = &EDITIONS.first;
    let is_listed = |path: &&String| {
        !["harness/", "xtask/", ".cargo/", "exercises/week-01/other/"].iter().any(|it| path.starts_with(it))
    };
    let paths: Vec<_> = files.keys().filter(is_listed).map(|path| path.replace(DOUBLING, "E")).collect();
    assert_eq!(
        paths.join(" "),
        ".gitattributes .github/workflows/public-cases.yml .gitignore Cargo.lock Cargo.toml README.md \
         E/Cargo.toml E/README.md E/cases/basic.json E/cases/contract.json E/cases/extra.json \
         E/src/candidate.rs E/src/lib.rs E/src/repaired.rs E/tests/cases.rs \
         fixtures/course.json fixtures/four.json fixtures/handed-out/date.json fixtures/handed-out/doubling.zip \
         fixtures/handed-out/other.zip fixtures/handed-out/spoilers/doubling/extra.json \
         fixtures/handed-out/workspace.toml fixtures/target/zero.json shared/units/Cargo.toml shared/units/src/lib.rs"
    );
    let zipped = files.iter().filter(|(path, _)| path.ends_with(".zip")).flat_map(|(_, zip)| unzipped(zip));
    for (path, bytes) in zipped.chain(files.clone()) {
        let text = String::from_utf8_lossy(&bytes);
        assert!(!text.contains("SECRET") && !text.contains("week-02/later"), "{path} holds:\n{text}");
        assert!(!path.ends_with(".rs") || !path.starts_with("exercises") || !text.contains("capped"), "{path}");
    }
    assert_eq!(text(files, WORK), double("n * n"));
    assert!(text(files, &format!("{DOUBLING}/src/lib.rs")).contains("pub fn stays() {\n    }"));
    let entry = &Folder::holding(files).read_json("fixtures/course.json")["handout"]["doubling"];
    assert_eq!((&entry["withheld"], &entry["hidden_cases"]), (&json!(["capped"]), &json!(1)));
}

#[test]
fn run_again_it_adds_and_corrects_but_keeps_an_edited_repaired() {
    let second = &EDITIONS.second;
    EDITIONS
        .rerun
        .exits(0)
        .stdout_has("added later\n")
        .stdout_has("kept the edited code of doubling\n")
        .stdout_has("whoever gets this folder gets those edits")
        .stdout_has("later/src/twice.rs has the repair's functions, and students get it")
        .stdout_has("later/README.md still gives the contract that `new` wrote")
        .stdout_has(&format!("removed 3 files: {DOUBLING}/cases/extra.json"))
        .lacks("later weeks")
        .stdout_has("other starts from a new candidate");
    assert_eq!(EDITIONS.work_after_rerun, double("n + n"));
    assert_eq!(text(second, OTHER_WORK), double("n.pow(2)"));
    assert!(text(second, &format!("{DOUBLING}/cases/basic.json")).contains("nought"));
    let originals = unzipped(&second["fixtures/handed-out/doubling.zip"]);
    for hidden in [&format!("{DOUBLING}/cases/extra.json"), "fixtures/four.json"] {
        assert!(!second.contains_key(hidden) && !originals.contains_key(hidden), "{hidden} is still there");
    }
}

#[test]
fn every_file_of_an_exercise_that_is_left_out_is_named() {
    let names = "examples/try.rs, src/draft.rs, src/main.rs, src/repaired.rs.orig, tests/answer.rs";
    EDITIONS
        .rerun
        .stdout_has("left out, as always: worked repairs, near misses, hidden tables and tests, model cases, NOTES.md")
        .stdout_has(&format!("note: left out of doubling: .env, {names}\n"))
        .lacks("left out of other");
}

#[test]
fn a_starter_that_reaches_into_the_candidate_is_refused() {
    let course = Course::new();
    let folder = Folder::empty();
    let exercise = course.add_sample("week-01/doubling");
    exercise.remove("src/candidate.rs").write("src/candidate/helper.rs", "pub fn times(n: i32) -> i32 { n }");
    let library = exercise.read("src/lib.rs");
    let hand_out = |shared: &str, body: &str| {
        exercise.write("src/lib.rs", format!("{shared}\n{library}"));
        exercise.write("src/candidate/mod.rs", format!("pub mod helper;\n{}", double(body)));
        course.hand_out(&folder, &["--through", "1"])
    };
    for (shared, body) in [
        ("", "n * crate::candidate::helper::times(n)"),
        ("", "use super::{candidate as own}; use own::helper::*; n * times(n)"),
        ("", "#[path = \"../candidate/helper.rs\"] mod own; n * own::times(n)"),
        ("", "mod own { include!(\"../candidate/helper.rs\"); } n * own::times(n)"),
        ("macro_rules! by { ($n:expr) => { $crate::candidate::helper::times($n) } }", "n * by!(n)"),
        ("fn by(n: i32) -> i32 { on(n) }\nfn on(n: i32) -> i32 { candidate::helper::times(n) }", "n * crate::by(n)"),
    ] {
        hand_out(shared, body).exits(2).stderr_has("the starter of doubling reaches into `candidate`");
        assert_eq!(folder.files("").len(), 0);
    }

    // Shared code that the starter does not need may use the candidate, and a table may say that it is public.
    exercise.edit_json("cases/secret.json", |table| table["hidden"] = false.into());
    course.add_sample("week-02/later");
    let shared = "pub fn old(n: i32) -> i32 { candidate::double(n) }";
    let body = "n * self::helper::times(n)";
    folder.write("fixtures/course.json", r#"{"format": 1, "handout": {"later": {"path": "exercises/week-02/later", "withheld": [], "hidden_cases": 0}}}"#);
    hand_out(shared, body).exits(0).stdout_has("the folder held stay in it: later\n");
    assert!(
        folder.exists(format!("{DOUBLING}/cases/secret.json"))
            && folder.exists("exercises/week-02/later/src/repaired.rs")
    );
}

#[test]
fn what_students_could_not_work_with_is_refused() {
    let course = Course::new();
    let folder = Folder::empty();
    let exercise = course.add_sample("week-01/doubling");
    let refuses = |cause: &str| {
        course.hand_out(&folder, &[]).exits(2).stdout_is("").stderr_has(cause);
        assert_eq!(folder.files("").len(), 0);
    };
    exercise.edit_json("cases/contract.json", |table| {
        table["cases"][0] = json!({"id": "again", "input": 2, "expected": 4});
    });
    refuses("the candidate of doubling fails no public case");
    exercise.replace("cases/basic.json", "\"expected\": 4", "\"expected\": 5");
    refuses("doubling is not as declared");

    let pinned = json!({"id": "three", "input": 3, "expected": 6, "fails": {"candidate": {"returns": 9}}});
    exercise.replace("cases/basic.json", "\"expected\": 5", "\"expected\": 4");
    exercise.edit_json("cases/contract.json", |table| table["cases"][0] = pinned);
    exercise.edit_json("cases/secret.json", |table| _ = table.as_object_mut().unwrap().remove("hidden"));
    refuses("cases/secret.json is a public table, though its name says that it is hidden");
    exercise.edit_json("cases/secret.json", |table| table["hidden"] = true.into());
    exercise.write("build.rs", "fn main() {}\n");
    refuses("has a build script");
    exercise.remove("build.rs");
    let exercise = exercise.shared("/// Declares `unlisted`.").module("unlisted", &double("n << 1"));
    refuses("`unlisted`, in exercises/week-01/doubling/src/lib.rs");
    exercise.replace("src/lib.rs", "pub mod unlisted;", "#[cfg(test)]\npub mod unlisted;");
    let dependent = course.add_sample("week-02/dependent");
    dependent.replace("Cargo.toml", "[dependencies]\n", "[dependencies]\ndoubling.path = \"../../week-01/doubling\"\n");
    refuses("dependent needs `doubling`, which is an exercise");
    dependent.replace("Cargo.toml", "doubling.path", "# doubling.path");

    // Only the trial can find this: the repair reads a file that no student gets.
    course.write("fixtures/factor.txt", "2");
    let factor = r#"std::fs::read_to_string("../../../fixtures/factor.txt").map_or(0, |it| it.parse().unwrap())"#;
    exercise.write("src/repaired.rs", double(&format!("n * {factor}")));
    refuses("with the worked repair, doubling fails");
    assert!(!course.target().join("casebook/trial/handout/exercises").exists());
}

#[test]
fn work_that_was_done_in_the_folder_is_not_handed_out() {
    let course = Course::new();
    let folder = Folder::empty();
    course.add_sample("week-01/doubling");
    course.hand_out(&folder, &[]).exits(0);
    let handed_out = folder.files("");
    let candidate = format!("{DOUBLING}/src/candidate.rs");
    let backup = format!("backups/reset-1/{WORK}");
    for path in [WORK, &candidate, &backup, "submission.zip"] {
        course.hand_out(folder.write(path, double("n + n")), &[]).exits(2).stderr_has(path);
        assert_eq!(folder.read(path), double("n + n"));
        folder.remove(path);
    }
    course.hand_out(&folder, &[]).exits(0);
    assert!(folder.files("") == handed_out);
}

#[test]
fn an_older_handout_with_the_same_exercises_undoes_no_correction() {
    let course = Course::new();
    let folder = Folder::empty();
    let exercise = course.add_sample("week-01/doubling");
    course.hand_out(&folder, &[]).exits(0);
    let older = Folder::holding(&folder.files(""));
    exercise.replace("cases/basic.json", "\"zero\"", "\"nought\"");
    course.hand_out(&folder, &[]).exits(0).stdout_has("changed 2 files");
    course.hand_out(&folder, &[]).exits(0).stdout_has("nothing is new");

    let student = Folder::holding(&older.files(""));
    let update =
        |from: &Folder, more: &[&str]| student.xtask(&[&["update", from.root().to_str().unwrap()], more].concat());
    let is_corrected = || student.read(format!("{DOUBLING}/cases/basic.json")).contains("nought");
    update(&folder, &[]).exits(0);
    update(&older, &[]).exits(2).stderr_has("is older than yours");
    student.write("fixtures/handed-out/date.json", "");
    update(&older, &[]).exits(2).stderr_has("date is damaged");
    assert!(is_corrected());
    update(&older, &["--even-if-older"]).exits(0);
    assert!(!is_corrected());
}
