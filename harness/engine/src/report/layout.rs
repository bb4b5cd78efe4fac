//! Lays a value out on lines, for reading and for diffing.

use super::visible;
use crate::value::Value;

/// The widest array or object that stays on one line.
const INLINE_WIDTH: usize = 64;
/// Long lines are cut, so a deeper indent would push their content out of sight.
const WIDEST_INDENT: usize = 40;

/// Gives the lines of `value`. They end in no commas, so adding an element changes no other line.
pub(crate) fn lines(value: &Value) -> Vec<String> {
    let mut lines = Vec::new();
    push(value, "", "", &mut lines);
    lines
}

fn push(value: &Value, indent: &str, label: &str, lines: &mut Vec<String>) {
    let mut line = String::new();
    if inline(value, &mut line) {
        lines.push(format!("{indent}{label}{line}"));
        return;
    }
    let inner = format!("{indent}{}", if indent.len() < WIDEST_INDENT { "  " } else { "" });
    match value {
        Value::String(text) if is_multi_line(text) => {
            lines.push(format!("{indent}{label}text:"));
            lines.extend(text.split('\n').map(|line| format!("{inner}│{}", visible::text_line(line))));
        }
        Value::String(text) => lines.push(format!("{indent}{label}{}", visible::string(text))),
        Value::Array(items) => {
            lines.push(format!("{indent}{label}["));
            for item in items {
                push(item, &inner, "", lines);
            }
            lines.push(format!("{indent}]"));
        }
        Value::Object(members) => {
            lines.push(format!("{indent}{label}{{"));
            for (key, member) in members {
                push(member, &inner, &format!("{}: ", visible::string(key)), lines);
            }
            lines.push(format!("{indent}}}"));
        }
        _ => lines.push(format!("{indent}{label}{value}")),
    }
}

pub(super) fn is_multi_line(text: &str) -> bool {
    // The first test spares most strings the trimming, which is slow without optimisation.
    text.as_bytes().contains(&b'\n') && text.trim_matches(['\n', '\r']).contains('\n')
}

/// Writes a short value that holds only scalars, or one such under one key. It returns false for any other value.
fn inline(value: &Value, out: &mut String) -> bool {
    let part = |label: String, item: &Value, out: &mut String| {
        out.push_str(if out.len() > 1 { ", " } else { "" });
        out.push_str(&label);
        match item {
            Value::String(text) if text.len() > INLINE_WIDTH || is_multi_line(text) => return false,
            Value::String(text) => out.push_str(&visible::string(text)),
            Value::Array(items) if !items.is_empty() => return false,
            Value::Object(members) if !members.is_empty() => return false,
            _ => out.push_str(&item.to_string()),
        }
        out.len() < INLINE_WIDTH
    };
    let (fits, closing) = match value {
        // This is an enum's variant with its data, of which a list of steps may have dozens.
        Value::Object(members) if matches!(&members[..], [(_, Value::Array(_) | Value::Object(_))]) => {
            let mut data = String::new();
            let fits = inline(&members[0].1, &mut data);
            *out += &format!("{{{}: {data}", visible::string(&members[0].0));
            (fits && out.len() < INLINE_WIDTH, '}')
        }
        Value::Array(items) => {
            out.push('[');
            (items.iter().all(|item| part(String::new(), item, out)), ']')
        }
        Value::Object(members) => {
            out.push('{');
            (members.iter().all(|(key, member)| part(format!("{}: ", visible::string(key)), member, out)), '}')
        }
        _ => return false,
    };
    out.push(closing);
    fits
}
