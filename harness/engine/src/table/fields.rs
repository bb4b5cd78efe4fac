//! Reads the parts of one table file, noting each error and going on.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::fixture::{self, Fixtures, Unavailable};
use super::{Source, TableError, TextPattern};
use crate::conventions::Conventions;
use crate::declarations::{Declarations, REPAIRED};
use crate::home::Home;
use crate::value::{Kind, MAX_DEPTH, Member, Node, Number, Span, Value};
use crate::{bytes, program, words};

/// The most that one table's `$file` references may add up to, and the most that its cases may inherit.
pub(super) const MAX_EXPANDED_BYTES: usize = 64 << 20;

pub(super) struct Reader<'a> {
    pub source: &'a Arc<Source>,
    pub conventions: &'static Conventions,
    pub declarations: Option<&'a Declarations>,
    pub withheld: &'a [String],
    pub is_handout: bool,
    pub fixtures: &'a mut Fixtures,
    pub errors: &'a mut Vec<TableError>,
    /// The kind of the table being read.
    pub kind: super::Kind,
    /// The id of the case being read.
    pub case: Option<String>,
    /// Whether the table being read, or the case, says `"exact": true`.
    pub(crate) is_exact: bool,
    /// Whether a `$file` of the case being read had `\r\n`, which was taken as `\n`.
    pub(crate) has_changed_line_ends: bool,
    pub(crate) used_fixtures: BTreeSet<String>,
    pub(crate) expanded_bytes: usize,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(
        source: &'a Arc<Source>,
        home: &'a Home,
        declarations: Option<&'a Declarations>,
        fixtures: &'a mut Fixtures,
        errors: &'a mut Vec<TableError>,
    ) -> Self {
        let handed_out = home.handed_out();
        Self {
            source,
            conventions: home.conventions,
            declarations,
            withheld: handed_out.map_or(&[], |entry| &entry.withheld),
            is_handout: handed_out.is_some(),
            fixtures,
            errors,
            kind: super::Kind::default(),
            case: None,
            is_exact: false,
            has_changed_line_ends: false,
            used_fixtures: BTreeSet::new(),
            expanded_bytes: 0,
        }
    }

    pub(crate) fn note(&mut self, span: &Span, problem: String, remedy: impl Into<String>) -> &mut TableError {
        let place = self.errors.len();
        self.errors.push(TableError { case: self.case.clone(), ..TableError::at(self.source, span, problem, remedy) });
        &mut self.errors[place]
    }

    pub(crate) fn wrong_type<T>(&mut self, node: &Node, what: &str, wanted: &str, remedy: &str) -> Option<T> {
        self.note(&node.span, format!("{what} must be {wanted}, not {}", node.kind_name()), remedy);
        None
    }

    fn note_repeats(&mut self, node: &Node) {
        for member in node.repeats() {
            self.note(&member.key_span, format!("the key `{}` is repeated", member.key), "keep one of them");
        }
    }

    /// Gives the members of an object whose keys are names of the author's.
    pub(crate) fn object<'n>(&mut self, node: &'n Node, what: &str, example: &str) -> Option<&'n [Member]> {
        let Kind::Object(members) = &node.kind else {
            return self.wrong_type(node, what, "an object", &format!("write it as {example}"));
        };
        self.note_repeats(node);
        Some(members)
    }

    /// Says whether `node` is an object with no key but `known` ones.
    pub(crate) fn keys_are(&mut self, node: &Node, what: &str, example: &str, known: &[&str]) -> Option<bool> {
        let mut all_known = true;
        for member in self.object(node, what, example)? {
            if !known.contains(&member.key.as_str()) {
                all_known = false;
                self.note(
                    &member.key_span,
                    format!("{what} has no key `{}`", member.key),
                    words::suggest(&member.key, known),
                );
            }
        }
        Some(all_known)
    }

    pub(crate) fn text(&mut self, node: &Node, what: &str) -> Option<String> {
        match node.as_str() {
            Some(text) => Some(text.to_owned()),
            None => self.wrong_type(node, what, "a string", "put the text in double quotes"),
        }
    }

    pub(crate) fn optional_text(&mut self, parent: &Node, key: &str) -> Option<String> {
        let node = parent.get(key)?;
        match node.as_str() {
            Some(text) => Some(text.to_owned()),
            None => self.text(node, &format!("`{key}`")),
        }
    }

    fn number(&mut self, node: &Node, key: &str) -> Option<Number> {
        if let Some(Value::Number(number)) = node.scalar() {
            return Some(*number);
        }
        self.wrong_type(node, &format!("`{key}`"), "a number", "write a number, without quotes")
    }

    pub(crate) fn amount(&mut self, node: &Node, key: &str) -> Option<f64> {
        let number = self.number(node, key)?;
        if number.to_f64() < 0.0 {
            self.note(&node.span, format!("`{key}` is negative"), "give 0 or more");
            return None;
        }
        Some(number.to_f64())
    }

    pub(crate) fn limit(&mut self, node: &Node, key: &str, most: u64) -> Option<u64> {
        let number = self.number(node, key)?;
        match number.whole() {
            Some((false, size)) if (1..=u128::from(most)).contains(&size) => Some(size as u64),
            _ => {
                let remedy = format!("give a whole number from 1 to {most}, or leave it out for the default");
                self.note(&node.span, format!("`{key}` cannot be {number}"), remedy);
                None
            }
        }
    }

    pub(crate) fn pattern(&mut self, node: &Node, key: &str) -> Option<TextPattern> {
        match (node.as_str(), node.members()) {
            (Some(part), _) => Some(TextPattern::Containing(part.to_owned())),
            (_, [only]) if only.key == "exactly" => self.text(&only.node, "`exactly`").map(TextPattern::Exactly),
            _ => {
                let remedy = r#"give a part of the message, "" for any message, or {"exactly": "TEXT"}"#;
                self.note(&node.span, format!("`{key}` does not describe a message"), remedy);
                None
            }
        }
    }

    /// Notes a `name` that the exercise does not declare.
    pub(crate) fn check_declared(
        &mut self,
        name: &str,
        span: &Span,
        kind: &str,
        names: fn(&Declarations) -> Vec<&str>,
    ) {
        if let Some(known) = self.declarations.map(names).filter(|known| !known.contains(&name)) {
            self.note(
                span,
                format!("{} declares no {kind} `{name}`", self.conventions.declarations),
                words::suggest(name, &known),
            );
        }
    }

    /// Notes a key that names no flawed implementation. It returns false if the key is `repaired`.
    pub(crate) fn check_flawed_name(&mut self, member: &Member, key: &str) -> bool {
        if member.key == REPAIRED {
            let problem = format!("`{key}` names `{REPAIRED}`, which must meet every case");
            self.note(&member.key_span, problem, "name a flawed implementation, or remove the entry");
            return false;
        }
        if !self.withheld.contains(&member.key) {
            self.check_declared(&member.key, &member.key_span, "implementation", |declarations| {
                declarations.flawed().collect()
            });
        }
        true
    }

    /// Gives the value that `node` stands for, with `$file` and `$literal` resolved.
    pub(crate) fn value(&mut self, node: &Node) -> Option<Value> {
        let value = self.resolve(node, true)?;
        if depth(&value) > MAX_DEPTH {
            self.note(&node.span, format!("this value nests more than {MAX_DEPTH} levels deep"), "flatten it");
            return None;
        }
        Some(value)
    }

    /// Reads the value that a call is to return. A program's is completed with its defaults.
    pub(crate) fn returned(&mut self, node: &Node) -> Option<Value> {
        let value = self.value(node)?;
        if self.kind != super::Kind::Program {
            return Some(value);
        }
        let form = r#"write it as {"stdout": "TEXT", "exit": 0}, with "stderr" and "files" if they matter"#;
        match program::completed(&value, self.is_exact) {
            Ok(output) => Some(output),
            Err(misfit) => {
                self.note(&node.span, format!("a program cannot give this: {misfit}"), form);
                None
            }
        }
    }

    fn resolve(&mut self, node: &Node, expand: bool) -> Option<Value> {
        // Every part is read before any is given up on, so that all errors are noted.
        match &node.kind {
            Kind::Scalar(value) => Some(value.clone()),
            Kind::Array(items) => {
                let items: Vec<_> = items.iter().map(|item| self.resolve(item, expand)).collect();
                items.into_iter().collect::<Option<_>>().map(Value::Array)
            }
            Kind::Object(members) => match members.as_slice() {
                [only] if expand && only.key == "$literal" => self.resolve(&only.node, false),
                [only] if expand && only.key == "$file" => self.file(&only.node),
                [only] if expand && self.is_exact && only.key == "$hex" => self.hex(&only.node),
                _ => {
                    self.note_repeats(node);
                    let members: Vec<_> = members
                        .iter()
                        .map(|member| Some((member.key.clone(), self.resolve(&member.node, expand)?)))
                        .collect();
                    members.into_iter().collect::<Option<_>>().map(Value::Object)
                }
            },
        }
    }

    fn hex(&mut self, node: &Node) -> Option<Value> {
        let read = bytes::from_hex(&self.text(node, "`$hex`")?);
        if read.is_none() {
            self.note(&node.span, "these are no bytes".to_owned(), r#"write two digits for each, as in "00 ff 0d 0a""#);
        }
        Some(Value::String(bytes::spelled(&read?)))
    }

    fn file(&mut self, node: &Node) -> Option<Value> {
        let name = self.text(node, "`$file`")?;
        if self.expanded_bytes > MAX_EXPANDED_BYTES {
            return None;
        }
        match self.fixtures.get(&name, self.is_exact) {
            Ok(fixture) => {
                self.expanded_bytes += fixture.bytes;
                self.has_changed_line_ends |= fixture.has_changed_line_ends;
                if self.expanded_bytes <= MAX_EXPANDED_BYTES {
                    self.used_fixtures.insert(fixture::from_the_root(&name));
                    return Some(fixture.value.clone());
                }
                let problem =
                    format!("this table's `$file` references add up to more than {} MiB", MAX_EXPANDED_BYTES >> 20);
                self.note(&node.span, problem, "use smaller files, or split the table");
            }
            Err(Unavailable::Reference { problem, remedy }) => {
                self.note(&node.span, problem, remedy);
            }
            Err(Unavailable::Content(Some(error))) => self.errors.push(TableError { case: self.case.clone(), ..error }),
            Err(Unavailable::Content(None)) => {}
        }
        None
    }
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(members) => 1 + members.iter().map(|(_, member)| depth(member)).max().unwrap_or(0),
        _ => 0,
    }
}
