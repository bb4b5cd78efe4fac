//! One small course, handed out twice into one folder. Whatever no student may see holds the word SECRET.

use std::sync::LazyLock;

use casebook_tests::{Course, Exercise, Files, Folder, Output};
use serde_json::json;

pub const DOUBLING: &str = "exercises/week-01/doubling";
pub const WORK: &str = "exercises/week-01/doubling/src/repaired.rs";
pub const OTHER_WORK: &str = "exercises/week-01/other/src/repaired.rs";

pub struct Editions {
    /// Week 1: `doubling`, then `other`.
    pub first: Files,
    /// Adds `later`, corrects `basic`, hides `extra`, and gives `other` a new candidate.
    pub second: Files,
    /// Of handing out the second over the first, in which [`WORK`] had been edited.
    pub rerun: Output,
    pub work_after_rerun: String,
}

pub static EDITIONS: LazyLock<Editions> = LazyLock::new(|| {
    let course = Course::new();
    let folder = Folder::empty();
    let other = course.add_sample("week-01/other");
    let doubling = add_doubling(&course);
    let later = course.add_sample("week-02/later");
    let later_files = course.inside("exercises/week-02/later");
    later
        .shared("// SECRET until week 2")
        .module("twice", &double("n << 1"))
        .shared("pub use twice::double;")
        .write("README.md", "`count_words(text)` gives the number of words.");
    let manifest = later_files.read("Cargo.toml")
        + "[package.metadata.casebook]\nanswers = \"answers.md\"\nhand_out = [\"twice\"]\n";
    later_files.write("Cargo.toml", manifest).write("answers.md", "Why?\n");
    // A fixture may have a name that is litter anywhere else.
    other.edit_json("cases/basic.json", |table| table["cases"][0]["input"] = json!({"$file": "target/zero.json"}));
    course.write("fixtures/target/zero.json", "0");
    course.hand_out(&folder, &["--through", "1"]).exits(0).stdout_has("holds 2 exercises");
    let first = folder.files("");

    doubling.replace("cases/basic.json", "\"zero\"", "\"nought\"");
    doubling.edit_json("cases/extra.json", |table| table["hidden"] = true.into());
    other.replace("src/candidate.rs", "n * n", "n.pow(2)");
    folder.write(WORK, double("n + n"));
    let rerun = course.hand_out(&folder, &["--through", "2", "--keep-work"]);
    let work_after_rerun = folder.read(WORK);
    folder.write(WORK, &first[WORK]);
    Editions { first, second: folder.files(""), rerun, work_after_rerun }
});

/// A student's copy of the first edition.
pub fn student() -> Folder {
    Folder::quick_handout(&EDITIONS.first)
}

pub fn double(body: &str) -> String {
    format!("pub fn double(n: i32) -> i32 {{\n    {body}\n}}\n")
}

/// Its public cases are `zero`, `two`, `three` and `four`. It has a near miss, and uses a shared crate.
fn add_doubling(course: &Course) -> Exercise {
    let test = r#"
#[cfg(test)]
mod tests { /* SECRET */ }
#[cfg(all(test, unix))]
mod on_unix { /* SECRET */ }
#[cfg(test)]
const EXPECTED: &str = "SECRET";
pub struct Kept;
impl Kept {
    #[cfg(test)]
    fn answer() { /* SECRET */ }
    #[cfg(any(test, not(test)))]
    pub fn stays() {
        #[cfg(test)]
        println!("SECRET");
    }
}
"#;
    course
        .write("shared/units/Cargo.toml", "[package]\nname = \"units\"\nedition = \"2024\"\n")
        .write("shared/units/src/lib.rs", format!("pub const PAIR: i32 = 2;\n{test}"))
        .write("shared/units/tests/answer.rs", "// SECRET\n")
        .write("fixtures/four.json", "4\n")
        .write("fixtures/SECRET.json", "5\n")
        .write("docs/answers.md", "SECRET\n")
        .write(".git/HEAD", "SECRET\n");
    let exercise = course.add_sample("week-01/doubling");
    let four = json!({
        "id": "four", "input": {"$file": "four.json"}, "expected": 8, "hint": "Sample hint.",
        "fails": {"candidate": {"returns": 16}, "capped": {"returns": 6}},
    });
    exercise
        .replace("Cargo.toml", "[dependencies]\n", "[dependencies]\nunits = { path = \"../../../shared/units\" }\n")
        .replace("Cargo.toml", "[dev-dependencies]\n", "[dev-dependencies]\nserde_json.workspace = true\n")
        .write("src/repaired.rs", double("n * units::PAIR // SECRET"))
        .replace("tests/cases.rs", "candidate, ", "candidate, capped, ")
        .edit_json("cases/secret.json", |table| {
            table["cases"][0]["id"] = "SECRET".into();
            table["cases"][0]["input"] = json!({"$file": "SECRET.json"});
        })
        .write("README.md", "# Sample contract\n");
    exercise.write("src/main.rs", "fn main() {} // SECRET\n");
    for stray in
        [".env", "examples/try.rs", "NOTES.md", "audit.json", "src/draft.rs", "src/repaired.rs.orig", "tests/answer.rs"]
    {
        exercise.write(stray, "// SECRET\n");
    }
    exercise
        .shared("// SECRET: about the near miss")
        .module("capped", &double("if n == 4 { 6 } else { n * 2 } // SECRET"))
        .shared(test)
        .table("extra", json!({"function": "double", "mistakes": {"capped": "Sample sentence."}, "cases": [four]}))
}
