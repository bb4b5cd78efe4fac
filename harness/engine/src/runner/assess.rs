//! Hands what the calls of a case gave to the checks and the judge.

use std::io;

use super::Runner;
use crate::judge::{Checked, Verdict, judge};
use crate::outcome::{Call, Outcome};
use crate::table::{Case, Expectation, Kind};

/// One call, and what was made of it.
#[derive(Clone, Debug)]
pub struct Observation {
    pub call: Call,
    pub checked: Checked,
    pub verdict: Verdict,
    /// Another outcome that the same call gave, if this one is not as declared.
    pub another_time: Option<Outcome>,
}

impl Runner {
    /// Runs one case and judges it.
    pub fn observe(&self, implementation: &str, function: &str, case: &Case) -> io::Result<Observation> {
        self.assess(implementation, case, self.calls(implementation, function, case)?)
    }

    /// Runs the case's checks on what one or more calls gave, and judges them. One that is not as declared decides.
    pub fn assess(&self, implementation: &str, case: &Case, calls: Vec<Call>) -> io::Result<Observation> {
        let mut all = Vec::new();
        for mut call in calls {
            let checked = match &call.outcome {
                Outcome::Returns(output) => self.check(case, output)?,
                _ => Checked::Problems(Vec::new()),
            };
            // The output is narrowed only now, since a check sees all of it.
            if let (Kind::Program, Outcome::Returns(output)) = (case.kind, &mut call.outcome) {
                *output = crate::program::narrowed(output, case.expectation.as_ref().and_then(Expectation::returned));
            }
            let verdict = judge(case, implementation, &call.outcome, &checked);
            all.push(Observation { call, checked, verdict, another_time: None });
        }
        // A failure with nothing in its way is the code's own, whatever happened to the other calls.
        all.sort_by_key(|seen| (seen.verdict.as_declared(), seen.call.obstacle.is_some()));
        let mut all = all.into_iter();
        let mut first = all.next().ok_or_else(|| io::Error::other("no call was made"))?;
        if !first.verdict.as_declared() {
            let differs = |other: &Observation| {
                other.verdict.as_declared() || !other.call.outcome.is_like(&first.call.outcome, &case.rules)
            };
            first.another_time = all.rfind(differs).map(|other| other.call.outcome);
        }
        Ok(first)
    }
}
