//! Shows a whole program's input and output as the texts that they are.

use super::phrases::{WIDTH, field};
use super::{argument, diff, visible};
use crate::program::Input;
use crate::value::Value;

pub(crate) fn given(name: &str, input: &Input) -> String {
    let words: Vec<_> = [name].into_iter().chain(input.args.iter().map(String::as_str)).map(argument).collect();
    let mut out = field("command", &visible::short_line(&words.join(" "), WIDTH));
    if !input.stdin.is_empty() {
        out += &field("stdin", &diff::show(&input.stdin.as_str().into()));
    }
    for (name, text) in &input.files {
        out += &field("file", &format!("{}, with {}", visible::line(name), diff::show(&text.as_str().into())));
    }
    out
}

/// Shows each part that differs. The `label` is the expected side's.
pub(crate) fn differences(label: &str, expected: &Value, actual: &Value) -> String {
    let mut out = String::new();
    for key in ["stdout", "stderr", "exit"] {
        if let Some(shown) = difference(label, expected.get(key), actual.get(key)) {
            out += &field(key, &shown);
        }
    }
    if let Some(Value::Object(files)) = actual.get("files").or(expected.get("files")) {
        for (name, _) in files {
            if let Some(shown) = difference(label, file_in(expected, name), file_in(actual, name)) {
                out += &field("leaves", &format!("{}\n{shown}", visible::line(name)));
            }
        }
    }
    out
}

fn file_in<'a>(output: &'a Value, name: &str) -> Option<&'a Value> {
    output.get("files")?.get(name)
}

/// Shows how one part of the output differs, if it does.
fn difference(label: &str, expected: Option<&Value>, actual: Option<&Value>) -> Option<String> {
    if expected == actual {
        return None;
    }
    if let (Some(Value::String(expected)), Some(Value::String(actual))) = (expected, actual) {
        return Some(diff::texts([label, "actual"], expected, actual));
    }
    let shown = |part: Option<&Value>| match part {
        None | Some(Value::Null) => "none".to_owned(),
        Some(value) => diff::show(value),
    };
    Some(format!("{label} {}, actual {}", shown(expected), shown(actual)))
}
