//! Writes out one function and its cases for each tool.

use anyhow::Result;
use serde_json::{Value, json};

use crate::place::{Bench, Place, succeed};

/// An exercise of the course has about this many cases.
pub const USUAL_CASES: usize = 20;
pub const STUDENTS: usize = 200;
const SAMPLES: [(&str, &str); 4] = [("ok", "passed"), ("FAIL", "failed"), ("cancelled", "unknown"), ("Ok", "passed")];

/// Each `edit` gives different code with the same results.
pub fn repair(edit: usize) -> String {
    format!(
        r#"pub fn label(raw: &str) -> &'static str {{
    match raw.trim().to_ascii_lowercase().as_str() {{
        "ok" => "passed",
        "fail" => "failed",
        "status {edit}" => "retired",
        _ => "unknown",
    }}
}}
"#
    )
}

/// Each `edit` changes the first input, and no result.
pub fn cases(count: usize, edit: usize) -> impl Iterator<Item = (String, &'static str)> {
    (0..count).map(move |number| {
        let (status, label) = SAMPLES[number % SAMPLES.len()];
        (format!("{status}{}", " ".repeat(if number == 0 { 1 + edit } else { number % 7 })), label)
    })
}

/// An exercise in the bench's course.
pub struct Exercise<'a> {
    course: &'a Place,
    pub folder: String,
    has_candidate: bool,
}

impl<'a> Exercise<'a> {
    /// Without a candidate, each case is one call, as it is for the peers.
    pub fn add(bench: &'a Bench, place: &str, count: usize, has_candidate: bool) -> Result<Self> {
        succeed(&mut bench.verb(&["new", place]))?;
        let exercise = Self { course: &bench.course, folder: format!("exercises/{place}"), has_candidate };
        let name = place.rsplit('/').next().unwrap_or(place);
        let modules = if has_candidate { &["candidate", "repaired"][..] } else { &["repaired"] };
        exercise.declare(&Vec::from_iter(modules.iter().map(|name| (*name).to_owned())))?;
        exercise.write("src/candidate.rs", repair(0).replace(".trim()", ""))?;
        exercise.write("src/repaired.rs", repair(0))?;
        exercise.write_table(count, 0)?;
        succeed(&mut bench.verb(&["bless", name]))?;
        Ok(exercise)
    }

    /// Declares `modules` as the exercise's implementations.
    pub fn declare(&self, modules: &[String]) -> Result<()> {
        let library = self.folder.rsplit('/').next().unwrap_or_default().replace('-', "_");
        let list = modules.join(", ");
        self.write("src/lib.rs", modules.iter().map(|module| format!("pub mod {module};\n")).collect())?;
        let binding = "fn label(raw: String) { subject::label(&raw) }";
        self.write(
            "tests/cases.rs",
            format!("casebook::harness! {{ use {library}::{{{list}}} as subject; {binding} }}"),
        )
    }

    pub fn write(&self, path: &str, text: String) -> Result<()> {
        self.course.write(&format!("{}/{path}", self.folder), text)
    }

    pub fn table(&self, count: usize, edit: usize) -> Value {
        let cases = cases(count, edit).enumerate().map(|(number, (input, expected))| {
            let mut case = json!({ "id": format!("case-{number}"), "input": input, "expected": expected });
            if self.has_candidate && input.ends_with(' ') && expected != "unknown" {
                case["fails"] = json!({ "candidate": { "returns": "unknown" } });
            }
            case
        });
        json!({ "function": "label", "cases": cases.collect::<Vec<_>>() })
    }

    pub fn write_table(&self, count: usize, edit: usize) -> Result<()> {
        self.write("cases/contract.json", format!("{:#}", self.table(count, edit)))
    }
}

/// Writes what `cargo new --lib` makes, with `settings` added to its manifest and the cases in a module of tests.
/// Like an exercise, it has no doctests, so cargo starts no rustdoc.
pub fn plain_crate(place: &Place, settings: &str, count: usize, edit: usize) -> Result<()> {
    place.write(
        "Cargo.toml",
        format!(
            "[package]\nname = \"plain\"\nedition = \"2024\"\n\n[lib]\ndoctest = false\n\n[workspace]\n\n{settings}"
        ),
    )?;
    place.write("src/lib.rs", "pub mod repaired;\n#[cfg(test)]\nmod tests;\n")?;
    place.write("src/repaired.rs", repair(edit))?;
    write_tests(place, count, 0)
}

/// Writes such a crate with its cases in `tests/cases.rs`, where an exercise has them.
pub fn plain_crate_with_test_file(place: &Place, count: usize) -> Result<()> {
    plain_crate(place, "", count, 0)?;
    place.write("src/lib.rs", "pub mod repaired;\n")?;
    place.write("tests/cases.rs", "use plain::repaired;\ninclude!(\"../src/tests.rs\");\n")
}

pub fn write_tests(place: &Place, count: usize, edit: usize) -> Result<()> {
    let tests = cases(count, edit).enumerate().map(|(number, (input, expected))| {
        format!("#[test]\nfn case_{number}() {{ assert_eq!(crate::repaired::label({input:?}), {expected:?}); }}\n")
    });
    place.write("src/tests.rs", tests.collect::<String>())
}
