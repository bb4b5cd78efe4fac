//! Reading and writing whole files.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The largest record, result or other file of Casebook's own that is read.
pub const MAX_STORED_BYTES: usize = 256 << 20;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    casebook::text::read_bytes(path, MAX_STORED_BYTES).with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_text(path: &Path) -> Result<String> {
    casebook::text::read(path, MAX_STORED_BYTES).with_context(|| format!("cannot read {}", path.display()))
}

/// Reads a JSON file whose `format` must be `format`. `sort` names such a file, as in "a record".
pub fn read_stored<T: DeserializeOwned>(path: &Path, sort: &str, format: u32) -> Result<T> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        format: u32,
    }
    let text = read_text(path)?;
    let is_not = || format!("{} is not {sort}", path.display());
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
        // Made as any other file is, since a temporary one would be readable by its owner alone.
        let mut draft = tempfile::Builder::new().suffix(".tmp").make_in(folder, |draft| fs::File::create_new(draft))?;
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

pub fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write(path, serde_json::to_string_pretty(value)? + "\n")
}

/// `path` as the reader would type it: from the current folder, if it is inside that.
pub fn shown(path: &Path) -> String {
    let inside = std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok());
    let short = inside.filter(|inside| !inside.as_os_str().is_empty()).unwrap_or(path);
    casebook::report::visible::line(&short.display().to_string())
}

/// Whether a `/` path from a file or an archive names something under the folder that it is joined to.
pub fn stays_inside(path: &str) -> bool {
    let has_drive = path.as_bytes().get(1) == Some(&b':');
    !path.starts_with(['/', '\\']) && !has_drive && path.split(['/', '\\']).all(|part| part != "..")
}
