//! What rules do to a score. They earn nothing by themselves, and a broken gate takes all.

use casebook_engine::report::visible;

use super::{CaseResult, Scoring};

/// Gives the share of the points that `cases` earn. A rule earns its points as far as the other cases are mended.
pub(crate) fn share(cases: &mut [CaseResult], scoring: Scoring) -> f64 {
    let mended = mended(cases);
    let scored: Vec<_> = cases.iter().map(CaseResult::for_scoring).collect();
    for rule in cases.iter_mut().filter(|case| case.is_a_rule && case.earned > 0.0) {
        rule.earned *= mended;
    }
    let earned: f64 = cases.iter().map(|case| case.earned).sum();
    if earned > 0.0 && !cases.iter().any(CaseResult::is_a_broken_gate) {
        earned / scoring.possible(&scored)
    } else {
        0.0
    }
}

/// Where the starter meets every other case, the rules are the whole task, and those cases only have to stay met.
fn mended(cases: &[CaseResult]) -> f64 {
    let others: Vec<_> = cases.iter().filter(|case| !case.is_a_rule).map(CaseResult::for_scoring).collect();
    if Scoring::Repair.possible(&others) > 0.0 {
        return Scoring::Repair.share(&others);
    }
    if others.iter().all(|(_, _, passed)| *passed) { 1.0 } else { 0.0 }
}

/// Gives the lines of feedback on what the rules cost.
pub(crate) fn told(cases: &[CaseResult]) -> String {
    if let Some(gate) = cases.iter().find(|case| case.is_a_broken_gate()) {
        return format!(
            "  The rule `{}` is a gate, and is broken, so this exercise earns 0.\n",
            visible::line(&gate.id)
        );
    }
    let is_cut =
        |case: &CaseResult| case.is_a_rule && case.passed && !case.candidate_passed && case.earned < case.points;
    let words = "  A rule that you keep earns its points only as far as the other cases are mended.\n";
    if cases.iter().any(is_cut) { words.to_owned() } else { String::new() }
}
