//! Reads Exercism's canonical data.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};
use casebook_engine::table::Source;
use casebook_engine::value::{Kind, Node};

pub(crate) struct Case<'a> {
    /// Older files have none.
    pub(crate) uuid: Option<&'a str>,
    /// The descriptions of its groups come first, and then its own.
    pub(crate) descriptions: Vec<&'a str>,
    pub(crate) property: &'a str,
    pub input: &'a Node,
    pub expected: &'a Node,
    reimplements: Option<&'a str>,
}

pub(crate) struct Data<'a> {
    pub exercise: &'a str,
    /// No superseded case is among these.
    pub cases: Vec<Case<'a>>,
    pub superseded: usize,
}

pub(crate) fn read<'a>(root: &'a Node, source: &Source) -> Result<Data<'a>> {
    let exercise = text(root, "exercise", source)?;
    let mut cases = Vec::new();
    gather(root, &[], source, &mut cases)?;
    let all = cases.len();
    let replaced: HashSet<_> = cases.iter().filter_map(|case| case.reimplements).collect();
    cases.retain(|case| case.uuid.is_none_or(|uuid| !replaced.contains(uuid)));
    ensure!(!cases.is_empty(), "{} holds no cases", source.path);
    Ok(Data { exercise, superseded: all - cases.len(), cases })
}

fn lacking(node: &Node, what: &str, source: &Source) -> String {
    let (line, _) = source.line_at(node.span.start);
    format!("{}:{line}: this is not Exercism's canonical data: it needs {what}", source.path)
}

fn text<'a>(node: &'a Node, key: &str, source: &Source) -> Result<&'a str> {
    node.get(key).and_then(Node::as_str).with_context(|| lacking(node, &format!("`{key}`, a string"), source))
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn gather<'a>(group: &'a Node, above: &[&'a str], source: &Source, cases: &mut Vec<Case<'a>>) -> Result<()> {
    let items = group.get("cases").filter(|cases| matches!(cases.kind, Kind::Array(_)));
    for item in items.with_context(|| lacking(group, "`cases`, an array", source))?.items() {
        let descriptions = [above, &[text(item, "description", source)?]].concat();
        if item.get("cases").is_some() {
            gather(item, &descriptions, source, cases)?;
            continue;
        }
        let input = item.get("input").filter(|input| matches!(input.kind, Kind::Object(_)));
        let property = item.get("property").and_then(Node::as_str).filter(|name| is_name(name));
        cases.push(Case {
            uuid: item.get("uuid").and_then(Node::as_str),
            descriptions,
            property: property.with_context(|| lacking(item, "`property`, a name such as leapYear", source))?,
            input: input.with_context(|| lacking(item, "`input`, an object", source))?,
            expected: item.get("expected").with_context(|| lacking(item, "`expected`", source))?,
            reimplements: item.get("reimplements").and_then(Node::as_str),
        });
    }
    Ok(())
}
