//! The files that a new Rust exercise starts as.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::languages::{ExerciseKind, Template};

const FUNCTION: &[(&str, &str)] = &[
    ("Cargo.toml", include_str!("../../templates/exercise/manifest.in")),
    ("README.md", include_str!("../../templates/exercise/readme.in")),
    ("NOTES.md", include_str!("../../templates/exercise/notes.in")),
    ("src/lib.rs", include_str!("../../templates/exercise/lib.in")),
    ("src/candidate.rs", include_str!("../../templates/exercise/candidate.in")),
    ("src/repaired.rs", include_str!("../../templates/exercise/repaired.in")),
    ("tests/cases.rs", include_str!("../../templates/exercise/cases.in")),
    ("cases/contract.json", include_str!("../../templates/exercise/contract.in")),
];
/// Each further list replaces some of the files above, or adds to them.
const PROGRAM: &[(&str, &str)] = &[
    ("README.md", include_str!("../../templates/program/readme.in")),
    ("src/main.rs", include_str!("../../templates/program/main.in")),
    ("src/candidate.rs", include_str!("../../templates/program/candidate.in")),
    ("src/repaired.rs", include_str!("../../templates/program/repaired.in")),
    ("tests/cases.rs", include_str!("../../templates/program/cases.in")),
    ("cases/contract.json", include_str!("../../templates/program/contract.in")),
];
const TESTS: &[(&str, &str)] = &[
    ("tests/api.rs", include_str!("../../templates/tests/api.in")),
    ("tests/cases.rs", include_str!("../../templates/tests/cases.in")),
    ("cases/contract.json", include_str!("../../templates/tests/contract.in")),
];
const COMPILE: &[(&str, &str)] = &[
    ("README.md", include_str!("../../templates/compile/readme.in")),
    ("NOTES.md", include_str!("../../templates/compile/notes.in")),
    ("src/lib.rs", include_str!("../../templates/compile/lib.in")),
    ("src/candidate.rs", include_str!("../../templates/compile/candidate.in")),
    ("src/repaired.rs", include_str!("../../templates/compile/repaired.in")),
    ("tests/cases.rs", include_str!("../../templates/compile/cases.in")),
    ("cases/contract.json", include_str!("../../templates/compile/contract.in")),
];
const OWN_CASES: &[(&str, &str)] = &[
    ("src/at_least_one.rs", include_str!("../../templates/exercise/own-target.in")),
    ("cases/mine.json", include_str!("../../templates/exercise/own-cases.in")),
];
const PROPOSALS: &[(&str, &str)] = &[
    ("src/patch_a.rs", include_str!("../../templates/exercise/own-patch-a.in")),
    ("src/patch_b.rs", include_str!("../../templates/exercise/own-patch-b.in")),
    ("cases/mine.json", include_str!("../../templates/exercise/own-review.in")),
];

/// Gives the files of an exercise called `name`, by their paths from its folder.
pub(crate) fn files(name: &str, template: Template) -> Result<BTreeMap<&'static str, String>> {
    template.check()?;
    let further = match (template.proposals, template.own_cases) {
        (true, _) => PROPOSALS,
        (_, true) => OWN_CASES,
        _ => &[],
    };
    let of_kind = match template.kind {
        ExerciseKind::Function => &[],
        ExerciseKind::Program => PROGRAM,
        ExerciseKind::Tests => TESTS,
        ExerciseKind::Compile => COMPILE,
    };
    let modules: Vec<_> =
        further.iter().filter_map(|(path, _)| path.strip_prefix("src/")?.strip_suffix(".rs")).collect();
    let mut files = BTreeMap::new();
    for &(path, text) in FUNCTION.iter().chain(of_kind).chain(further) {
        let text = adapted(path, text, template, &modules);
        files.insert(path, text.replace("@NAME@", name).replace("@CRATE@", &name.replace('-', "_")));
    }
    Ok(files)
}

/// Edits one file for the template's kind, and for its further `modules`.
fn adapted(path: &str, text: &str, template: Template, modules: &[&str]) -> String {
    let each = |form: &str| modules.iter().map(|name| form.replace("NAME", name)).collect::<String>();
    match path {
        "src/lib.rs" => text.replace("pub mod repaired;", &(each("pub mod NAME;\n") + "pub mod repaired;")),
        "tests/cases.rs" => {
            let line =
                if template.proposals { format!("\n    proposals {};", modules.join(", ")) } else { String::new() };
            text.replace("repaired} as subject;", &format!("{}repaired}} as subject;{line}", each("NAME, ")))
        }
        "Cargo.toml" if template.kind == ExerciseKind::Program => {
            text.replace("[[test]]", "[[bin]]\nname = \"@NAME@\"\ntest = false\n\n[[test]]")
        }
        "README.md" => text.to_owned() + &template.further_task("cargo xtask"),
        _ => text.to_owned(),
    }
}
