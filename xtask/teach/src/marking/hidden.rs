//! What a student may be told of the hidden cases that they failed, once they can hand in no more.

use casebook_engine::report::{failure, visible, why};
use casebook_engine::table::{Case, Kind};
use casebook_engine::words::counted;

const MOST_SHOWN: usize = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Reveal {
    #[default]
    Count,
    Why,
    All,
}

#[derive(Default)]
pub struct HiddenFailures {
    count: usize,
    /// Each different `why` is here once.
    reasons: Vec<String>,
    accounts: Vec<String>,
    /// This describes the flawed implementation that has the same outcomes, unless the feedback does already.
    pub(crate) sentence: Option<String>,
}

impl HiddenFailures {
    pub fn add(&mut self, case: &Case, account: impl FnOnce() -> String) {
        self.count += 1;
        let reason = case.why.as_deref().filter(|it| !it.trim().is_empty());
        let reason = reason.map_or_else(|| why::describe(case), visible::line);
        if !self.reasons.contains(&reason) {
            self.reasons.push(reason.clone());
        }
        if self.accounts.len() < MOST_SHOWN {
            // A test's name, its messages and the compiler's would all quote its file.
            let account = match case.kind {
                Kind::Test => format!("a hidden test failed\n{}", failure::field("why", &reason)),
                Kind::Function | Kind::Program | Kind::Rule => account(),
            };
            self.accounts.push(account + &failure::hint(case));
        }
    }

    pub fn told(&self, reveal: Reveal) -> String {
        if reveal == Reveal::Count || self.count == 0 {
            return String::new();
        }
        let mut out = format!("{} failed.\n", counted(self.count, "hidden case"));
        out.extend(
            self.sentence.iter().map(|it| format!("  Your code acts like a known mistake: {}\n", visible::line(it))),
        );
        if reveal == Reveal::All {
            out.extend(self.accounts.iter().map(|account| format!("\n{account}")));
            out.extend((self.count > MOST_SHOWN).then(|| format!("\nOnly the first {MOST_SHOWN} are shown.\n")));
        } else {
            out.extend(self.reasons.iter().map(|why| format!("  why: {why}\n")));
        }
        out
    }
}
