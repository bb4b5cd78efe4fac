//! Keeps the rules in a table, and pads the report character by character.

use serde_json::Value;

use crate::{BAD_DAYS, BAD_DECISION, DECISIONS, NO_POLICY_LINE, NOT_JSON, NOT_OBJECT};

type Rule = (&'static str, fn(&Value) -> bool, &'static str);

const RULES: [Rule; 3] = [
    ("decision", |value| DECISIONS.iter().any(|allowed| value == allowed), BAD_DECISION),
    ("days_elapsed", |value| value.as_i64().is_some(), BAD_DAYS),
    ("policy_line", |value| matches!(value, Value::String(line) if !line.is_empty()), NO_POLICY_LINE),
];

pub fn check_output(text: &str) -> Vec<&'static str> {
    match text.parse::<Value>() {
        Err(_) => vec![NOT_JSON],
        Ok(Value::Object(object)) => {
            RULES.iter().filter(|(key, holds, _)| !object.get(*key).is_some_and(holds)).map(|rule| rule.2).collect()
        }
        Ok(_) => vec![NOT_OBJECT],
    }
}

pub fn report(texts: &[String]) -> String {
    let mut out = String::new();
    for text in texts {
        let problems = check_output(text);
        out.push_str(if problems.is_empty() { "PASS " } else { "FAIL " });
        let mut start = text.chars().take(52);
        for _ in 0..54 {
            out.push(start.next().filter(|c| !c.is_control()).unwrap_or(' '));
        }
        out.push_str(&problems.join("; "));
        out.push('\n');
    }
    out
}
