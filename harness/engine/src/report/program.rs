//! Shows a whole program's input and output as the texts that they are.

use super::phrases::{WIDTH, field};
use super::{argument, diff, visible};
use crate::program::Input;
use crate::value::Value;

pub fn given(name: &str, input: &Input) -> String {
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
pub fn differences(label: &str, expected: &Value, actual: &Value) -> String {
    let compared = |expected: Option<&Value>, actual: Option<&Value>| match [expected, actual].map(|it| it?.as_str()) {
        _ if expected == actual => None,
        [Some(expected), Some(actual)] => Some(diff::texts([label, "actual"], expected, actual)),
        _ => {
            let [expected, actual] =
                [expected, actual].map(|it| it.filter(|it| **it != Value::Null).map_or("none".to_owned(), diff::show));
            Some(format!("{label} {expected}, actual {actual}"))
        }
    };
    let parts =
        ["stdout", "stderr", "exit"].map(|key| Some(field(key, &compared(expected.get(key), actual.get(key))?)));
    let mut out: String = parts.into_iter().flatten().collect();
    if let Some(Value::Object(files)) = actual.get("files").or(expected.get("files")) {
        for (name, _) in files {
            let [expected, actual] = [expected, actual].map(|it| it.get("files")?.get(name));
            out.extend(compared(expected, actual).map(|it| field("leaves", &format!("{}\n{it}", visible::line(name)))));
        }
    }
    out
}
