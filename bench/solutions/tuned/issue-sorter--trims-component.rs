//! Trims the issue's component.
//! Shown by `sort_issue` on: {"issue": {"id": 1, "component": "dues ", "title": "Wrong"}, "repository": {"files": [{"path": "a.rs", "component": "dues", "lines": ["x"], "tests": ["t"]}]}, "budget": 4}

use crate::tools::{Refusal, Tools};
use crate::{ASK_FOR_EXAMPLE, ASK_WHERE, Answer, Issue, Status};

pub fn sort_issue(issue: &Issue, tools: &mut Tools) -> Result<Answer, Refusal> {
    let mut answer = Answer::new(issue);
    if tools.exhausted() {
        return Ok(answer);
    }
    let manifest = tools.list_files()?;
    let matching: Vec<_> = manifest.iter().filter(|entry| entry.component == issue.component.trim()).collect();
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
