//! Describes what can be wrong with a table, with its place and its remedy.

use std::sync::Arc;

use super::{Case, Kind, Source, Table};
use crate::conventions::Conventions;
use crate::value::{self, Misfit, Span};

/// Something wrong with an exercise's tables or declarations.
#[derive(Clone, Debug)]
pub struct TableError {
    pub place: Option<(Arc<Source>, Span)>,
    pub case: Option<String>,
    pub problem: String,
    pub remedy: String,
    /// Whether rewriting the pins would mend it.
    pub about_pins: bool,
}

impl TableError {
    pub(super) fn general(problem: String, remedy: impl Into<String>) -> Self {
        Self { place: None, case: None, problem, remedy: remedy.into(), about_pins: false }
    }

    pub(super) fn at(source: &Arc<Source>, span: &Span, problem: String, remedy: impl Into<String>) -> Self {
        Self { place: Some((source.clone(), span.clone())), ..Self::general(problem, remedy) }
    }

    pub fn outside(table: &Table, case: &Case, conventions: &Conventions) -> Self {
        let to_widen =
            format!("change the input, or widen both the contract and the `assume` in {}", conventions.checks);
        let (problem, remedy) = match table.own {
            Some(_) => (
                "the contract does not cover this input".to_owned(),
                "choose another input; the README says what is outside the contract",
            ),
            None => {
                (format!("`assume {}` says that the contract does not cover this input", table.function), &*to_widen)
            }
        };
        Self { case: Some(case.id.clone()), ..Self::at(&table.source, &case.input_span, problem, remedy) }
    }

    /// Points at the part of the case's input that does not fit `target`.
    pub fn misfit(table: &Table, case: &Case, target: &str, misfit: &Misfit, conventions: &Conventions) -> Self {
        let mut span = case.input_span.clone();
        if let Ok(input) = value::parse(&table.source.text[span.clone()]) {
            let mut node = &input;
            for segment in &misfit.path {
                let item = || node.items().get(segment.parse::<usize>().ok()?);
                let Some(inner) = node.get(segment).or_else(item) else { break };
                node = inner;
            }
            span = span.start + node.span.start..span.start + node.span.end;
        }
        let problem = match table.kind {
            Kind::Rule => misfit.message.clone(),
            _ => format!("the input does not fit {target}: {misfit:.300}", misfit = misfit.to_string()),
        };
        let remedy = match table.kind {
            Kind::Function if misfit.message.starts_with("invalid type: string") && !misfit.path.is_empty() => {
                "if it is a number or a boolean, write it without quotes"
            }
            Kind::Function => &format!(
                "write it as the type in {} takes it: one parameter as its bare value, \
                 several as an object keyed by their names",
                conventions.declarations
            ),
            Kind::Program => {
                r#"write it as {"args": ["-l"], "stdin": "TEXT", "files": {"NAME": "TEXT"}}, each if needed"#
            }
            Kind::Test => "undo your change to that file",
            Kind::Rule => conventions.words.names_in_rules,
        };
        Self { case: Some(case.id.clone()), ..Self::at(&table.source, &span, problem, remedy) }
    }
}
