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
        [] | [_, _, ..] if tools.exhausted() => return Ok(answer),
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
    answer.status = if tools.check_result(&answer)?.is_empty() { Status::Candidate } else { Status::NeedsReview };
    Ok(answer)
}
