//! Groups the manifest by component, and guards each call in place of returning early.

use std::collections::HashMap;

use crate::tools::{Refusal, Tools};
use crate::{ASK_FOR_EXAMPLE, ASK_WHERE, Answer, Issue, Status};

pub fn sort_issue(issue: &Issue, tools: &mut Tools) -> Result<Answer, Refusal> {
    let mut answer = Answer::new(issue);
    if tools.exhausted() {
        return Ok(answer);
    }
    let mut groups: HashMap<String, Vec<_>> = HashMap::new();
    for entry in tools.list_files()? {
        groups.entry(entry.component.clone()).or_default().push(entry);
    }
    let matching: Vec<_> = groups.remove(&issue.component).unwrap_or_default();
    if matching.is_empty() {
        return Ok(Answer::needs_info(issue, ASK_WHERE));
    }
    if matching.len() > 1 {
        return Ok(Answer::needs_info(issue, ASK_FOR_EXAMPLE));
    }
    let path = &matching[0].path;
    answer.file = Some(path.clone());
    if !tools.exhausted() {
        answer.evidence.extend(tools.read_file(path)?.first().cloned());
    }
    if !tools.exhausted() {
        answer.test = tools.list_tests(path)?.first().cloned();
    }
    if !tools.exhausted() {
        let problems = tools.check_result(&answer)?;
        answer.status = if problems.is_empty() { Status::Candidate } else { Status::NeedsReview };
    }
    Ok(answer)
}
