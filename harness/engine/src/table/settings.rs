//! Reads the keys that a table and a case share.

use std::time::Duration;

use super::fields::Reader;
use super::{Case, Expectation, Limits, Pin};
use crate::value::{Kind, Member, Node, Pointer, Rules, Span, Tolerance, Value};

const MAX_TIMEOUT_MS: u64 = 3_600_000;
const MAX_MEMORY_MB: u64 = 1 << 20;
/// This limit keeps every total finite.
const MAX_POINTS: f64 = 1e6;
const PIN_FORMS: &str = r#"a pin is {"returns": VALUE}, {"error": "TEXT"}, {"panics": "TEXT"}, {"compile_error": "E0382"}, "timeout" or "crash""#;

#[derive(Clone, Default)]
pub(super) struct Settings {
    pub hint: Option<String>,
    pub checks: Vec<String>,
    pub pins: Vec<(String, Pin, Span)>,
    pub points: f64,
    pub tolerance: Tolerance,
    pub unordered: Vec<(Pointer, Span)>,
    pub limits: Limits,
    pub(crate) is_exact: bool,
}

impl Settings {
    pub(crate) fn rules(&self, kind: super::Kind) -> Rules {
        Rules {
            tolerance: self.tolerance,
            unordered: self.unordered.iter().map(|(pointer, _)| pointer.clone()).collect(),
            is_for_a_program: kind == super::Kind::Program,
            is_exact: self.is_exact,
        }
    }

    /// Makes a case with these settings, and nothing else yet.
    pub(crate) fn into_case(self, kind: super::Kind) -> Case {
        let rules = self.rules(kind);
        let Self { hint, checks, pins, points, limits, .. } = self;
        let pins = pins.into_iter().map(|(name, pin, _)| (name, pin)).collect();
        Case { kind, hint, checks, pins, points, rules, limits, ..Case::default() }
    }
}

impl Reader<'_> {
    /// Gives `defaults`, with what the object `parent` sets.
    pub(crate) fn settings(&mut self, parent: &Node, defaults: &Settings) -> Settings {
        let mut settings = defaults.clone();
        self.read_exactness(parent, defaults);
        settings.is_exact = self.is_exact;
        for member in parent.members() {
            let key = member.key.as_str();
            let node = &member.node;
            match key {
                "check" => {
                    if let Some(name) = self.text(node, "`check`") {
                        self.check_declared(&name, &node.span, "check", |declarations| {
                            declarations.checks.iter().map(String::as_str).collect()
                        });
                        settings.checks.retain(|other| *other != name);
                        settings.checks.push(name);
                    }
                }
                "exact" => self.check_exactness(parent, member),
                "hint" => settings.hint = self.text(node, "`hint`"),
                "fails" => self.pins(node, &mut settings.pins),
                "points" => settings.points = self.points(node).unwrap_or(0.0),
                "tolerance" => settings.tolerance = self.tolerance(node).unwrap_or_default(),
                "unordered" => settings.unordered = self.pointers(node).unwrap_or_default(),
                "timeout_ms" => {
                    settings.limits.timeout = Duration::from_millis(self.limit(node, key, MAX_TIMEOUT_MS).unwrap_or(1));
                }
                "memory_mb" => settings.limits.memory_mb = self.limit(node, key, MAX_MEMORY_MB).unwrap_or(1),
                _ => {}
            }
        }
        settings
    }

    /// This comes before any value of `node` is read, since it decides what they mean.
    pub(crate) fn read_exactness(&mut self, node: &Node, defaults: &Settings) {
        let stated = node.get("exact").filter(|_| self.kind == super::Kind::Program);
        self.is_exact = match stated.and_then(Node::scalar) {
            Some(Value::Bool(is_exact)) => *is_exact,
            _ => defaults.is_exact,
        };
    }

    fn check_exactness(&mut self, parent: &Node, member: &Member) {
        if self.flag(parent, "exact").is_some() && self.kind != super::Kind::Program {
            self.note(&member.key_span, "only a program's bytes can be `exact`".to_owned(), "remove it");
        }
    }

    fn points(&mut self, node: &Node) -> Option<f64> {
        let points = self.amount(node, "points")?;
        if points > MAX_POINTS {
            self.note(&node.span, "`points` is too large".to_owned(), format!("give a number from 0 to {MAX_POINTS}"));
        }
        Some(points)
    }

    fn pins(&mut self, node: &Node, pins: &mut Vec<(String, Pin, Span)>) {
        if node.is_null() {
            pins.clear();
            return;
        }
        for member in self.object(node, "`fails`", r#"{"candidate": {"returns": VALUE}}"#).unwrap_or_default() {
            pins.retain(|(name, ..)| *name != member.key);
            if self.check_flawed_name(member, "fails")
                && !member.node.is_null()
                && let Some(pin) = self.pin(&member.node)
            {
                pins.push((member.key.clone(), pin, member.node.span.clone()));
            }
        }
    }

    fn pin(&mut self, node: &Node) -> Option<Pin> {
        let expectation = match (node.as_str(), node.members()) {
            (Some("timeout"), _) => return Some(Pin::Timeout),
            (Some("crash"), _) => return Some(Pin::Crash),
            (_, [only]) if only.key == "returns" => Expectation::Returns(self.returned(&only.node)?),
            (_, [only]) if only.key == "error" => Expectation::Error(self.pattern(&only.node, "error")?),
            (_, [only]) if only.key == "panics" => Expectation::Panics(self.pattern(&only.node, "panics")?),
            (_, [only])
                if only.key == "compile_error" && only.node.as_str().is_some_and(|it| it.len() >= "E0382".len()) =>
            {
                return only.node.as_str().map(|cause| Pin::CompileError(cause.to_owned()));
            }
            _ => {
                self.note(&node.span, "this is not a pin".to_owned(), PIN_FORMS);
                return None;
            }
        };
        Some(Pin::Finishes(expectation))
    }

    fn tolerance(&mut self, node: &Node) -> Option<Tolerance> {
        let example = r#"{"absolute": 0.001}, {"relative": 1e-9} or both"#;
        self.keys_are(node, "`tolerance`", example, &["absolute", "relative"])?;
        if node.members().is_empty() {
            self.note(&node.span, "`tolerance` sets no bound".to_owned(), format!("write it as {example}"));
        }
        let mut bound = |key| node.get(key).and_then(|bound| self.amount(bound, key)).unwrap_or(0.0);
        Some(Tolerance { absolute: bound("absolute"), relative: bound("relative") })
    }

    fn pointers(&mut self, node: &Node) -> Option<Vec<(Pointer, Span)>> {
        let forms = r#"write [""] for the whole value, or pointers such as ["/rows", "/groups/*/members"]"#;
        let Kind::Array(items) = &node.kind else {
            return self.wrong_type(node, "`unordered`", "an array of JSON pointers", forms);
        };
        let mut pointers = Vec::new();
        for item in items {
            match item.as_str().and_then(Pointer::parse) {
                Some(pointer) => pointers.push((pointer, item.span.clone())),
                None => {
                    self.note(&item.span, "this is not a JSON pointer".to_owned(), forms);
                }
            }
        }
        Some(pointers)
    }
}
