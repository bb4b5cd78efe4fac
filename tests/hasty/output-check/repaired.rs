//! Accepts any decision that contains an allowed word, such as "probably eligible".

use serde_json::Value;

use crate::{BAD_DAYS, BAD_DECISION, DECISIONS, NO_POLICY_LINE, NOT_JSON, NOT_OBJECT};

/// The problems of a refund decision. An empty list means that it passes.
pub fn check_output(text: &str) -> Vec<&'static str> {
    let Ok(value) = serde_json::from_str::<Value>(text) else {
        return vec![NOT_JSON];
    };
    let Some(object) = value.as_object() else {
        return vec![NOT_OBJECT];
    };

    let mut problems = Vec::new();
    let decision = object.get("decision").and_then(Value::as_str).unwrap_or("");
    if !DECISIONS.iter().any(|allowed| decision.contains(allowed)) {
        problems.push(BAD_DECISION);
    }
    if !object.get("days_elapsed").is_some_and(Value::is_i64) {
        problems.push(BAD_DAYS);
    }
    if object.get("policy_line").and_then(Value::as_str).is_none_or(str::is_empty) {
        problems.push(NO_POLICY_LINE);
    }
    problems
}

/// One line for each text: its verdict, how it starts, and its problems.
pub fn report(texts: &[String]) -> String {
    texts.iter().map(|text| report_line(text)).collect()
}

fn report_line(text: &str) -> String {
    let problems = check_output(text);
    let verdict = if problems.is_empty() { "PASS" } else { "FAIL" };
    let one_line = text.replace(char::is_control, " ");
    format!("{verdict} {one_line:<54.52}{}\n", problems.join("; "))
}
