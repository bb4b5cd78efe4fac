//! Turns Exercism's canonical data into tables.

mod canonical;
mod convert;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use casebook_course::files;
use casebook_engine::home::CourseFile;
use casebook_engine::report::errors;
use casebook_engine::table::{MAX_FILE_BYTES, Source, TableError};
use casebook_engine::{text, value};

use crate::languages;

/// The root is this many folders above `exercises/WEEK/NAME/cases/`.
const USUAL_DEPTH: usize = 4;

pub struct Imported {
    pub tables: Vec<ImportedTable>,
    /// This many cases were left out, since later ones replace them.
    pub superseded: usize,
}

pub struct ImportedTable {
    pub path: PathBuf,
    /// The author has to declare the table's function so.
    pub signature: String,
    pub cases: usize,
    pub notes: Vec<&'static str>,
    text: String,
}

/// Writes one table in `out` for each property in `file`. It writes none if a different table is in the way.
pub fn import_tables(file: &Path, out: &Path, keep_errors: bool) -> Result<Imported> {
    let language = languages::usual_in(&files::resolved(out));
    let shown = files::shown(file);
    let text = text::read(file, MAX_FILE_BYTES).with_context(|| format!("cannot read {shown}"))?;
    let source = Source::new(shown, text);
    let root = value::parse(&source.text).and_then(|root| value::Value::parse(&source.text).map(|_| root));
    let root = root.map_err(|error| {
        anyhow!("cannot import it\n{}", errors::one(&TableError::syntax(&source, error, language.conventions())))
    })?;
    let data = canonical::read(&root, &source)?;
    let schema = schema_from(out);
    let credit = format!(
        "From the canonical data for `{}` in exercism/problem-specifications, by Exercism, under the MIT licence.",
        data.exercise
    );
    let properties = convert::distinct(data.cases.iter().map(|case| case.property));
    let mut tables = Vec::new();
    for (property, function) in properties.iter().zip(language.identifiers(&properties)) {
        let cases: Vec<_> = data.cases.iter().filter(|case| case.property == *property).collect();
        let head = [("$schema", &*schema), ("description", &credit), ("function", &function)];
        let table = convert::table(language, &head, &cases, &source.text, keep_errors);
        let path = out.join(format!("{function}.json"));
        let is_free = path.symlink_metadata().is_err() || text::with_lf(&files::read_text(&path)?) == table.text;
        ensure!(is_free, "{} exists already, and differs; nothing was written", files::shown(&path));
        ensure!(table.text.len() <= MAX_FILE_BYTES, "the table for `{function}` would be past the size limit");
        tables.push(ImportedTable {
            path,
            signature: language.signature(&function, &table.parameters),
            cases: cases.len(),
            notes: table.notes,
            text: table.text,
        });
    }
    for table in tables.iter().filter(|table| !table.path.exists()) {
        files::write(&table.path, &table.text)?;
    }
    Ok(Imported { tables, superseded: data.superseded })
}

fn schema_from(out: &Path) -> String {
    let out = files::resolved(out);
    let course = CourseFile::find(&out).ok().flatten();
    let depth = course.map_or(USUAL_DEPTH, |(root, _)| out.components().count() - root.components().count());
    format!("{}harness/table.schema.json", "../".repeat(depth))
}
