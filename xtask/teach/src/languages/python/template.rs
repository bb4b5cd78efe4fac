//! The files that a new Python exercise starts as. Most of its tables are those of a Rust one.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use crate::languages::{ExerciseKind, Template};

const FUNCTION: &[(&str, &str)] = &[
    ("exercise.toml", "language = \"python\"\n"),
    ("README.md", include_str!("../../templates/exercise/readme.in")),
    ("NOTES.md", include_str!("../../templates/exercise/notes.in")),
    ("candidate.py", include_str!("../../templates/python/function/candidate.py")),
    ("repaired.py", include_str!("../../templates/python/function/repaired.py")),
    ("cases/contract.json", include_str!("../../templates/exercise/contract.in")),
];
/// Each further list replaces some of the files above, or adds to them.
const PROGRAM: &[(&str, &str)] = &[
    ("README.md", include_str!("../../templates/program/readme.in")),
    ("candidate.py", include_str!("../../templates/python/program/candidate.py")),
    ("repaired.py", include_str!("../../templates/python/program/repaired.py")),
    ("cases/contract.json", include_str!("../../templates/program/contract.in")),
];
const COMPILE: &[(&str, &str)] = &[
    ("README.md", include_str!("../../templates/compile/readme.in")),
    ("NOTES.md", include_str!("../../templates/python/compile/notes.in")),
    ("candidate.py", include_str!("../../templates/python/compile/candidate.in")),
    ("repaired.py", include_str!("../../templates/python/compile/repaired.py")),
    ("cases/contract.json", include_str!("../../templates/python/compile/contract.in")),
];
const OWN_CASES: &[(&str, &str)] = &[
    ("exercise.toml", "language = \"python\"\nnear_misses = [\"at_least_one\"]\n"),
    ("at_least_one.py", include_str!("../../templates/python/function/at_least_one.py")),
    ("cases/mine.json", include_str!("../../templates/exercise/own-cases.in")),
];
const PROPOSALS: &[(&str, &str)] = &[
    ("exercise.toml", "language = \"python\"\nproposals = [\"patch_a\", \"patch_b\"]\n"),
    ("patch_a.py", include_str!("../../templates/python/function/patch_a.py")),
    ("patch_b.py", include_str!("../../templates/python/function/patch_b.py")),
    ("cases/mine.json", include_str!("../../templates/exercise/own-review.in")),
];
/// The READMEs are those of Rust exercises, with these words changed.
const WORDS: [(&str, &str); 4] = [
    ("src/repaired.rs", "repaired.py"),
    ("cargo test -p", "casebook test"),
    ("cargo run -p @NAME@ --", "python repaired.py"),
    ("the compiler's message", "the message"),
];

/// Gives the files of an exercise called `name`, by their paths from its folder.
pub(super) fn files(name: &str, template: Template) -> Result<BTreeMap<&'static str, String>> {
    template.check()?;
    let further = match template.kind {
        ExerciseKind::Function if template.proposals => PROPOSALS,
        ExerciseKind::Function if template.own_cases => OWN_CASES,
        ExerciseKind::Function => &[],
        ExerciseKind::Program => PROGRAM,
        ExerciseKind::Compile => COMPILE,
        ExerciseKind::Tests => {
            bail!("a Python exercise has no tables of tests; its cases call a function or a program")
        }
    };
    let mut files = BTreeMap::new();
    for &(path, text) in FUNCTION.iter().chain(further) {
        let mut text = WORDS.iter().fold(text.to_owned(), |text, (rust, python)| text.replace(rust, python));
        if path == "README.md" {
            text += &template.further_task("casebook");
        }
        files.insert(path, text.replace("@NAME@", name).replace("@CRATE@", &name.replace('-', "_")));
    }
    Ok(files)
}
