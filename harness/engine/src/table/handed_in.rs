//! Reads a student's table as grading takes it: ids, inputs and expectations, from a file that nobody vouches for.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::fields::Reader;
use super::fixture::{self, Fixtures};
use super::own::{MAX_OWN_BYTES, public_fixtures};
use super::read_case::CASE_FORM;
use super::{Case, Own, Source, Table, TableError};
use crate::home::Home;
use crate::text;
use crate::value::{self, Kind, Node};

pub struct HandedIn {
    /// The author's table, with those of the student's cases that can be run.
    pub table: Table,
    pub invalid_cases: Vec<InvalidCase>,
}

/// A case that cannot be run.
pub struct InvalidCase {
    pub id: String,
    pub error: TableError,
}

impl HandedIn {
    /// Reads a student's table from `bytes`. One of the exercise's `tables` must be by the student. An error means that
    /// `bytes` hold no cases to take.
    pub fn read(home: &Home, tables: &[Table], bytes: &[u8]) -> Result<Self, TableError> {
        Self::with_fixtures(home, tables, bytes, public_fixtures(tables))
    }

    /// Reads the model answer in `table`, taken as a student's would be.
    pub fn model(home: &Home, table: &Table) -> Result<Self, TableError> {
        Self::with_fixtures(home, std::slice::from_ref(table), table.source.text.as_bytes(), table.fixtures.clone())
    }

    fn with_fixtures(
        home: &Home,
        tables: &[Table],
        bytes: &[u8],
        readable: BTreeSet<String>,
    ) -> Result<Self, TableError> {
        let (table, own) =
            tables.iter().find_map(|table| Some((table, table.own.as_ref()?))).expect("a student's table");
        let unreadable = |cause: String| {
            TableError::general(format!("cannot read {}: {cause}", table.source.path), "mend it, and hand it in again")
        };
        if bytes.len() > MAX_OWN_BYTES {
            return Err(unreadable(format!("it is larger than the limit of {} MiB", MAX_OWN_BYTES >> 20)));
        }
        let source =
            Source::new(table.source.path.clone(), text::decode(bytes).map_err(|it| unreadable(it.to_string()))?);
        let root = value::parse(&source.text).map_err(|error| TableError::syntax(&source, error, home.conventions))?;
        let mut lists = root.members().iter().filter(|member| member.key == "cases").map(|member| &member.node.kind);
        let (Some(Kind::Array(items)), None) = (lists.next(), lists.next()) else {
            return Err(unreadable("it needs one key `cases`, which holds an array".to_owned()));
        };
        let mut fixtures = Fixtures::new(home);
        fixtures.only = Some(readable);
        let mut errors = Vec::new();
        let mut cases = Vec::new();
        let mut invalid_cases = Vec::new();
        let mut ids = (1..).zip(items).map(|(number, item)| match item.get("id").and_then(Node::as_str) {
            Some(id) if !id.trim().is_empty() => id[..text::boundary_before(id, 80)].to_owned(),
            _ => format!("case {number}"),
        });
        let mut reader = Reader::new(&source, home, None, &mut fixtures, &mut errors);
        for (item, id) in items.iter().take(own.max_cases).zip(&mut ids) {
            let case = reader.handed_in_case(item, &id, &own.template);
            let too_much =
                || TableError::at(&source, &item.span, "its `$file`s are too large".to_owned(), fixture::USE_THE_VALUE);
            match (case, reader.errors.drain(..).next()) {
                (Some(case), None) => cases.push(case),
                (_, error) => invalid_cases.push(InvalidCase { id, error: error.unwrap_or_else(too_much) }),
            }
        }
        let own = Some(Own { left_out: ids.collect(), ..own.clone() });
        Ok(Self { table: Table { source: Arc::clone(&source), cases, own, ..table.clone() }, invalid_cases })
    }
}

impl Reader<'_> {
    /// Reads a case's id, input and expectation, and nothing else. Any error is noted.
    fn handed_in_case(&mut self, node: &Node, id: &str, template: &Case) -> Option<Case> {
        self.kind = template.kind;
        self.is_exact = template.rules.is_exact;
        self.case = Some(id.to_owned());
        self.object(node, "a case", CASE_FORM)?;
        let start = node.span.start..node.span.start + 1;
        let input = node.get("input");
        let expectation = self.expectation(node);
        let is_stated = ["expected", "error", "panics"].iter().any(|key| node.get(key).is_some());
        if input.is_none() || !is_stated && template.checks.is_empty() {
            let problem = format!("this case has no `{}`", if input.is_none() { "input" } else { "expected" });
            self.note(&start, problem, format!("write it as {CASE_FORM}"));
        }
        let id_span = node.get("id").map_or(start, |id| id.span.clone());
        let input_span = input?.span.clone();
        let case = Case {
            id: id.to_owned(),
            input: self.value(input?)?,
            expectation,
            id_span,
            input_span,
            ..template.clone()
        };
        self.limit_size(&case);
        Some(case)
    }
}
