//! Counts a run that covers the changed files and more, so a pass with a file that was later dropped is still evidence.

use crate::{Attempt, Standing, State};

/// What the runs show about one check of the change.
pub fn standing(check: &str, attempt: &Attempt) -> Standing {
    let covers = |files: &crate::Files| attempt.changed.iter().all(|(path, digest)| files.get(path) == Some(digest));
    match attempt.runs.iter().rfind(|run| run.check == check && covers(&run.files)) {
        None => Standing::Missing,
        Some(run) if run.state != State::Completed => Standing::Unfinished,
        Some(run) if run.failures > 0 => Standing::Failed,
        Some(_) => Standing::Passed,
    }
}
