//! Reads and checks the table that a student fills. It is to cases what `repaired` is to code.

use std::collections::BTreeSet;

use super::Own;
use super::fields::Reader;
use super::read_case::CASE_FORM;
use super::settings::Settings;
use super::{Case, Table, TableError, fixture};
use crate::home::Home;
use crate::value::Node;
use crate::words;

pub const MAX_OWN_BYTES: usize = 1 << 20;
/// The limit on one input's JSON, once its `$file`s are read.
const MAX_INPUT_BYTES: usize = 64 << 10;
const MAX_CASES: u64 = 200;
const USUAL_SHARE: f64 = 0.5;
const USUAL_MAX_CASES: u64 = 20;
/// What a student's case may not have, since limits and rules of comparison stay the author's.
const AUTHORS_KEYS: &[&str] =
    &["check", "fails", "points", "tolerance", "unordered", "exact", "timeout_ms", "memory_mb"];

impl Reader<'_> {
    pub(crate) fn own(&mut self, root: &Node, defaults: &Settings) -> Option<Own> {
        let misplaced = |keys: &'static [&str]| root.members().iter().filter(move |it| keys.contains(&it.key.as_str()));
        let Some(by) = root.get("by") else {
            for member in misplaced(&["share", "max_cases", "example"]) {
                let problem = format!("`{}` belongs to a table that students fill", member.key);
                self.note(&member.key_span, problem, r#"add "by": "student", or remove it"#);
            }
            return None;
        };
        if by.as_str() != Some("student") {
            self.note(&by.span, "`by` can only be \"student\"".to_owned(), "write that, or remove it");
        }
        for member in misplaced(&["hidden", "extends"]) {
            let problem = format!("a table that students fill cannot have `{}`", member.key);
            self.note(&member.key_span, problem, "remove it; the model answer stays out of handouts anyway");
        }
        if let Some(example) = root.get("example") {
            self.object(example, "`example`", CASE_FORM);
        }
        let share = root.get("share").and_then(|node| Some((self.amount(node, "share")?, node)));
        if let Some((_, node)) = share.filter(|(share, _)| *share > 1.0) {
            self.note(&node.span, "`share` is more than the whole mark".to_owned(), "give a number from 0 to 1");
        }
        let max_cases = root.get("max_cases").and_then(|node| self.limit(node, "max_cases", MAX_CASES));
        let checks = defaults.checks.clone();
        let rules = defaults.rules(self.kind);
        let limits = defaults.limits;
        Some(Own {
            share: share.map_or(USUAL_SHARE, |(share, _)| share),
            max_cases: max_cases.unwrap_or(USUAL_MAX_CASES) as usize,
            left_out: Vec::new(),
            template: Case { kind: self.kind, checks, rules, limits, ..Case::default() },
        })
    }

    /// In a handout, makes `cases` those that grading will take. In a course they are the model answer, which must fit.
    pub(crate) fn apply_student_limits(&mut self, own: &mut Own, node: &Node, cases: &mut Vec<Case>) {
        for case in cases.iter() {
            self.case = Some(case.id.clone());
            self.limit_size(case);
        }
        self.case = None;
        if self.is_handout {
            own.left_out = cases.drain(cases.len().min(own.max_cases)..).map(|case| case.id).collect();
            for member in node.items().iter().flat_map(Node::members).filter(|it| AUTHORS_KEYS.contains(&&*it.key)) {
                let problem = format!("grading takes no `{}` from your cases", member.key);
                self.note(&member.key_span, problem, "remove it; every case is judged by the table's own rules");
            }
        } else if let Some(extra) = node.items().get(own.max_cases) {
            let problem = format!(
                "the model answer has more than the {} that students may",
                words::counted(own.max_cases, "case")
            );
            self.note(&(extra.span.start..extra.span.start + 1), problem, "remove some, or raise `max_cases`");
        }
    }

    pub(crate) fn limit_size(&mut self, case: &Case) {
        if case.input.to_string().len() > MAX_INPUT_BYTES {
            let problem = format!("this input is larger than the limit of {} KiB", MAX_INPUT_BYTES >> 10);
            self.note(&case.input_span, problem, "find a smaller one that shows the same");
        }
    }
}

pub(super) fn public_fixtures(tables: &[Table]) -> BTreeSet<String> {
    tables.iter().filter(|table| !table.hidden).flat_map(|table| table.fixtures.clone()).collect()
}

pub(super) fn check_tables(tables: &[Table], home: &Home, all_read: bool, errors: &mut Vec<TableError>) {
    let own: Vec<_> = tables.iter().filter(|table| table.own.is_some()).collect();
    if let [first, second, ..] = own[..] {
        let problem = format!("{} and {} are both by the student", first.source.path, second.source.path);
        errors.push(TableError::general(problem, "keep one; an exercise has room for one such table"));
    }
    let Some(path) = home.own_table().filter(|_| all_read) else { return };
    let Some(table) = own.iter().find(|table| table.source.path == *path) else {
        let remedy = format!("`{}` puts it back, but starts your `repaired` over too", home.command("reset"));
        let problem = format!("{path}, which is for your own cases, is gone or has lost `by`");
        errors.push(TableError::general(problem, remedy));
        return;
    };
    for name in table.fixtures.difference(&public_fixtures(tables)) {
        errors.push(TableError::general(fixture::not_handed_out(name), fixture::USE_THE_VALUE));
    }
    if table.source.text.len() > MAX_OWN_BYTES {
        let problem = format!("{path} is larger than the limit of {} MiB", MAX_OWN_BYTES >> 20);
        errors.push(TableError::general(problem, "use smaller inputs"));
    }
}
