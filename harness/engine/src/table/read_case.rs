//! Reads one case of a table.

use super::fields::Reader;
use super::settings::Settings;
use super::{Case, Expectation, Kind};
use crate::value::{Node, Pointer, Span, Value};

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
    "exact",
    "timeout_ms",
    "memory_mb",
];
pub(super) const CASE_FORM: &str = r#"{"id": "NAME", "input": VALUE, "expected": VALUE}"#;

impl Reader<'_> {
    pub(crate) fn case(&mut self, node: &Node, defaults: &Settings) -> Option<Case> {
        self.case = node.get("id").and_then(Node::as_str).map(str::to_owned);
        match self.kind {
            Kind::Test => return self.test(node, defaults),
            Kind::Rule => return self.rule(node, defaults),
            Kind::Function | Kind::Program => {}
        }
        self.read_exactness(node, defaults);
        self.has_changed_line_ends = false;
        let all_keys_known = self.keys_are(node, "a case", CASE_FORM, CASE_KEYS)?;
        let id = self.required(node, "id", CASE_FORM).and_then(|id| Some((self.id(id)?, id.span.clone())));
        let input =
            self.required(node, "input", CASE_FORM).and_then(|input| Some((self.value(input)?, input.span.clone())));
        let why = self.optional_text(node, "why");
        let settings = self.settings(node, defaults);
        let stated = ["expected", "error", "panics"].iter().any(|key| node.get(key).is_some());
        if !stated && settings.checks.is_empty() && node.get("check").is_none() && all_keys_known {
            let span = node.get("id").map_or(&node.span, |id| &id.span);
            let remedy = "add `expected`, `error`, `panics` or `check`";
            self.note(span, "this case has nothing to check".to_owned(), remedy);
        }
        let expectation = self.expectation(node);
        if let Some(expectation) = &expectation {
            self.check_against(node, expectation, &settings);
        }
        let (id, id_span) = id?;
        let (input, input_span) = input?;
        let has_changed_line_ends = self.has_changed_line_ends;
        Some(Case {
            id,
            input,
            expectation,
            why,
            has_changed_line_ends,
            id_span,
            input_span,
            ..settings.into_case(self.kind)
        })
    }

    pub(crate) fn id(&mut self, node: &Node) -> Option<String> {
        let id = self.text(node, "`id`")?;
        if id.is_empty() || id.trim() != id || id.contains("::") || id.contains(char::is_control) {
            let remedy = "give a name without `::`, control characters or spaces at its ends";
            self.note(&node.span, "this id cannot be part of a test's name".to_owned(), remedy);
        }
        Some(id)
    }

    pub(crate) fn expectation(&mut self, case: &Node) -> Option<Expectation> {
        let mut stated = case.members().iter().filter(|member| matches!(&*member.key, "expected" | "error" | "panics"));
        let first = stated.next()?;
        for other in stated.filter(|other| other.key != first.key) {
            let problem = format!("this case has both `{}` and `{}`", first.key, other.key);
            self.note(&other.key_span, problem, "a call has one outcome: keep one of them");
        }
        match first.key.as_str() {
            "expected" => self.returned(&first.node).map(Expectation::Returns),
            "error" if self.kind == Kind::Program => {
                let remedy = r#"an `Err` from `main` is "expected": {"exit": 1}"#;
                self.note(&first.key_span, "a program gives no `error`".to_owned(), remedy);
                None
            }
            "error" => self.pattern(&first.node, "error").map(Expectation::Error),
            _ => self.pattern(&first.node, "panics").map(Expectation::Panics),
        }
    }

    /// Notes settings that contradict the case's expectation.
    fn check_against(&mut self, case: &Node, expectation: &Expectation, settings: &Settings) {
        let rules = settings.rules(self.kind);
        for (name, _, span) in settings.pins.iter().filter(|(_, pin, _)| pin.fulfils(expectation, &rules)) {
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

    pub(crate) fn check_pointers(&mut self, pointers: &[(Pointer, Span)], expected: &[&Value], place: &str) {
        let all: Vec<_> = pointers.iter().map(|(pointer, _)| pointer.clone()).collect();
        for (pointer, span) in pointers {
            if !expected.is_empty() && !expected.iter().any(|value| pointer.reaches_array(value, &all)) {
                let remedy = r#"point at an array: "" is the whole value, and `*` every element or member; in an unordered array, only `*` names elements"#;
                self.note(span, format!("this pointer leads to no array in {place}"), remedy);
            }
        }
    }
}
