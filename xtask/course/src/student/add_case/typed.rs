//! Reads the values that a student types, or keeps in files, into an input or an answer.

use std::path::Path;

use anyhow::{Context, Result, bail};
use casebook_engine::table::MAX_OWN_BYTES;
use casebook_engine::text;
use casebook_engine::value::Value;

use crate::files;

/// Reads JSON, or else text that needs no quotes. Where the value replaces a text, `12` is one too.
pub(super) fn value(typed: &str, replaced: Option<&Value>) -> Result<Value> {
    let replaces_a_text = replaced.is_some_and(|it| it.as_str().is_some());
    let is_quoted = typed.trim_start().starts_with(['"', '“']);
    match Value::parse(typed).or_else(|error| Value::parse(&typed.replace(['“', '”'], "\"")).map_err(|_| error)) {
        Ok(value) if is_quoted || !replaces_a_text || value == Value::Null => Ok(value),
        Err(error) if is_quoted || (!replaces_a_text && typed.trim_start().starts_with(['{', '['])) => {
            bail!("that starts like JSON, but is not: {error}")
        }
        _ if typed.contains("\\n") || typed.contains("\\t") => {
            bail!(r#"put that text in double quotes, in which `\n` is a line break and `\\n` is a backslash and an n"#)
        }
        _ => Ok(typed.into()),
    }
}

/// Reads a file as a table's `$file` would: as JSON if its name ends in `.json`, and else as text.
pub(super) fn file(path: &Path) -> Result<Value> {
    let text = text::read(path, MAX_OWN_BYTES).with_context(|| format!("cannot read {}", files::shown(path)))?;
    if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json")) {
        return Value::parse(&text).map_err(|error| anyhow::anyhow!("{} is not JSON: {error}", files::shown(path)));
    }
    Ok(text::with_lf(&text).as_str().into())
}

/// Finds the part of `whole` at a path such as `rows/0/label`. A key that is not there, or one item more, is added.
pub(super) fn part<'a>(whole: &'a mut Value, path: &str) -> Result<&'a mut Value> {
    let mut part = whole;
    let mut rest = path.trim().trim_matches('/');
    while !rest.is_empty() {
        let (key, after) = first_key(part, rest);
        rest = after;
        if *part == Value::Null {
            *part = Value::Object(Vec::new());
        }
        part = match part {
            Value::Array(items) => {
                let count = items.len();
                let at = key.parse().ok().filter(|at| *at <= count);
                let at: usize =
                    at.with_context(|| format!("`{path}` leads into a list, whose places are 0 to {count}"))?;
                items.resize(count.max(at + 1), Value::Null);
                &mut items[at]
            }
            Value::Object(members) => {
                let at = members.iter().position(|(name, _)| *name == key).unwrap_or(members.len());
                members.resize(members.len().max(at + 1), (key, Value::Null));
                &mut members[at].1
            }
            _ => bail!("`{path}` leads into a value that has no parts"),
        };
    }
    Ok(part)
}

/// Parts a path after its first key. Keys such as `src/fees.rs` are common, so a `/` may be inside one.
fn first_key<'a>(whole: &Value, path: &'a str) -> (String, &'a str) {
    let is_flat = matches!(whole, Value::Object(members) if !members.is_empty() && members.iter().all(|(_, it)| it.as_str().is_some()));
    let ends = path.match_indices('/').map(|(at, _)| at).chain([path.len()]);
    let known = ends.clone().find(|end| whole.get(&path[..*end]).is_some());
    let end = known.or(is_flat.then_some(path.len())).or(ends.min()).unwrap_or_default();
    (path[..end].to_owned(), path[end..].trim_start_matches('/'))
}
