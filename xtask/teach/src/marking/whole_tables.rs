//! A table that is `all_or_nothing` counts as one case, with all its points.

use casebook_engine::report::visible;

use super::Scoring;
use super::case_result::{CaseResult, WholeTable};

/// Makes each case of `table` count as the whole table does. Returns what to tell a student who lost points by it.
pub(crate) fn count_as_one(table: &str, cases: &mut [CaseResult], scoring: Scoring) -> Option<String> {
    let mut cases: Vec<_> = cases.iter_mut().filter(|case| case.table == table).collect();
    let whole = WholeTable {
        candidate_passed: cases.iter().all(|case| case.candidate_passed),
        passed: cases.iter().all(|case| case.passed),
    };
    for case in &mut cases {
        case.whole_table = Some(whole);
        case.earned = scoring.earned(case.points, whole.candidate_passed, whole.passed);
    }
    let which = match cases.first()?.hidden {
        true => "a table of hidden cases".to_owned(),
        false => format!("the table `{}`", visible::line(table)),
    };
    (!whole.passed).then(|| format!("  Every case of {which} must pass, or the whole table counts as failed.\n"))
}
