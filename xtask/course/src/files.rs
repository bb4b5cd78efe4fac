//! Reading and writing whole files.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The largest record, result or other file of Casebook's own that is read.
pub const MAX_STORED_BYTES: usize = 256 << 20;
/// A draft's name has this at both ends, and so many random letters between.
const DRAFT_MARK: &str = ".tmp";
const DRAFT_LETTERS: usize = 6;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    casebook_engine::text::read_bytes(path, MAX_STORED_BYTES).with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_text(path: &Path) -> Result<String> {
    casebook_engine::text::read(path, MAX_STORED_BYTES).with_context(|| format!("cannot read {}", path.display()))
}

/// Reads a JSON file whose `format` must be `format`. `sort` names such a file, as in "a record".
pub fn read_stored<T: DeserializeOwned>(path: &Path, sort: &str, format: u32) -> Result<T> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        format: u32,
    }
    let text = read_text(path)?;
    let is_not = || format!("{} is not {sort}", path.display());
    // Serde would read an array as the fields in order.
    let is_list = text.trim_start().starts_with('[');
    anyhow::ensure!(!is_list, "{}: it should be an object, as in {{\"format\": {format}, …}}", is_not());
    let found = serde_json::from_str::<Versioned>(&text).with_context(is_not)?.format;
    anyhow::ensure!(found == format, "{} has format {found}, and this Casebook reads format {format}", path.display());
    serde_json::from_str(&text).with_context(is_not)
}

/// Replaces the file in one step, making its folder if need be. A file that is right already keeps its time.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let replace = |bytes: &[u8]| -> Result<()> {
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().context("it is a folder")?;
        fs::create_dir_all(folder)?;
        let mut draft = draft_in(folder)?;
        draft.write_all(bytes)?;
        if let Ok(old) = fs::metadata(&path) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.persist(&path).map_err(|failed| failed.error)?;
        Ok(())
    };
    if fs::read(path).is_ok_and(|old| old == bytes.as_ref()) {
        return Ok(());
    }
    replace(bytes.as_ref()).with_context(|| format!("cannot write {}", path.display()))
}

/// It is locked until it is closed, which tells it from one that a killed run left.
fn draft_in(folder: &Path) -> io::Result<tempfile::NamedTempFile> {
    static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if CLEARED.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned()) {
        remove_abandoned_drafts(folder);
    }
    tempfile::Builder::new().prefix(DRAFT_MARK).rand_bytes(DRAFT_LETTERS).suffix(DRAFT_MARK).make_in(folder, |path| {
        // Made as any other file is, since a temporary one would be readable by its owner alone.
        let draft = File::create_new(path)?;
        // Where there are no locks, no draft is removed either.
        let _ = draft.lock();
        // If it was removed before it was locked, this error asks for another name.
        if path.exists() { Ok(draft) } else { Err(io::ErrorKind::AlreadyExists.into()) }
    })
}

pub fn is_draft(path: &Path) -> bool {
    let letters = path.file_name().and_then(|name| name.to_str()?.strip_prefix(DRAFT_MARK)?.strip_suffix(DRAFT_MARK));
    letters.is_some_and(|letters| letters.len() == DRAFT_LETTERS)
}

/// Removes what a killed [`write()`] left in `folder`.
pub fn remove_abandoned_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if is_draft(&entry.path())
            && let Ok(draft) = File::options().write(true).open(entry.path())
            && draft.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Replaces the text of a file that a person saved, keeping its encoding and its byte-order mark.
pub fn rewrite(path: &Path, text: &str) -> Result<()> {
    write(path, encoded_like(&read(path)?, text))
}

/// `text` in the encoding that the byte-order mark of `model` announces, with that mark.
pub fn encoded_like(model: &[u8], text: &str) -> Vec<u8> {
    let marked = || std::iter::once(0xfeff).chain(text.encode_utf16());
    match model {
        [0xff, 0xfe, ..] => marked().flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff, ..] => marked().flat_map(u16::to_be_bytes).collect(),
        [0xef, 0xbb, 0xbf, ..] => format!("\u{feff}{text}").into(),
        _ => text.into(),
    }
}

/// `text` with the line ends that `model` has.
pub fn with_line_ends_of(model: &str, text: &str) -> String {
    let text = casebook_engine::text::with_lf(text);
    if model.contains("\r\n") { text.replace('\n', "\r\n") } else { text }
}

pub fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write(path, serde_json::to_string_pretty(value)? + "\n")
}

/// `path` as the reader would type it: from the current folder, if it is inside that.
pub fn shown(path: &Path) -> String {
    let inside = std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok());
    let short = inside.filter(|inside| !inside.as_os_str().is_empty()).unwrap_or(path);
    casebook_engine::report::visible::line(&short.display().to_string())
}

/// Whether a `/` path from a file or an archive names something under the folder that it is joined to.
pub fn stays_inside(path: &str) -> bool {
    let has_drive = path.as_bytes().get(1) == Some(&b':');
    !path.starts_with(['/', '\\']) && !has_drive && path.split(['/', '\\']).all(|part| part != "..")
}

/// Removes a file, and the folders that this leaves empty.
pub fn remove(path: &Path) -> Result<()> {
    fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?;
    path.ancestors().skip(1).find(|folder| fs::remove_dir(folder).is_err());
    Ok(())
}

/// `stem` with the first number after it that names nothing yet.
pub fn unused(stem: &Path) -> PathBuf {
    let numbered = |number: u32| PathBuf::from(format!("{}-{number}", stem.display()));
    (1..).map(numbered).find(|path| path.symlink_metadata().is_err()).expect("there is a free number")
}

/// An absolute path without `..`, and on Unix without links, whether or not all of it exists yet.
pub fn resolved(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    absolute.components().fold(PathBuf::new(), |mut so_far, part| {
        match part {
            Component::ParentDir => drop(so_far.pop()),
            part => so_far.push(part),
        }
        casebook_engine::paths::real_path(so_far)
    })
}
