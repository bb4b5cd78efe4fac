//! `submit` checks just what it zips, so that nothing passes at home and scores zero.

use casebook_tests::{Files, Folder, unzipped};

use super::editions::{DOUBLING, EDITIONS, OTHER_WORK, WORK, double, student};

const ZERO: &str = "does not compile as submitted, so it would score 0";

fn submitted(student: &Folder) -> Files {
    unzipped(&std::fs::read(student.path("submission.zip")).unwrap())
}

#[test]
fn it_zips_the_started_or_named_exercises_and_says_what_fails() {
    let student = student();
    let helper = format!("{DOUBLING}/src/repaired/helper.rs");
    student
        .write(WORK, format!("mod helper;\n{}", double("n * helper::TWO")))
        .write(&helper, "pub const TWO: i32 = 2;");
    student.write(format!("{DOUBLING}/src/repaired/.DS_Store"), "litter");
    student.inside(DOUBLING).xtask(&["submit"]).exits(0).stdout_has("with 2 files of 1 exercise\n");
    assert_eq!(submitted(&student), Files::from([WORK, &helper].map(|path| (path.into(), student.read(path).into()))));

    student.xtask(&["submit", "other"]).exits(1).stdout_has("  fails contract::three\n").stdout_has("read the above");
    assert_eq!(submitted(&student).into_keys().collect::<Vec<_>>(), [OTHER_WORK]);
    student.xtask(&["submit", "--out", WORK]).exits(2).stderr_has("has to end in .zip");
}

#[test]
fn answers_and_predictions_are_handed_in_and_any_other_file_is_named() {
    let student = Folder::quick_handout(&EDITIONS.second);
    let later = "exercises/week-02/later";
    let [answers, essay, predictions] =
        ["answers.md", "essay.docx", "predictions.json"].map(|it| format!("{later}/{it}"));
    student.write(&answers, student.read(&answers) + "Because.\n").write(&essay, "").write("keys.txt", "9\n6\n");
    let mut predict = student.command(casebook_tests::xtask_binary());
    predict.args(["predict", "later", "--hand-trace"]).stdin(std::fs::File::open(student.path("keys.txt")).unwrap());
    casebook_tests::Output::of(&mut predict).exits(0);
    student
        .xtask(&["submit"])
        .stdout_has("with your answers")
        .stdout_has(&format!("not handed in: {essay}."))
        .lacks("not as handed");
    let zipped = submitted(&student);
    assert_eq!(zipped[&answers], b"Why?\nBecause.\n");
    assert!(String::from_utf8_lossy(&zipped[&predictions]).contains("\"answer\": \"9\""));
}

#[test]
fn a_helper_outside_repaired_is_left_out() {
    let student = student();
    let exercise = student.inside(DOUBLING);
    exercise.write("src/lib.rs", exercise.read("src/lib.rs") + "mod helper;\n");
    exercise
        .write("src/helper.rs", "pub const TWO: i32 = 2;")
        .write("src/repaired.rs", double("n * crate::helper::TWO"));
    let left_out = format!("not as handed out: {DOUBLING}/src/helper.rs, {DOUBLING}/src/lib.rs.");
    student.xtask(&["submit"]).exits(1).stdout_has(ZERO).stdout_has(&left_out);
}

#[test]
fn a_table_cannot_be_included_since_grading_has_none() {
    let student = student();
    student.write(WORK, double(r#"n * 2 * include_str!("../cases/extra.json").len().min(1) as i32"#));
    student.xtask(&["submit"]).exits(1).stdout_has("cases/extra.json").stdout_has(ZERO);
}

#[test]
fn a_dependency_that_grading_lacks_is_named() {
    let student = student();
    // `doubling` has it for its test file alone, and `other` not at all.
    for work in [WORK, OTHER_WORK] {
        let manifest = work.replace("src/repaired.rs", "Cargo.toml");
        student.replace(manifest, "[dependencies]\n", "[dependencies]\nserde_json.workspace = true\n");
        student.write(work, double("serde_json::json!(n * 2).to_string().parse().unwrap()"));
    }
    let run = student.xtask(&["submit"]);
    for part in [ZERO, "your code the dependency `serde_json` that you added"] {
        run.exits(1).require(run.stdout.matches(part).count() == 2, format_args!("{part:?} for both"));
    }
}

#[test]
fn edited_tables_fixtures_and_shared_crates_do_not_pass_for_a_repair() {
    let student = student();
    student.write(WORK, double("(n * 2).min(6)")).write("fixtures/four.json", "3");
    student.replace(format!("{DOUBLING}/cases/extra.json"), "\"expected\": 8", "\"expected\": 6");
    let run = student.xtask(&["submit"]);
    run.exits(1)
        .stdout_has("fails extra::four")
        .stdout_has("cases/extra.json")
        .stdout_has("uses fixtures/four.json as");

    student.xtask(&["reset", "doubling"]).exits(0);
    student.write(WORK, double("n * units::TWO")).replace("shared/units/src/lib.rs", "PAIR", "TWO");
    student.xtask(&["submit"]).exits(1).stdout_has("built with your edits to shared/units/src/lib.rs");
}

#[test]
fn a_changed_signature_is_named() {
    let student = student();
    for source in ["pub fn double(n: i32, by: i32) -> i32 { n * by }", "fn double(n: i32) -> i32 { n }", ""] {
        student.write(WORK, source).xtask(&["submit"]).exits(1).stdout_has(ZERO).stdout_has("changed a signature");
    }
}

#[test]
fn a_signature_that_the_cases_can_still_call_is_not_blamed() {
    let student = student();
    for source in [
        "pub fn double(mut n: i32) -> i32 { n += 1; n }",
        "pub const fn double(\n    // The number.\n    value @ _: std::primitive::i32,\n) -> i32 { value }",
        "pub fn double(mut other: i32) -> i32 { \"no number\" }",
    ] {
        student.write(WORK, source).xtask(&["submit"]).exits(1).lacks("signature").lacks("renamed");
    }
}

#[test]
fn an_added_build_script_is_named_and_the_work_is_still_zipped() {
    let student = student();
    student.write(WORK, double("n + n")).write(format!("{DOUBLING}/build.rs"), "fn main() {}\n");
    let note = format!("grading runs no build script, so remove {DOUBLING}/build.rs");
    student.xtask(&["submit"]).exits(1).stdout_has(&note).stdout_has("could not be checked");
    assert_eq!(submitted(&student).into_keys().collect::<Vec<_>>(), [WORK]);
    student.xtask(&["status"]).stdout_has(&note);
}
