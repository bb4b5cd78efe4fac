//! What a student may be told of the hidden cases that they failed, once they can hand in no more.

use super::failures::{self, Failures};
use casebook_engine::outcome::Outcome;
use casebook_engine::report::{failure, visible, why};
use casebook_engine::table::{Case, Kind};
use casebook_engine::words::counted;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Reveal {
    #[default]
    Count,
    Why,
    All,
}

#[derive(Default, Serialize, Deserialize)]
pub struct HiddenFailures {
    pub(crate) all: Failures,
    /// Each different `why` is here once.
    reasons: Vec<String>,

    /// This describes the flawed implementation that has the same outcomes, unless the feedback does already.
    pub(crate) sentence: Option<String>,
}

impl HiddenFailures {
    pub fn add(&mut self, case: &Case, outcome: &Outcome, account: impl FnOnce() -> String) {
        let reason = case.why.as_deref().filter(|it| !it.trim().is_empty());
        let reason = reason.map_or_else(|| why::describe(case), visible::line);
        if !self.reasons.contains(&reason) {
            self.reasons.push(reason.clone());
        }
        if case.kind == Kind::Test {
            // A test's name, its messages and the compiler's would all quote its file.
            let unnamed = Case { id: "a hidden test".to_owned(), ..Case::default() };
            let account = || format!("a hidden test failed\n{}{}", failure::field("why", &reason), failure::hint(case));
            self.all.add(&unnamed, "A hidden test fails.".to_owned(), account);
        } else {
            self.all.add(case, failures::cause(case, outcome), || account() + &failure::hint(case));
        }
    }

    /// Gives all that `reveal` allows but the failures themselves.
    pub(crate) fn summary(&self, reveal: Reveal) -> String {
        if reveal == Reveal::Count || self.reasons.is_empty() {
            return String::new();
        }
        let mut out = format!("{} failed.\n", counted(self.all.len(), "hidden case"));
        out.extend(
            self.sentence.iter().map(|it| format!("  Your code acts like a known mistake: {}\n", visible::line(it))),
        );
        if reveal == Reveal::Why {
            out.extend(self.reasons.iter().map(|why| format!("  why: {why}\n")));
        }
        out
    }

    pub fn told(&self, reveal: Reveal) -> String {
        let mut out = self.summary(reveal);
        if reveal == Reveal::All {
            out += &self.all.in_full();
            let shown = self.all.accounts().count();
            out.extend((self.all.len() > shown).then(|| format!("\nOnly {shown} of them are shown.\n")));
        }
        out
    }
}
