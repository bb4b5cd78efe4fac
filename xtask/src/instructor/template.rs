//! The files that a new exercise starts as.

use std::collections::BTreeMap;

const TEMPLATE: &[(&str, &str)] = &[
    ("Cargo.toml", include_str!("templates/exercise/manifest.in")),
    ("README.md", include_str!("templates/exercise/readme.in")),
    ("NOTES.md", include_str!("templates/exercise/notes.in")),
    ("src/lib.rs", include_str!("templates/exercise/lib.in")),
    ("src/candidate.rs", include_str!("templates/exercise/candidate.in")),
    ("src/repaired.rs", include_str!("templates/exercise/repaired.in")),
    ("tests/cases.rs", include_str!("templates/exercise/cases.in")),
    ("cases/contract.json", include_str!("templates/exercise/contract.in")),
];
const OWN_CASES: &[(&str, &str)] = &[
    ("src/at_least_one.rs", include_str!("templates/exercise/own-target.in")),
    ("cases/mine.json", include_str!("templates/exercise/own-cases.in")),
];
const PROPOSALS: &[(&str, &str)] = &[
    ("src/patch_a.rs", include_str!("templates/exercise/own-patch-a.in")),
    ("src/patch_b.rs", include_str!("templates/exercise/own-patch-b.in")),
    ("cases/mine.json", include_str!("templates/exercise/own-review.in")),
];
/// The one function of the template.
pub const SAMPLE_FUNCTION: &str = "count_words";

/// What students do besides the repair.
#[derive(Clone, Copy, Default, clap::Args)]
pub struct Extras {
    /// Students also write cases, which have to catch a near miss
    #[arg(long)]
    own_cases: bool,
    /// Students review patches, and refute the wrong ones with cases
    #[arg(long)]
    proposals: bool,
}

impl Extras {
    /// The template's files with these, by path from the exercise's folder.
    pub fn template(self) -> BTreeMap<&'static str, String> {
        let further = if self.proposals {
            PROPOSALS
        } else if self.own_cases {
            OWN_CASES
        } else {
            &[]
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
        TEMPLATE.iter().chain(further).map(edited).collect()
    }
}
