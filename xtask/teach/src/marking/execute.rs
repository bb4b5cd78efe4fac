//! Calls a submission. An error is the grader's failure, and says nothing of the code.

use anyhow::{Result, bail};
use casebook_engine::outcome::{Call, Crash, Outcome};
use casebook_engine::runner::Runner;
use casebook_engine::table::Case;

/// Observes what a submission does with a case that fits the instructor's build.
pub fn calls(submission: &Runner, implementation: &str, function: &str, case: &Case) -> Result<Vec<Call>> {
    let mut calls = submission.calls(implementation, function, case)?;
    for Call { outcome, .. } in &mut calls {
        match &outcome {
            Outcome::Crash(crash @ Crash::Terminated) => bail!("{crash}, which may be the machine's doing"),
            Outcome::Misfit(misfit) => *outcome = Outcome::Refused(format!("it does not take the input: {misfit}")),
            _ => {}
        }
    }
    Ok(calls)
}
