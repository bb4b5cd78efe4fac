//! JSON on its way into a table, laid out as a person would write it.

use anyhow::{Context, Result};
use casebook_engine::value::{self, Kind, Node, Value, quoted};

use super::files;

pub const WIDTH: usize = 120;
const LONGEST_SMALL_STRING: usize = 24;

#[derive(Clone)]
pub enum Draft {
    /// The text is kept as it was written, so that no digit is lost.
    Scalar(String),
    Array(Vec<Draft>),
    Object(Vec<(String, Draft)>),
}

impl Draft {
    pub fn null() -> Self {
        Self::Scalar("null".to_owned())
    }

    pub fn text(text: &str) -> Self {
        Self::Scalar(quoted(text))
    }

    pub fn object<'a>(members: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        Self::Object(members.into_iter().map(|(key, member)| (key.to_owned(), member)).collect())
    }

    /// Copies a value from `source`, in which no object will be taken for a `$file`.
    pub fn literal(node: &Node, source: &str) -> Self {
        Self::copy(node, source, true)
    }

    /// Copies a part of a table, in which a `$file` stays one.
    pub fn as_written(node: &Node, source: &str) -> Self {
        Self::copy(node, source, false)
    }

    pub fn of(value: &Value) -> Self {
        // An editor would take some of these for line ends, and show others as nothing.
        let is_unseen =
            |c: char| c != ' ' && (c.is_control() || c.is_whitespace() || "\u{ad}\u{200b}\u{feff}".contains(c));
        let spelled = |c: char| if is_unseen(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
        let text: String = value.to_string().chars().map(spelled).collect();
        value::parse(&text).map_or_else(|_| Self::Scalar(text.clone()), |node| Self::literal(&node, &text))
    }

    fn copy(node: &Node, source: &str, guarded: bool) -> Self {
        match &node.kind {
            Kind::Scalar(_) => Self::Scalar(source[node.span.clone()].to_owned()),
            Kind::Array(items) => Self::Array(items.iter().map(|item| Self::copy(item, source, guarded)).collect()),
            Kind::Object(members) if guarded && matches!(&members[..], [only] if only.key.starts_with('$')) => {
                Self::object([("$literal", Self::copy(node, source, false))])
            }
            Kind::Object(members) => {
                Self::object(members.iter().map(|member| (&*member.key, Self::copy(&member.node, source, guarded))))
            }
        }
    }

    pub fn on_one_line(&self) -> String {
        match self {
            Self::Scalar(text) => text.clone(),
            Self::Array(items) => format!("[{}]", items.iter().map(Self::on_one_line).collect::<Vec<_>>().join(", ")),
            Self::Object(members) if members.is_empty() => "{}".to_owned(),
            Self::Object(members) => {
                let members = members.iter().map(|(key, member)| format!("{}: {}", quoted(key), member.on_one_line()));
                format!("{{ {} }}", members.collect::<Vec<_>>().join(", "))
            }
        }
    }

    /// Uses one line if it fits after `column`, and else several, of which the last starts with `indent`.
    pub fn laid_out(&self, column: usize, indent: &str, step: &str) -> String {
        let line = self.on_one_line();
        if column + line.chars().count() < WIDTH { line } else { self.on_lines(indent, step) }
    }

    pub fn on_lines(&self, indent: &str, step: &str) -> String {
        let inner = format!("{indent}{step}");
        let part = |label: String, part: &Self| {
            format!("{inner}{label}{}", part.laid_out(inner.len() + label.len(), &inner, step))
        };
        let (opening, parts, closing): (_, Vec<_>, _) = match self {
            Self::Scalar(text) => return text.clone(),
            Self::Array(items) if items.is_empty() => return self.on_one_line(),
            Self::Object(members) if members.is_empty() => return self.on_one_line(),
            Self::Array(items) if items.iter().all(Self::is_small) => ('[', filled_lines(items, &inner), ']'),
            Self::Array(items) => ('[', items.iter().map(|item| part(String::new(), item)).collect(), ']'),
            Self::Object(members) => {
                ('{', members.iter().map(|(key, member)| part(format!("{}: ", quoted(key)), member)).collect(), '}')
            }
        };
        format!("{opening}\n{}\n{indent}{closing}", parts.join(",\n"))
    }

    /// Longer strings are often the rows of a grid or a text, and read best one under another.
    fn is_small(&self) -> bool {
        matches!(self, Self::Scalar(text) if !text.starts_with('"') || text.chars().count() <= LONGEST_SMALL_STRING)
    }
}

/// Puts the texts of `cases` last in a table, and leaves every other character as it is.
pub fn with_cases(table: &str, cases: &[String]) -> Result<String> {
    let root = value::parse(table)?;
    let lines = Vec::from_iter(cases.iter().map(|case| format!("\n    {case}"))).join(",");
    let after = |node: &Node| node.span.end..node.span.end;
    let (span, new) = match root.get("cases").map(|cases| (cases, cases.items().last())) {
        Some((_, Some(last))) => (after(last), format!(",{lines}")),
        Some((cases, None)) => (cases.span.clone(), format!("[{lines}\n  ]")),
        None => {
            let last = root.members().last().context("the table is empty")?;
            (after(&last.node), format!(",\n  \"cases\": [{lines}\n  ]"))
        }
    };
    Ok([&table[..span.start], &files::with_line_ends_of(table, &new), &table[span.end..]].concat())
}

/// Puts as many items on each line as fit, with room for the comma after them.
fn filled_lines(items: &[Draft], indent: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items.iter().map(Draft::on_one_line) {
        match lines.last_mut() {
            Some(line) if line.chars().count() + ", ".len() + item.chars().count() < WIDTH => {
                *line += &format!(", {item}");
            }
            _ => lines.push(format!("{indent}{item}")),
        }
    }
    lines
}
