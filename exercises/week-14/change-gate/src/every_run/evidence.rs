use crate::{Attempt, Standing, State};

/// What the runs show about one check of the change.
pub fn standing(check: &str, attempt: &Attempt) -> Standing {
    match attempt.runs.iter().rfind(|run| run.check == check && run.files == attempt.changed) {
        None => Standing::Missing,
        Some(run) if run.state != State::Completed => Standing::Unfinished,
        Some(run) if run.failures > 0 => Standing::Failed,
        Some(_) => Standing::Passed,
    }
}
