//! Decides a verdict from a case and what was observed.
//!
//! This is the only judge, and it runs nothing. It is a pure function of a case, an outcome and the checks' problems,
//! so tests and verbs cannot disagree.
//!
//! The author's faults are kept apart. An input that does not fit, or a check that gives no answer, says nothing about
//! the implementation, so it can satisfy neither a case nor a pin.

use crate::outcome::Outcome;
use crate::table::Case;

/// What a case's checks said of a returned value.
#[derive(Clone, Debug)]
pub enum Checked {
    /// The list is empty if the checks passed, or if there was nothing to check.
    Problems(Vec<String>),
    /// A check gave no answer, which is its author's fault.
    Broken { check: String, outcome: Outcome },
    /// The input is outside the function's `assume`, which is the fault of the case's author.
    Outside,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conformance {
    Passes,
    FailsAsDeclared,
    Fails,
    PassesDespitePin,
    FailsOtherwise,
    /// The table or a check is at fault, so nothing is known of the implementation.
    Undecided,
}

#[derive(Clone, Debug)]
pub struct Verdict {
    pub conformance: Conformance,
    /// The implementations whose pins on this case describe this failure.
    pub fails_like: Vec<String>,
}

impl Verdict {
    /// Says whether the outcome met the case.
    pub fn passed(&self) -> bool {
        matches!(self.conformance, Conformance::Passes | Conformance::PassesDespitePin)
    }

    pub fn is_undecided(&self) -> bool {
        self.conformance == Conformance::Undecided
    }

    pub fn as_declared(&self) -> bool {
        matches!(self.conformance, Conformance::Passes | Conformance::FailsAsDeclared)
    }
}

pub fn judge(case: &Case, implementation: &str, outcome: &Outcome, checked: &Checked) -> Verdict {
    let problems = match (outcome, checked) {
        (Outcome::Misfit(_), _) | (_, Checked::Broken { .. } | Checked::Outside) => {
            return Verdict { conformance: Conformance::Undecided, fails_like: Vec::new() };
        }
        (_, Checked::Problems(problems)) => problems,
    };
    let meets = problems.is_empty()
        && match &case.expectation {
            Some(expectation) => expectation.matches(outcome, &case.rules),
            None => matches!(outcome, Outcome::Returns(_)),
        };
    let mut fails_like = Vec::new();
    if !meets {
        fails_like.extend(
            case.pins.iter().filter(|(_, pin)| pin.matches(outcome, &case.rules)).map(|(name, _)| name.clone()),
        );
    }
    let conformance = match (case.pin(implementation), meets) {
        (None, true) => Conformance::Passes,
        (None, false) => Conformance::Fails,
        (Some(_), true) => Conformance::PassesDespitePin,
        (Some(_), false) if fails_like.iter().any(|name| name == implementation) => Conformance::FailsAsDeclared,
        (Some(_), false) => Conformance::FailsOtherwise,
    };
    Verdict { conformance, fails_like }
}
