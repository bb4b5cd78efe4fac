//! Runs the four steps in a loop with one budget test.

use crate::tools::{Refusal, Tools};
use crate::{ASK_FOR_EXAMPLE, ASK_WHERE, Answer, Issue, Status};

pub fn sort_issue(issue: &Issue, tools: &mut Tools) -> Result<Answer, Refusal> {
    let mut answer = Answer::new(issue);
    let mut path = String::new();
    for step in 0..4 {
        if tools.exhausted() {
            break;
        }
        match step {
            0 => {
                let mut found = tools.list_files()?.into_iter().filter(|entry| entry.component == issue.component);
                let Some(first) = found.next() else {
                    return Ok(Answer::needs_info(issue, ASK_WHERE));
                };
                if found.next().is_some() {
                    return Ok(Answer::needs_info(issue, ASK_FOR_EXAMPLE));
                }
                path = first.path;
                answer.file = Some(path.clone());
            }
            1 => {
                answer.evidence = tools.read_file(&path)?;
                answer.evidence.truncate(1);
            }
            2 => answer.test = tools.list_tests(&path)?.first().cloned(),
            _ => {
                answer.status = match tools.check_result(&answer)?.len() {
                    0 => Status::Candidate,
                    _ => Status::NeedsReview,
                }
            }
        }
    }
    Ok(answer)
}
