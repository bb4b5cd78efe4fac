//! Shows an input as JSON, so that it can be pasted into a table.

use super::{FAINT, visible};
use crate::text::boundary_before;
use crate::value::{Value, path_text};
use crate::words::counted;

/// A line is broken between two elements once it is this long.
const WIDTH: usize = 72;
const WIDEST_INDENT: usize = 40;
/// A longer input would push the rest of a failure out of sight.
const MOST_BYTES: usize = 4000;

/// Cuts a very long input short, and says so.
pub(crate) fn show(input: &Value) -> String {
    let whole = show_whole(input);
    let (shown, rest) = whole.split_at(boundary_before(&whole, MOST_BYTES));
    match rest.chars().count() {
        0 => whole,
        more => format!("{shown}\n{FAINT}… {}{FAINT:#}", counted(more, "more character")),
    }
}

pub(crate) fn show_whole(input: &Value) -> String {
    let mut out = String::new();
    write(input, "", &mut out);
    // Outside its strings, JSON has nothing invisible but the line ends.
    escaped(&out, |c| c != '\n' && visible::is_invisible(c))
}

/// Spells each character of `json` that `is_unclear` by its number.
pub(super) fn escaped(json: &str, is_unclear: impl Fn(char) -> bool) -> String {
    let mut out = String::new();
    for c in json.chars() {
        if is_unclear(c) {
            for unit in c.encode_utf16(&mut [0; 2]) {
                out += &format!("\\u{unit:04x}");
            }
        } else {
            out.push(c);
        }
    }
    out
}

fn write(value: &Value, indent: &str, out: &mut String) {
    let line = value.to_string();
    let (brackets, parts): (_, Vec<_>) = match value {
        Value::Array(items) if line.len() > WIDTH => (['[', ']'], items.iter().map(|item| (None, item)).collect()),
        Value::Object(members) if line.len() > WIDTH => {
            (['{', '}'], members.iter().map(|(key, member)| (Some(key), member)).collect())
        }
        _ => return out.push_str(&line),
    };
    let inner = format!("{indent}{}", if indent.len() < WIDEST_INDENT { "  " } else { "" });
    let shares_lines = parts.iter().all(|(key, part)| key.is_none() && part.to_string().len() <= WIDTH / 3);
    out.push(brackets[0]);
    let mut line_start = 0;
    for (position, (key, part)) in parts.into_iter().enumerate() {
        if position > 0 {
            out.push(',');
        }
        if position > 0 && shares_lines && out.len() - line_start + part.to_string().len() < WIDTH {
            out.push(' ');
        } else {
            line_start = out.len();
            *out += &format!("\n{inner}");
        }
        if let Some(key) = key {
            *out += &format!("{}: ", crate::value::quoted(key));
        }
        write(part, &inner, out);
    }
    *out += &format!("\n{indent}{}", brackets[1]);
}

/// Finds the texts of several lines, which are hard to read as JSON, each with its path.
pub(super) fn long_texts<'a>(value: &'a Value, path: &[String]) -> Vec<(String, &'a Value)> {
    let under = |step: String, part| long_texts(part, &[path, &[step]].concat());
    match value {
        Value::String(text) if super::layout::is_multi_line(text) => vec![(path_text(path), value)],
        Value::Array(items) => items.iter().enumerate().flat_map(|(at, item)| under(at.to_string(), item)).collect(),
        Value::Object(members) => members.iter().flat_map(|(key, member)| under(key.clone(), member)).collect(),
        _ => Vec::new(),
    }
}
