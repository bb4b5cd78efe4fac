//! The canonical cases of one property, as a table.

use std::collections::HashSet;

use casebook_engine::value::{Kind, Node, quoted};

use super::canonical::Case;
use crate::languages::Teaching;
use casebook_course::table_text::Draft;

pub(crate) struct Converted {
    pub text: String,
    pub(crate) parameters: Vec<String>,
    /// The author has to know these to bind or finish it.
    pub notes: Vec<&'static str>,
}

/// Gives each name once, in the order in which they first come.
pub(crate) fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    names.filter(|name| seen.insert(*name)).collect()
}

pub(crate) fn table(
    language: &dyn Teaching,
    head: &[(&str, &str)],
    cases: &[&Case],
    source: &str,
    keeps_errors: bool,
) -> Converted {
    let keys = distinct(cases.iter().flat_map(|case| case.input.members()).map(|member| &*member.key));
    let parameters = language.identifiers(&keys);
    let mut ids = HashSet::new();
    let written = cases.iter().map(|case| {
        let argument = |key: &&str| case.input.get(key).map_or_else(Draft::null, |node| Draft::literal(node, source));
        let input = match &keys[..] {
            [lone] => argument(lone),
            _ => Draft::Object(parameters.iter().cloned().zip(keys.iter().map(argument)).collect()),
        };
        let outcome = match case.expected.members() {
            [only] if only.key == "error" => match only.node.as_str().filter(|_| keeps_errors) {
                Some(message) => ("error", Draft::text(message)),
                None => ("error", Draft::text("")),
            },
            _ => ("expected", Draft::literal(case.expected, source)),
        };
        let id = Draft::text(&id(case, &mut ids));
        let why = Draft::text(&case.descriptions.join(": "));
        format!("    {}", Draft::object([("id", id), ("input", input), outcome, ("why", why)]).on_lines("    ", "  "))
    });
    let written = written.collect::<Vec<_>>().join(",\n");
    let head: String = head.iter().map(|(key, text)| format!("  {}: {},\n", quoted(key), quoted(text))).collect();
    let errors = || cases.iter().filter(|case| matches!(case.expected.members(), [only] if only.key == "error"));
    let notes = [
        (
            errors().next().is_some() && !keeps_errors,
            "each case that expects an error takes any error, so code with one error for everything passes; \
             `--keep-errors` requires the messages",
        ),
        (
            keeps_errors && errors().any(|case| case.expected.members()[0].node.as_str().is_none()),
            "an error that the data gives no message for is any error",
        ),
        (
            keeps_errors && errors().next().is_some(),
            "an error has to contain the data's message: state those in the contract",
        ),
        (cases.iter().any(|case| case.input.members().len() < keys.len()), "a parameter that a case omits is null"),
        (
            cases.iter().any(|case| has_fraction(case.expected, source)),
            "expected fractions may be rounded: add a `tolerance`",
        ),
        (
            cases.iter().all(|case| matches!(&case.expected.kind, Kind::Object(members) if members.is_empty())),
            "every case expects {}, which tests nothing: move what the inputs expect into `expected`",
        ),
    ];
    Converted {
        text: format!("{{\n{head}  \"cases\": [\n{written}\n  ]\n}}\n"),
        parameters,
        notes: notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect(),
    }
}

/// Makes an id from the case's own descriptions, so that it stays as other cases come and go.
fn id(case: &Case, taken: &mut HashSet<String>) -> String {
    let text = case.descriptions.join(" ").to_lowercase().replace(['\'', '’'], "");
    let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let plain = if words.is_empty() { "case".to_owned() } else { words.join("-") };
    let mark: String = case.uuid.unwrap_or_default().chars().filter(char::is_ascii_alphanumeric).take(8).collect();
    let marked = if mark.is_empty() { plain.clone() } else { format!("{plain}-{mark}") };
    let mut choices = [plain, marked.clone()].into_iter().chain((2..).map(|number| format!("{marked}-{number}")));
    choices.find(|choice| taken.insert(choice.clone())).unwrap_or_default()
}

fn has_fraction(node: &Node, source: &str) -> bool {
    match &node.kind {
        Kind::Scalar(_) => source[node.span.clone()].parse::<f64>().is_ok_and(|number| number.fract() != 0.0),
        Kind::Array(items) => items.iter().any(|item| has_fraction(item, source)),
        Kind::Object(members) => members.iter().any(|member| has_fraction(&member.node, source)),
    }
}
