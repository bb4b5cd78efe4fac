//! What the audit of one exercise found, and its wording.

use casebook_course::exit::Exit;
use casebook_engine::report::{self, BAD, GOOD, NOTICE, STRONG, visible};
use casebook_engine::words::counted;
use serde::Serialize;

use crate::authoring::variants::excuses::Excuse;
use crate::authoring::variants::{Fate, Variant};
use crate::hunting::spray::Spray;

const MOST_CATCHERS_NAMED: usize = 6;

#[derive(Serialize)]
pub struct Findings {
    pub name: String,
    pub(crate) excuse_file: String,
    pub score: Score,
    pub(crate) variants: Vec<Finding>,
    pub(crate) flawed: Vec<Flawed>,
    /// These match no survivor.
    pub(crate) stale_excuses: Vec<Excuse>,
    /// Only an exercise with a table for students has this.
    pub(crate) spray: Option<Spray>,
    pub(crate) warnings: Vec<String>,
}

#[derive(Serialize)]
pub struct Score {
    /// This counts the variants that compile and are not excused.
    pub(crate) out_of: usize,
    pub(crate) public: usize,
    pub all: usize,
}

#[derive(Serialize)]
pub struct Finding {
    #[serde(flatten)]
    pub(crate) variant: Variant,
    pub(crate) fate: Fate,
    /// This names a case as `TABLE::ID`.
    pub(crate) caught_by: Option<String>,
    pub(crate) only_hidden: bool,
    /// A survivor has its excuse here, or the one to fill in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) excuse: Option<Excuse>,
}

#[derive(Serialize)]
pub(crate) struct Flawed {
    pub name: String,
    pub(crate) caught_by: Vec<String>,
}

impl Score {
    pub fn of(variants: &[Finding]) -> Self {
        let caught = || variants.iter().filter(|finding| finding.caught_by.is_some());
        Self {
            out_of: caught().count() + variants.iter().filter(|finding| finding.fate == Fate::Survived).count(),
            public: caught().filter(|finding| !finding.only_hidden).count(),
            all: caught().count(),
        }
    }
}

impl Findings {
    pub fn exit(&self) -> Exit {
        Exit::differs_if(self.score.all < self.score.out_of || !self.stale_excuses.is_empty())
    }

    pub fn render(&self) -> String {
        let Score { out_of, public, all } = self.score;
        let style = if all == out_of { GOOD } else { BAD };
        let mut out = format!(
            "{STRONG}{}{STRONG:#}: the public tables catch {public}/{out_of} variants, and all tables {style}{all}/{out_of}{style:#}\n",
            self.name
        );
        let fates = [
            (Fate::Caught, "answered wrongly"),
            (Fate::TimedOut, "timed out"),
            (Fate::Crashed, "crashed"),
            (Fate::Survived, "survived"),
            (Fate::Excused, "excused"),
            (Fate::DoesNotCompile, "did not compile"),
        ];
        let counts = fates.map(|(fate, words)| (self.with_fate(fate).count(), words));
        let counts = counts.iter().filter(|(count, _)| *count > 0).map(|(count, words)| format!("{count} {words}"));
        out += &format!("  {}: {}\n", counted(self.variants.len(), "variant"), counts.collect::<Vec<_>>().join(", "));
        for Flawed { name, caught_by } in &self.flawed {
            out += &format!("  {name} is caught by {}\n", report::some_of(caught_by, MOST_CATCHERS_NAMED));
        }
        if let Some(Spray { cases, share, .. }) = &self.spray {
            out += &format!(
                "  {} would earn {:.0}% of the students' table\n",
                counted(*cases, "random case"),
                share * 100.0
            );
        }
        for warning in &self.warnings {
            out += &format!("  {NOTICE}warning{NOTICE:#}: {}\n", visible::lines(warning));
        }
        for survivor in self.with_fate(Fate::Survived) {
            out += &survivor.render();
        }
        if all < out_of {
            out += &format!(
                "\nAdd a case that tells each survivor from the repair. If none can, give its excuse a reason, and list it in\n\
                 {} as {{\"format\": 1, \"excuses\": [...]}}.\n",
                self.excuse_file
            );
        }
        for excuse in &self.stale_excuses {
            out +=
                &format!("\n{BAD}stale excuse{BAD:#}: no survivor matches this; remove it from {}\n", self.excuse_file);
            out += &changed_lines(&excuse.from, &excuse.to);
        }
        out
    }

    fn with_fate(&self, fate: Fate) -> impl Iterator<Item = &Finding> {
        self.variants.iter().filter(move |finding| finding.fate == fate)
    }
}

impl Finding {
    fn render(&self) -> String {
        let Variant { file, line, kind, from, to, .. } = &self.variant;
        let excuse = visible::line(&serde_json::to_string(&self.excuse).unwrap_or_default());
        format!("\n{BAD}survived{BAD:#}: {file}:{line}: {kind}\n{}  excuse: {excuse}\n", changed_lines(from, to))
    }
}

fn changed_lines(from: &str, to: &str) -> String {
    let side = |text: &str, sign: char, style| -> String {
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        lines.map(|line| format!("  {style}{sign} {}{style:#}\n", visible::line(line))).collect()
    };
    side(from, '-', GOOD) + &side(to, '+', BAD)
}
