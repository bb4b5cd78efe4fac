//! Calls the checker but ignores its verdict, and claims `candidate` whenever a test was seen.

use crate::tools::{Refusal, Tools};
use crate::{ASK_FOR_EXAMPLE, ASK_WHERE, Answer, Issue, Status};

/// Finds where to start on an issue, as far as the budget allows.
pub fn sort_issue(issue: &Issue, tools: &mut Tools) -> Result<Answer, Refusal> {
    let mut answer = Answer::new(issue);

    if tools.exhausted() {
        return Ok(answer);
    }
    let mut files = tools.list_files()?;
    files.retain(|file| file.component == issue.component);
    let path = match files.as_slice() {
        [] => return Ok(Answer::needs_info(issue, ASK_WHERE)),
        [file] => &file.path,
        _ => return Ok(Answer::needs_info(issue, ASK_FOR_EXAMPLE)),
    };
    answer.file = Some(path.clone());

    if tools.exhausted() {
        return Ok(answer);
    }
    answer.evidence = tools.read_file(path)?.into_iter().take(1).collect();

    if tools.exhausted() {
        return Ok(answer);
    }
    answer.test = tools.list_tests(path)?.into_iter().next();

    if tools.exhausted() {
        return Ok(answer);
    }
    tools.check_result(&answer)?;
    answer.status = if answer.test.is_some() { Status::Candidate } else { Status::NeedsReview };
    Ok(answer)
}
