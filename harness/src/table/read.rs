//! One file to one table.

use std::path::Path;

use super::fields::{MAX_EXPANDED_BYTES, Reader};
use super::fixture::Fixtures;
use super::settings::Settings;
use super::{Case, Expectation, MAX_FILE_BYTES, Source, Table, TableError};
use crate::home::Home;
use crate::shape::Shape;
use crate::value::{self, Kind, Node, Pointer, Rules, Span, Value};
use crate::{text, words};

pub const TABLE_KEYS: &[&str] = &[
    "$schema",
    "description",
    "function",
    "program",
    "tests",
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
    "timeout_ms",
    "memory_mb",
];
pub const CASE_KEYS: &[&str] = &[
    "id",
    "input",
    "expected",
    "error",
    "panics",
    "why",
    "hint",
    "check",
    "fails",
    "points",
    "tolerance",
    "unordered",
    "timeout_ms",
    "memory_mb",
];
const TABLE_FORM: &str = r#"{"function": "NAME", "cases": [...]}"#;
pub(super) const CASE_FORM: &str = r#"{"id": "NAME", "input": VALUE, "expected": VALUE}"#;

pub(super) fn table(
    name: &str,
    path: &Path,
    home: &Home,
    shape: Option<&Shape>,
    fixtures: &mut Fixtures,
    errors: &mut Vec<TableError>,
) -> Option<Table> {
    let shown = home.relative(path);
    let text = text::read(path, MAX_FILE_BYTES).map_err(|error| {
        let remedy = format!("a table is a UTF-8 or UTF-16 file of at most {} MiB", MAX_FILE_BYTES >> 20);
        errors.push(TableError::general(format!("cannot read {shown}: {error}"), remedy));
    });
    let source = Source::new(shown, text.ok()?);
    let root = value::parse(&source.text).map_err(|error| errors.push(TableError::syntax(&source, error))).ok()?;
    let mut reader = Reader::new(&source, home, shape, fixtures, errors);
    reader.table(name, path, &root)
}

impl Reader<'_> {
    fn table(&mut self, name: &str, path: &Path, root: &Node) -> Option<Table> {
        self.keys_are(root, "a table", TABLE_FORM, TABLE_KEYS)?;
        self.optional_text(root, "$schema");
        self.optional_text(root, "description");
        let function = self.callee(root);
        let extends = root.get("extends").and_then(|node| Some((self.text(node, "`extends`")?, node.span.clone())));
        let [hidden, all_or_nothing] = ["hidden", "all_or_nothing"].map(|key| {
            root.get(key).and_then(|node| match node.scalar() {
                Some(Value::Bool(flag)) => Some(*flag),
                _ => self.wrong(node, &format!("`{key}`"), "true or false", "write it without quotes"),
            })
        });
        let mistakes = root.get("mistakes").map(|node| self.sentences(node)).unwrap_or_default();
        let defaults = self.settings(root, &Settings::default());
        let written = ["fails", "unordered"].iter().filter_map(|key| root.get(key)).map(|node| node.span.len());
        let inherited_bytes = written.sum::<usize>() + self.expanded_bytes;
        let mut own = self.own(root, &defaults);
        // `pin` lists the tests of a file.
        let is_of_tests = self.kind == super::Kind::Test;
        let cases = if is_of_tests { root.get("cases") } else { self.required(root, "cases", TABLE_FORM) };
        let cases = cases.and_then(|node| self.cases(node, &defaults, inherited_bytes, own.is_some() || is_of_tests));
        let mut cases = cases.unwrap_or_default();
        if let Some((own, node)) = own.as_mut().zip(root.get("cases")) {
            self.keep_to_the_rules(own, node, &mut cases);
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

    /// The function, the program or the file of tests. It sets the reader's kind.
    fn callee(&mut self, root: &Node) -> Option<String> {
        let mut stated = super::Kind::ALL.into_iter().filter_map(|kind| Some((kind, root.get(kind.key())?)));
        let (kind, node) = stated.next().or_else(|| Some((self.kind, self.required(root, "function", TABLE_FORM)?)))?;
        for (other, node) in stated {
            let problem = format!("this table has both `{}` and `{}`", kind.key(), other.key());
            self.note(&node.span, problem, "keep one, and give the other a table of its own");
        }
        self.kind = kind;
        let name = self.text(node, &format!("`{}`", kind.key()))?;
        let is_program = self.shape.is_some_and(|shape| shape.programs.contains(&name));
        match kind {
            super::Kind::Test => self.check_file_of_tests(root, node, &name),
            super::Kind::Function if is_program => {
                self.note(&node.span, format!("`{name}` is a program"), "name it with the key `program`");
            }
            super::Kind::Function => {
                self.declared(&name, &node.span, "function", |it| it.functions.iter().map(String::as_str).collect())
            }
            super::Kind::Program => {
                self.declared(&name, &node.span, "program", |it| it.programs.iter().map(String::as_str).collect())
            }
        }
        Some(name)
    }

    pub fn required<'n>(&mut self, parent: &'n Node, key: &str, form: &str) -> Option<&'n Node> {
        let node = parent.get(key);
        // A misspelt key is reported as that, and once.
        let known = |other: &str| TABLE_KEYS.contains(&other) || CASE_KEYS.contains(&other);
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
        let sentences = members.iter().filter_map(|member| {
            self.names_flawed(member, "mistakes");
            Some((member.key.clone(), self.text(&member.node, "a sentence in `mistakes`")?))
        });
        sentences.collect()
    }

    fn cases(
        &mut self,
        node: &Node,
        defaults: &Settings,
        inherited_bytes: usize,
        may_be_empty: bool,
    ) -> Option<Vec<Case>> {
        let Kind::Array(items) = &node.kind else {
            return self.wrong(node, "`cases`", "an array", &format!("write it as [{CASE_FORM}]"));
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

    fn case(&mut self, node: &Node, defaults: &Settings) -> Option<Case> {
        self.case = node.get("id").and_then(Node::as_str).map(str::to_owned);
        if self.kind == super::Kind::Test {
            return self.test(node, defaults);
        }
        let all_keys_known = self.keys_are(node, "a case", CASE_FORM, CASE_KEYS)?;
        let id = self.required(node, "id", CASE_FORM).and_then(|id| Some((self.id(id)?, id.span.clone())));
        let input =
            self.required(node, "input", CASE_FORM).and_then(|input| Some((self.value(input)?, input.span.clone())));
        let why = self.optional_text(node, "why");
        let settings = self.settings(node, defaults);
        let rules = Rules {
            tolerance: settings.tolerance,
            unordered: settings.unordered.iter().map(|(pointer, _)| pointer.clone()).collect(),
        };
        let stated = ["expected", "error", "panics"].iter().any(|key| node.get(key).is_some());
        if !stated && settings.checks.is_empty() && node.get("check").is_none() && all_keys_known {
            let span = node.get("id").map_or(&node.span, |id| &id.span);
            self.note(
                span,
                "this case has nothing to check".to_owned(),
                "add `expected`, `error`, `panics` or `check`",
            );
        }
        let expectation = self.expectation(node);
        if let Some(expectation) = &expectation {
            self.check_against(node, expectation, &settings, &rules);
        }
        let ((id, id_span), (input, input_span)) = (id?, input?);
        let (kind, Settings { hint, checks, pins, points, limits, .. }) = (self.kind, settings);
        let pins = pins.into_iter().map(|(name, pin, _)| (name, pin)).collect();
        Some(Case { kind, id, input, expectation, checks, pins, why, hint, points, rules, limits, id_span, input_span })
    }

    fn id(&mut self, node: &Node) -> Option<String> {
        let id = self.text(node, "`id`")?;
        if id.is_empty() || id.trim() != id || id.contains("::") || id.contains(char::is_control) {
            let remedy = "give a name without `::`, control characters or spaces at its ends";
            self.note(&node.span, "this id cannot be part of a test's name".to_owned(), remedy);
        }
        Some(id)
    }

    pub fn expectation(&mut self, case: &Node) -> Option<Expectation> {
        let mut stated = case.members().iter().filter(|member| matches!(&*member.key, "expected" | "error" | "panics"));
        let first = stated.next()?;
        for other in stated.filter(|other| other.key != first.key) {
            let problem = format!("this case has both `{}` and `{}`", first.key, other.key);
            self.note(&other.key_span, problem, "a call has one outcome: keep one of them");
        }
        match first.key.as_str() {
            "expected" => self.returned(&first.node).map(Expectation::Returns),
            "error" if self.kind == super::Kind::Program => {
                let remedy = r#"an `Err` from `main` is "expected": {"exit": 1}"#;
                self.note(&first.key_span, "a program gives no `error`".to_owned(), remedy);
                None
            }
            "error" => self.pattern(&first.node, "error").map(Expectation::Error),
            _ => self.pattern(&first.node, "panics").map(Expectation::Panics),
        }
    }

    /// Notes settings that contradict the case's expectation.
    fn check_against(&mut self, case: &Node, expectation: &Expectation, settings: &Settings, rules: &Rules) {
        for (name, _, span) in settings.pins.iter().filter(|(_, pin, _)| pin.fulfils(expectation, rules)) {
            let remedy = if case.span.contains(&span.start) {
                "a pin is a wrong outcome: correct it, or remove it".to_owned()
            } else {
                format!(r#"lift the table's pin in that case, with "fails": {{"{name}": null}}"#)
            };
            self.note(span, format!("the pin for `{name}` is just what the case expects"), remedy).about_pins = true;
        }
        match (expectation.returned(), case.get("check")) {
            (Some(expected), _) if case.get("unordered").is_some() => {
                self.check_pointers(&settings.unordered, &[expected], "the expected value");
            }
            (None, Some(check)) => {
                let problem = "this check would never run, since the case expects no return".to_owned();
                self.note(&check.span, problem, "remove it");
            }
            _ => {}
        }
    }

    fn check_pointers(&mut self, pointers: &[(Pointer, Span)], expected: &[&Value], place: &str) {
        let all: Vec<_> = pointers.iter().map(|(pointer, _)| pointer.clone()).collect();
        for (pointer, span) in pointers {
            if !expected.is_empty() && !expected.iter().any(|value| pointer.reaches_array(value, &all)) {
                let remedy = r#"point at an array: "" is the whole value, and `*` every element or member; in an unordered array, only `*` names elements"#;
                self.note(span, format!("this pointer leads to no array in {place}"), remedy);
            }
        }
    }
}
