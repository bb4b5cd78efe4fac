//! Trims Unicode whitespace before it parses.
//! Shown by `check_output` on: "\u00a0{}"

use serde_json::Value;

use crate::{BAD_DAYS, BAD_DECISION, DECISIONS, NO_POLICY_LINE, NOT_JSON, NOT_OBJECT};

pub fn check_output(text: &str) -> Vec<&'static str> {
    let value: Value = match serde_json::from_str(text.trim()) {
        Ok(value) => value,
        Err(_) => return vec![NOT_JSON],
    };
    if !value.is_object() {
        return vec![NOT_OBJECT];
    }
    let mut problems = Vec::new();
    let decision = value["decision"].as_str().unwrap_or("");
    if !DECISIONS.iter().any(|allowed| *allowed == decision) {
        problems.push(BAD_DECISION);
    }
    if !value["days_elapsed"].is_i64() {
        problems.push(BAD_DAYS);
    }
    if value["policy_line"].as_str().unwrap_or("").is_empty() {
        problems.push(NO_POLICY_LINE);
    }
    problems
}

pub fn report(texts: &[String]) -> String {
    let mut out = String::new();
    for text in texts {
        let problems = check_output(text);
        let verdict = if problems.is_empty() { "PASS" } else { "FAIL" };
        let shown: String = text.chars().take(52).map(|c| if c.is_control() { ' ' } else { c }).collect();
        out += &format!("{verdict} {shown:<54}{}\n", problems.join("; "));
    }
    out
}
