//! `audit.json`: the variants that cannot differ from the repair, each with its reason.

use anyhow::{Result, bail, ensure};
use casebook_course::course::Entry;
use casebook_course::files;
use casebook_engine::report::errors;
use casebook_engine::table::{Source, TableError};
use casebook_engine::value;
use serde::{Deserialize, Serialize};

use super::variant::Variant;

pub(crate) const FILE_NAME: &str = "audit.json";
const FORMAT: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: u32,
    excuses: Vec<Excuse>,
}

/// An excuse names a variant by its text, so that it holds when lines move and lapses when they change.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Excuse {
    /// This path is from the exercise's folder.
    pub file: String,
    pub(crate) function: String,
    pub from: String,
    pub(crate) to: String,
    pub reason: String,
}

impl Excuse {
    /// Makes an excuse whose reason is left to write.
    pub(crate) fn of(entry: &Entry, variant: &Variant) -> Self {
        let on_one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");

        Self {
            file: variant.file[entry.path("").len()..].trim_start_matches('/').to_owned(),
            function: variant.function.clone(),
            from: on_one_line(&variant.from),
            to: on_one_line(&variant.to),
            reason: String::new(),
        }
    }

    pub(crate) fn names_the_same(&self, other: &Self) -> bool {
        let same = |a: &str, b: &str| a.split_whitespace().eq(b.split_whitespace());
        (&self.file, &self.function) == (&other.file, &other.function)
            && same(&self.from, &other.from)
            && same(&self.to, &other.to)
    }
}

pub(crate) fn read(entry: &Entry) -> Result<Vec<Excuse>> {
    let path = entry.home.dir.join(FILE_NAME);
    if !path.exists() {
        return Ok(Vec::new());
    }
    // The tables' parser names a comment or a code fence for what it is.
    let source = Source::new(entry.path(FILE_NAME), files::read_text(&path)?);
    if let Err(error) = value::parse(&source.text) {
        bail!("cannot read the excuses\n{}", errors::one(&TableError::syntax(&source, error, entry.home.conventions)));
    }
    let File { excuses, .. } = files::read_stored(&path, "a `format` with its `excuses`", FORMAT)?;
    for excuse in &excuses {
        let path = entry.path(FILE_NAME);
        let to = excuse.to.escape_debug();
        ensure!(!excuse.reason.trim().is_empty(), "{path}: the excuse for `{to}` has no reason; write one");
    }
    Ok(excuses)
}
