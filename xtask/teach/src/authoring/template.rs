//! The files that a new exercise starts as.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

const TEMPLATE: &[(&str, &str)] = &[
    ("Cargo.toml", include_str!("../templates/exercise/manifest.in")),
    ("README.md", include_str!("../templates/exercise/readme.in")),
    ("NOTES.md", include_str!("../templates/exercise/notes.in")),
    ("src/lib.rs", include_str!("../templates/exercise/lib.in")),
    ("src/candidate.rs", include_str!("../templates/exercise/candidate.in")),
    ("src/repaired.rs", include_str!("../templates/exercise/repaired.in")),
    ("tests/cases.rs", include_str!("../templates/exercise/cases.in")),
    ("cases/contract.json", include_str!("../templates/exercise/contract.in")),
];
/// Each of these three replaces some of those, or adds to them.
const PROGRAM: &[(&str, &str)] = &[
    ("README.md", include_str!("../templates/program/readme.in")),
    ("src/main.rs", include_str!("../templates/program/main.in")),
    ("src/candidate.rs", include_str!("../templates/program/candidate.in")),
    ("src/repaired.rs", include_str!("../templates/program/repaired.in")),
    ("tests/cases.rs", include_str!("../templates/program/cases.in")),
    ("cases/contract.json", include_str!("../templates/program/contract.in")),
];
const TESTS: &[(&str, &str)] = &[
    ("tests/api.rs", include_str!("../templates/tests/api.in")),
    ("tests/cases.rs", include_str!("../templates/tests/cases.in")),
    ("cases/contract.json", include_str!("../templates/tests/contract.in")),
];
const COMPILE: &[(&str, &str)] = &[
    ("README.md", include_str!("../templates/compile/readme.in")),
    ("NOTES.md", include_str!("../templates/compile/notes.in")),
    ("src/lib.rs", include_str!("../templates/compile/lib.in")),
    ("src/candidate.rs", include_str!("../templates/compile/candidate.in")),
    ("src/repaired.rs", include_str!("../templates/compile/repaired.in")),
    ("tests/cases.rs", include_str!("../templates/compile/cases.in")),
    ("cases/contract.json", include_str!("../templates/compile/contract.in")),
];
const OWN_CASES: &[(&str, &str)] = &[
    ("src/at_least_one.rs", include_str!("../templates/exercise/own-target.in")),
    ("cases/mine.json", include_str!("../templates/exercise/own-cases.in")),
];
const PROPOSALS: &[(&str, &str)] = &[
    ("src/patch_a.rs", include_str!("../templates/exercise/own-patch-a.in")),
    ("src/patch_b.rs", include_str!("../templates/exercise/own-patch-b.in")),
    ("cases/mine.json", include_str!("../templates/exercise/own-review.in")),
];
/// The one function of the template.
pub const SAMPLE_FUNCTION: &str = "count_words";

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Kind {
    /// A case is a function's input and its result
    #[default]
    Function,
    /// A case is a run of a whole program
    Program,
    /// A case is one #[test] of an ordinary test file
    Tests,
    /// The starter does not compile
    Compile,
}

/// What sort of exercise it is, and what students do besides the repair.
#[derive(Clone, Copy, Default, clap::Args)]
pub struct Extras {
    #[arg(long, value_enum, default_value = "function")]
    kind: Kind,
    /// Students also write cases, which have to catch a near miss
    #[arg(long)]
    own_cases: bool,
    /// Students review patches, and refute the wrong ones with cases
    #[arg(long)]
    proposals: bool,
}

impl Extras {
    /// The template's files with these, by path from the exercise's folder.
    pub fn template(self) -> Result<BTreeMap<&'static str, String>> {
        let further = match (self.kind, self.proposals, self.own_cases) {
            (Kind::Function, true, _) => PROPOSALS,
            (Kind::Function, _, true) => OWN_CASES,
            (_, false, false) => &[],
            _ => bail!("`--own-cases` and `--proposals` start a function's exercise; add them to another kind by hand"),
        };
        let of_kind = match self.kind {
            Kind::Function => &[],
            Kind::Program => PROGRAM,
            Kind::Tests => TESTS,
            Kind::Compile => COMPILE,
        };
        let modules: Vec<_> =
            further.iter().filter_map(|(path, _)| path.strip_prefix("src/")?.strip_suffix(".rs")).collect();
        let each = |form: &str| modules.iter().map(|name| form.replace("NAME", name)).collect::<String>();
        let edited = |&(path, text): &(&'static str, &str)| match path {
            "src/lib.rs" => (path, text.replace("pub mod repaired;", &(each("pub mod NAME;\n") + "pub mod repaired;"))),
            "tests/cases.rs" => {
                let line =
                    if self.proposals { format!("\n    proposals {};", modules.join(", ")) } else { String::new() };
                (
                    path,
                    text.replace("repaired} as subject;", &format!("{}repaired}} as subject;{line}", each("NAME, "))),
                )
            }
            "Cargo.toml" if self.kind == Kind::Program => {
                (path, text.replace("[[test]]", "[[bin]]\nname = \"@NAME@\"\ntest = false\n\n[[test]]"))
            }
            "README.md" if !further.is_empty() => {
                let review = if self.proposals { "`cargo xtask review @NAME@` shows two patches. " } else { "" };
                (
                    path,
                    format!(
                        "{text}\n{review}Some wrong code passes every public case. Catch it with cases of your own, in `cases/mine.json`.\n"
                    ),
                )
            }
            _ => (path, text.to_owned()),
        };
        Ok(TEMPLATE.iter().chain(of_kind).chain(further).map(edited).collect())
    }
}
