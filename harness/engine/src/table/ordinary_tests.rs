//! Reads and checks the tables whose cases are the ordinary tests of a file.

use std::fs;

use super::fields::Reader;
use super::settings::Settings;
use super::{Case, Expectation, Kind, Source, TEST_PASSES, Table, TableError};
use crate::conventions::{Conventions, Words};
use crate::declarations::{Declarations, REPAIRED};
use crate::home::Home;
use crate::value::{self, Node, Value};
use crate::{paths, words};

const TEST_FORM: &str = r#"{"id": "NAME OF THE TEST"}"#;
pub const TEST_KEYS: &[&str] = &["id", "why", "hint", "fails", "points", "timeout_ms", "memory_mb"];
/// A test decides for itself what is right.
const NOT_FOR_TESTS: &[&str] = &["by", "check", "tolerance", "unordered", "extends"];

/// The tests that a file has.
pub struct Listing {
    pub tests: Vec<String>,
    /// The tests that are switched off. Only an adopted exercise can have cases for them.
    pub ignored: Vec<String>,
}

fn could_be_of_tests(path: &str, conventions: &Conventions) -> bool {
    path.starts_with(&format!("{}/", conventions.tests.folder))
        && path.ends_with(conventions.extension)
        && path != conventions.declarations
}

impl Reader<'_> {
    pub(crate) fn check_file_of_tests(&mut self, root: &Node, node: &Node, path: &str) {
        let is_plain = |part: &str| !["", ".", ".."].contains(&part) && !part.contains(['\\', ':']);
        let conventions = self.conventions;
        let is_a_root = (conventions.tests.is_a_root)(path);
        if let Some(hidden) = root.get("hidden").filter(|it| is_a_root && it.scalar() == Some(&Value::Bool(true))) {
            let remedy = format!("move them to a file of their own, in {}/", conventions.tests.folder);
            self.note(&hidden.span, format!("students get the tests in {path}, so they cannot be hidden"), remedy);
        }
        if !(is_a_root || could_be_of_tests(path, conventions)) || !path.split('/').all(is_plain) {
            let example = format!("{}/api{}", conventions.tests.folder, conventions.extension);
            let remedy = format!(r#"give its path from the exercise's folder, as in "{example}""#);
            self.note(&node.span, "this is no file of ordinary tests".to_owned(), remedy);
        }
        for member in root.members().iter().filter(|member| NOT_FOR_TESTS.contains(&&*member.key)) {
            self.note(&member.key_span, format!("a table of tests cannot have `{}`", member.key), "remove it");
        }
    }

    pub(crate) fn test(&mut self, node: &Node, defaults: &Settings) -> Option<Case> {
        self.keys_are(node, "a test's case", TEST_FORM, TEST_KEYS)?;
        let why = self.optional_text(node, "why");
        let settings = self.settings(node, defaults);
        let name = self.required(node, "id", TEST_FORM)?;
        let id = self.text(name, "`id`")?;
        Some(Case {
            input: id.as_str().into(),
            id,
            expectation: Some(Expectation::Returns(TEST_PASSES.into())),
            why,
            id_span: name.span.clone(),
            input_span: name.span.clone(),
            ..settings.into_case(Kind::Test)
        })
    }
}

impl Table {
    /// Makes an error that points at the table's `tests`.
    pub(crate) fn about_its_file(&self, problem: String, remedy: impl Into<String>) -> TableError {
        let span = value::parse(&self.source.text).ok().and_then(|root| Some(root.get("tests")?.span.clone()));
        TableError::at(&self.source, &span.unwrap_or_default(), problem, remedy)
    }

    /// Every test must have a case, and every case a test.
    pub(crate) fn check_against(&self, listing: &Listing, home: &Home, errors: &mut Vec<TableError>) {
        let Words { test_marker, ignore_marker, .. } = home.conventions.words;
        let file = &self.function;
        let known = listing.tests.iter().map(String::as_str).collect::<Vec<_>>();
        let can_run =
            |id: &String| listing.tests.contains(id) || home.conventions.is_adopted() && listing.ignored.contains(id);
        for case in self.cases.iter().filter(|case| !can_run(&case.id)) {
            let (problem, remedy) = if listing.ignored.contains(&case.id) {
                (format!("{file} ignores `{}`", case.id), format!("remove this case, or the {ignore_marker}"))
            } else {
                let remedy = format!("delete this case, or mend its id: {}", words::suggest(&case.id, &known));
                (format!("{file} has no test `{}`", case.id), remedy)
            };
            errors.push(TableError::at(&self.source, &case.id_span, problem, remedy));
        }
        let unlisted = self.unlisted(listing);
        if known.is_empty() && !self.cases.iter().any(|case| can_run(&case.id)) {
            errors.push(self.about_its_file(
                format!("{file} has no test to run"),
                format!("add a {test_marker} that is not ignored"),
            ));
        } else if !unlisted.is_empty() {
            let problem = format!("{file} has tests that this table lacks: {}", unlisted.join(", "));
            let remedy = format!("add a case {TEST_FORM} for each; `{}` does that", home.command("pin"));
            errors.push(TableError { about_pins: true, ..self.about_its_file(problem, remedy) });
        }
    }

    pub fn unlisted(&self, listing: &Listing) -> Vec<String> {
        listing.tests.iter().filter(|name| self.cases.iter().all(|case| case.id != **name)).cloned().collect()
    }
}

pub(super) fn check_files(
    tables: &[Table],
    home: &Home,
    declarations: Option<&Declarations>,
    errors: &mut Vec<TableError>,
) {
    let of_tests: Vec<_> = tables.iter().filter(|table| table.kind == Kind::Test).collect();
    let shares_a_library =
        declarations.is_some_and(|declarations| declarations.flawed().any(|name| !declarations.is_apart(name)));
    let through_repaired = format!("reach the code through it, as in `{}`", home.conventions.words.import_of_repaired);
    for (position, table) in of_tests.iter().enumerate() {
        let file = &table.function;
        let earlier = of_tests[..position].iter().find(|other| other.function == *file);
        let (problem, remedy) = match (earlier.map(|it| &*it.source), fs::read_to_string(home.dir.join(file))) {
            (Some(Source { path, .. }), _) => (
                format!("{path} names {file} too"),
                "keep one table for each file; hidden tests need a file of their own",
            ),
            // It is the student's own file, and the compiler speaks of what is wrong with it.
            _ if (home.conventions.tests.is_a_root)(file) => continue,
            (_, Err(error)) => (format!("cannot read {file}: {error}"), "name a file of this exercise, saved as UTF-8"),
            (_, Ok(text)) if (home.conventions.tests.starts_the_program)(&text) => (
                format!("{file} starts the exercise's program, which a graded test cannot"),
                "write its tests as the cases of a `program` table",
            ),
            (_, Ok(text)) if shares_a_library && !text.contains(REPAIRED) && home.handed_out().is_none() => (
                format!("{file} does not name `{REPAIRED}`, so every implementation would be tested as that one"),
                &*through_repaired,
            ),
            _ => continue,
        };
        errors.push(table.about_its_file(problem, remedy));
    }
}

/// Gives a sentence for each file that has tests, and that no table names.
pub fn ungraded_files(tables: &[Table], home: &Home) -> Vec<String> {
    let tests = &home.conventions.tests;
    let ungraded = paths::files_under(&home.dir.join(tests.folder)).into_iter().filter(|path| {
        let name = paths::slash_path(&home.dir, path);
        could_be_of_tests(&name, home.conventions)
            && tables.iter().all(|it| it.function != name)
            && fs::read_to_string(path).is_ok_and(|text| (tests.has_tests)(&name, &text))
    });
    let sentence = |path: std::path::PathBuf| {
        let shown = home.relative(&path);
        let name = value::quoted(&paths::slash_path(&home.dir, &path));
        format!(r#"{shown} is ungraded, since no table names it. To grade it, add the table {{"tests": {name}}}"#)
    };
    ungraded.map(sentence).collect()
}
