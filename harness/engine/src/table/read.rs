//! Reads one file as one table.

use std::path::Path;

use super::fields::{MAX_EXPANDED_BYTES, Reader};
use super::fixture::Fixtures;
use super::read_case::{CASE_FORM, CASE_KEYS};
use super::rules::RULE_KEYS;
use super::settings::Settings;
use super::{Case, Kind, MAX_FILE_BYTES, Source, Table, TableError};
use crate::declarations::Declarations;
use crate::home::Home;
use crate::value::{self, Node, Value};
use crate::{text, words};

pub const TABLE_KEYS: &[&str] = &[
    "$schema",
    "description",
    "function",
    "program",
    "tests",
    "rules",
    "extends",
    "hidden",
    "all_or_nothing",
    "by",
    "share",
    "max_cases",
    "example",
    "mistakes",
    "cases",
    "hint",
    "check",
    "fails",
    "points",
    "tolerance",
    "unordered",
    "exact",
    "timeout_ms",
    "memory_mb",
];
const TABLE_FORM: &str = r#"{"function": "NAME", "cases": [...]}"#;

pub(super) fn table(
    name: &str,
    path: &Path,
    home: &Home,
    declarations: Option<&Declarations>,
    fixtures: &mut Fixtures,
    errors: &mut Vec<TableError>,
) -> Option<Table> {
    let shown = home.relative(path);
    let text = match text::read(path, MAX_FILE_BYTES) {
        Ok(text) => text,
        Err(error) => {
            let remedy = format!("a table is a UTF-8 or UTF-16 file of at most {} MiB", MAX_FILE_BYTES >> 20);
            errors.push(TableError::general(format!("cannot read {shown}: {error}"), remedy));
            return None;
        }
    };
    let source = Source::new(shown, text);
    let root = match value::parse(&source.text) {
        Ok(root) => root,
        Err(error) => {
            errors.push(TableError::syntax(&source, error, home.conventions));
            return None;
        }
    };
    Reader::new(&source, home, declarations, fixtures, errors).table(name, path, &root)
}

impl Reader<'_> {
    fn table(&mut self, name: &str, path: &Path, root: &Node) -> Option<Table> {
        self.keys_are(root, "a table", TABLE_FORM, TABLE_KEYS)?;
        self.optional_text(root, "$schema");
        self.optional_text(root, "description");
        let function = self.callee(root);
        let extends = root.get("extends").and_then(|node| Some((self.text(node, "`extends`")?, node.span.clone())));
        let hidden = self.flag(root, "hidden");
        let all_or_nothing = self.flag(root, "all_or_nothing");
        let mistakes = root.get("mistakes").map(|node| self.sentences(node)).unwrap_or_default();
        let defaults = self.settings(root, &Settings { points: 1.0, ..Settings::default() });
        let written = ["fails", "unordered"].iter().filter_map(|key| root.get(key)).map(|node| node.span.len());
        let inherited_bytes = written.sum::<usize>() + self.expanded_bytes;
        let mut own = self.own(root, &defaults);
        // A table of tests may have no cases yet, since the verb `pin` adds them.
        let is_of_tests = self.kind == Kind::Test;
        let cases = if is_of_tests { root.get("cases") } else { self.required(root, "cases", TABLE_FORM) };
        let cases = cases.and_then(|node| self.cases(node, &defaults, inherited_bytes, own.is_some() || is_of_tests));
        let mut cases = cases.unwrap_or_default();
        if let Some((own, node)) = own.as_mut().zip(root.get("cases")) {
            self.apply_student_limits(own, node, &mut cases);
        }
        let expected: Vec<_> = cases.iter().filter_map(|case| case.expectation.as_ref()?.returned()).collect();
        if own.is_none() || !self.is_handout {
            self.check_pointers(&defaults.unordered, &expected, "any of this table's expected values");
        }
        Some(Table {
            name: name.to_owned(),
            path: path.to_owned(),
            source: self.source.clone(),
            kind: self.kind,
            function: function?,
            parent: None,
            hidden: hidden.unwrap_or(false) || own.is_some(),
            own,
            is_declared_public: hidden == Some(false),
            is_all_or_nothing: all_or_nothing == Some(true),
            mistakes,
            cases,
            fixtures: std::mem::take(&mut self.used_fixtures),
            extends,
        })
    }

    pub(crate) fn flag(&mut self, root: &Node, key: &str) -> Option<bool> {
        let node = root.get(key)?;
        match node.scalar() {
            Some(Value::Bool(flag)) => Some(*flag),
            _ => self.wrong_type(node, &format!("`{key}`"), "true or false", "write it without quotes"),
        }
    }

    /// Reads the name of the function, the program or the file of tests, and sets the reader's kind.
    fn callee(&mut self, root: &Node) -> Option<String> {
        let mut stated = Kind::ALL.into_iter().filter_map(|kind| Some((kind, root.get(kind.key())?)));
        let (kind, node) = match stated.next() {
            Some(first) => first,
            None => (self.kind, self.required(root, "function", TABLE_FORM)?),
        };
        for (other, node) in stated {
            let problem = format!("this table has both `{}` and `{}`", kind.key(), other.key());
            self.note(&node.span, problem, "keep one, and give the other a table of its own");
        }
        self.kind = kind;
        if kind == Kind::Rule {
            return Some(self.table_of_rules(root, node));
        }
        let name = self.text(node, &format!("`{}`", kind.key()))?;
        let is_program = self.declarations.is_some_and(|declarations| declarations.programs.contains(&name));
        match kind {
            Kind::Test => self.check_file_of_tests(root, node, &name),
            Kind::Rule => {}
            Kind::Function if is_program => {
                self.note(&node.span, format!("`{name}` is a program"), "name it with the key `program`");
            }
            Kind::Function => self
                .check_declared(&name, &node.span, "function", |it| it.functions.iter().map(String::as_str).collect()),
            Kind::Program => {
                self.check_declared(&name, &node.span, "program", |it| it.programs.iter().map(String::as_str).collect())
            }
        }
        Some(name)
    }

    pub(crate) fn required<'n>(&mut self, parent: &'n Node, key: &str, form: &str) -> Option<&'n Node> {
        let node = parent.get(key);
        // A misspelt key is reported as that, and once.
        let known =
            |other: &str| TABLE_KEYS.contains(&other) || CASE_KEYS.contains(&other) || RULE_KEYS.contains(&other);
        let misspelt =
            || parent.members().iter().any(|other| !known(&other.key) && words::nearest(&other.key, &[key]).is_some());
        if node.is_none() && !misspelt() {
            let start = parent.span.start;
            self.note(&(start..start + 1), format!("`{key}` is missing"), format!("add it, as in {form}"));
        }
        node
    }

    fn sentences(&mut self, node: &Node) -> Vec<(String, String)> {
        let members = self.object(node, "`mistakes`", r#"{"IMPLEMENTATION": "One sentence."}"#).unwrap_or_default();
        let mut sentences = Vec::new();
        for member in members {
            self.check_flawed_name(member, "mistakes");
            if let Some(sentence) = self.text(&member.node, "a sentence in `mistakes`") {
                sentences.push((member.key.clone(), sentence));
            }
        }
        sentences
    }

    fn cases(
        &mut self,
        node: &Node,
        defaults: &Settings,
        inherited_bytes: usize,
        may_be_empty: bool,
    ) -> Option<Vec<Case>> {
        let value::Kind::Array(items) = &node.kind else {
            return self.wrong_type(node, "`cases`", "an array", &format!("write it as [{CASE_FORM}]"));
        };
        if items.is_empty() && !may_be_empty {
            self.note(&node.span, "the table has no cases".to_owned(), format!("add one, as {CASE_FORM}"));
        }
        // Each case holds a copy, so a small file could otherwise fill the memory.
        if inherited_bytes.saturating_mul(items.len()) > MAX_EXPANDED_BYTES {
            let problem = format!(
                "this table's `fails` and `unordered`, repeated for its {} cases, add up to more than {} MiB",
                items.len(),
                MAX_EXPANDED_BYTES >> 20
            );
            self.note(&node.span, problem, "set them on the cases that need them, or split the table");
            return None;
        }
        let cases = items.iter().filter_map(|item| self.case(item, defaults)).collect();
        self.case = None;
        Some(cases)
    }
}
