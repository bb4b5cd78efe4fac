//! Reads, writes and removes whole files.

mod drafts;
mod paths;
mod text_style;

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

use self::drafts::draft_in;
pub use self::drafts::{is_draft, remove_abandoned_drafts};
pub use self::paths::{resolved, shown, stays_inside, unused_path};
pub use self::text_style::{encoded_like, with_line_ends_of};

/// No record, result or other file of Casebook's own is read if it is larger than this.
pub(crate) const MAX_STORED_BYTES: usize = 256 << 20;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    casebook_engine::text::read_bytes(path, MAX_STORED_BYTES).with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_text(path: &Path) -> Result<String> {
    casebook_engine::text::read(path, MAX_STORED_BYTES).with_context(|| format!("cannot read {}", path.display()))
}

/// Reads a JSON file whose `format` must be `format`. `description` names such a file, as in "a record".
pub fn read_stored<T: DeserializeOwned>(path: &Path, description: &str, format: u32) -> Result<T> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        format: u32,
    }
    let text = read_text(path)?;
    let is_not = || format!("{} is not {description}", path.display());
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

/// Replaces the text of a file that a person saved, keeping its encoding and its byte-order mark.
pub fn rewrite(path: &Path, text: &str) -> Result<()> {
    write(path, encoded_like(&read(path)?, text))
}

pub fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write(path, serde_json::to_string_pretty(value)? + "\n")
}

/// Removes a file, and the folders that this leaves empty.
pub fn remove(path: &Path) -> Result<()> {
    fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?;
    for folder in path.ancestors().skip(1) {
        if fs::remove_dir(folder).is_err() {
            break;
        }
    }
    Ok(())
}
