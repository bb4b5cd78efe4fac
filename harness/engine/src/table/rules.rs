//! Reads the tables whose cases are rules on how the code is written.

use super::fields::Reader;
use super::settings::Settings;
use super::{Case, Expectation, Kind, TEST_PASSES};
use crate::rule::Rule;
use crate::value::{self, Node, Value};

const RULE_FORM: &str = r#"{"id": "NAME", "forbid": ["PATH"]}"#;

pub const RULE_KEYS: &[&str] =
    &["id", "forbid", "require", "lints", "formatted", "gate", "why", "hint", "fails", "points"];

/// A rule makes no call, and a student has to know it to keep it.
const NOT_FOR_RULES: &[&str] = &["by", "check", "tolerance", "unordered", "extends", "timeout_ms", "memory_mb"];

impl Reader<'_> {
    /// Checks the keys of a table of rules, and gives the name that stands for what its cases call.
    pub(crate) fn table_of_rules(&mut self, root: &Node, node: &Node) -> String {
        if node.scalar() != Some(&Value::Bool(true)) {
            self.note(&node.span, "`rules` can only be true".to_owned(), "write that, or remove it");
        }
        for member in root.members().iter().filter(|member| NOT_FOR_RULES.contains(&&*member.key)) {
            self.note(&member.key_span, format!("a table of rules cannot have `{}`", member.key), "remove it");
        }
        if let Some(hidden) = root.get("hidden").filter(|it| it.scalar() == Some(&Value::Bool(true))) {
            self.note(&hidden.span, "rules are never hidden".to_owned(), "remove it: students have to know a rule");
        }
        Kind::Rule.key().to_owned()
    }

    pub(crate) fn rule(&mut self, node: &Node, defaults: &Settings) -> Option<Case> {
        let errors_before = self.errors.len();
        self.keys_are(node, "a rule", RULE_FORM, RULE_KEYS)?;
        let mut members = Vec::new();
        for key in ["forbid", "require", "lints"] {
            if let Some(names) = node.get(key).and_then(|list| self.names(list, key)) {
                members.push((key, Value::Array(names)));
            }
        }
        if self.flag(node, "formatted") == Some(true) {
            members.push(("formatted", Value::Bool(true)));
        }
        let is_gate = self.flag(node, "gate") == Some(true);
        let why = self.optional_text(node, "why");
        let settings = self.settings(node, defaults);
        let name = self.required(node, "id", RULE_FORM)?;
        if members.is_empty() && self.errors.len() == errors_before {
            let remedy = r#"add `forbid`, `require`, `lints` or "formatted": true"#;
            self.note(&name.span, "this rule asks for nothing".to_owned(), remedy);
        }
        let input = Value::object(members);
        let rule = Rule::read(&input).unwrap_or_default();
        if let Some(both) = rule.forbid.iter().find(|name| rule.require.contains(name)) {
            self.note(&name.span, format!("this rule both forbids and requires `{both}`"), "keep one of the two");
        }
        Some(Case {
            id: self.id(name)?,
            input,
            expectation: Some(Expectation::Returns(TEST_PASSES.into())),
            why,
            is_gate,
            id_span: name.span.clone(),
            input_span: node.span.clone(),
            ..settings.into_case(Kind::Rule)
        })
    }

    fn names(&mut self, list: &Node, key: &str) -> Option<Vec<Value>> {
        let value::Kind::Array(items) = &list.kind else {
            return self.wrong_type(list, &format!("`{key}`"), "an array of names", r#"write it as ["NAME"]"#);
        };
        if items.is_empty() {
            self.note(&list.span, format!("`{key}` is empty"), "name something, or remove it");
        }
        let mut names = Vec::new();
        for item in items {
            let Some(name) = self.text(item, &format!("a name in `{key}`")) else { continue };
            if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "_:.!-".contains(c)) {
                self.note(&item.span, "this is no name".to_owned(), "write a plain path, without brackets or spaces");
            }
            names.push(Value::String(name));
        }
        Some(names)
    }
}
