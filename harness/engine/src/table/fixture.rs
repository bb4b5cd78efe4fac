//! Loads the files that `$file` stands for.

use std::collections::{BTreeSet, HashMap};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::{MAX_FILE_BYTES, Source, TableError};
use crate::conventions::Conventions;
use crate::home::Home;
use crate::value::Value;
use crate::{bytes, paths, text, words};

pub(super) const USE_THE_VALUE: &str = "write the value in the case itself";

#[derive(Clone)]
pub(super) enum Unavailable {
    /// The reference is at fault.
    Reference { problem: String, remedy: String },
    /// The file's content is at fault. Only the first reference to it gets the error.
    Content(Option<TableError>),
}

pub(super) struct Fixture {
    pub value: Value,
    pub bytes: usize,
    pub(crate) has_changed_line_ends: bool,
}

pub(super) struct Fixtures {
    conventions: &'static Conventions,
    folder: PathBuf,
    /// If this is set, only these files may be named. Their paths are from the root.
    pub only: Option<BTreeSet<String>>,
    /// The key says whether the file was read as its exact bytes.
    loaded: HashMap<(String, bool), Result<Fixture, Unavailable>>,
}

impl Fixtures {
    pub(crate) fn new(home: &Home) -> Self {
        Self { conventions: home.conventions, folder: home.root.join("fixtures"), only: None, loaded: HashMap::new() }
    }

    pub(crate) fn get(&mut self, name: &str, is_exact: bool) -> Result<&Fixture, Unavailable> {
        // This comes before the disk is looked at, so that the message tells nothing of what is there.
        if self.only.as_ref().is_some_and(|only| !only.contains(&from_the_root(name))) {
            return Err(Unavailable::Reference { problem: not_handed_out(name), remedy: USE_THE_VALUE.to_owned() });
        }
        let loaded = self.loaded.entry((name.to_owned(), is_exact));
        let loaded = loaded.or_insert_with(|| load(&self.folder, name, is_exact, self.conventions));
        match loaded {
            Ok(fixture) => Ok(fixture),
            Err(Unavailable::Content(error)) => Err(Unavailable::Content(error.take())),
            Err(reference) => Err(reference.clone()),
        }
    }
}

pub(super) fn from_the_root(name: &str) -> String {
    let parts: Vec<_> = name.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
    format!("fixtures/{}", parts.join("/"))
}

pub(super) fn not_handed_out(name: &str) -> String {
    format!("`{name}` is no fixture of this exercise's public tables, so grading cannot read it")
}

fn load(folder: &Path, name: &str, is_exact: bool, conventions: &Conventions) -> Result<Fixture, Unavailable> {
    let refuse = |problem: String, remedy: &str| Unavailable::Reference { problem, remedy: remedy.to_owned() };
    let leaves =
        || refuse(format!("`{name}` leaves fixtures/"), "put the file in fixtures/, and give its path from there");
    if name.contains('\\') {
        return Err(refuse(format!("`{name}` would be found on Windows only"), "write / between the parts of a path"));
    }
    if name.starts_with('/') || name.contains(':') || name.split('/').any(|part| part == "..") {
        return Err(leaves());
    }
    let unreadable = |error: std::io::Error| match error.kind() {
        ErrorKind::NotFound => refuse(format!("there is no file fixtures/{name}"), &suggest_file(folder, name)),
        _ => refuse(
            format!("cannot read fixtures/{name}: {error}"),
            &format!(
                r#"name a UTF-8 or UTF-16 file of at most {} MiB; a program's case takes any bytes with "exact": true"#,
                MAX_FILE_BYTES >> 20
            ),
        ),
    };
    let path = folder.join(name).canonicalize().map_err(unreadable)?;
    if !path.starts_with(folder.canonicalize().map_err(unreadable)?) {
        return Err(leaves());
    }
    if is_exact {
        let read = text::read_bytes(&path, MAX_FILE_BYTES).map_err(unreadable)?;
        let value = Value::String(bytes::spelled(&read));
        return Ok(Fixture { value, bytes: read.len(), has_changed_line_ends: false });
    }
    let text = text::read(&path, MAX_FILE_BYTES).map_err(unreadable)?;
    let bytes = text.len();
    if !name.to_ascii_lowercase().ends_with(".json") {
        return Ok(Fixture {
            value: Value::String(text::with_lf(&text)),
            bytes,
            has_changed_line_ends: text.contains("\r\n"),
        });
    }
    match Value::parse(&text) {
        Ok(value) => Ok(Fixture { value, bytes, has_changed_line_ends: false }),
        Err(error) => Err(Unavailable::Content(Some(TableError::syntax(
            &Source::new(format!("fixtures/{name}"), text),
            error,
            conventions,
        )))),
    }
}

fn suggest_file(folder: &Path, name: &str) -> String {
    let files = walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let names: Vec<_> = files.map(|entry| paths::slash_path(folder, entry.path())).collect();
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    match words::nearest(name.strip_prefix("fixtures/").unwrap_or(name), &names) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => "give the file's path from the root's fixtures/".to_owned(),
    }
}
