//! Notes when a handout's contents last changed, so that an older one cannot undo a correction.

use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result};
use casebook_engine::home::{COURSE_FORMAT, CourseFile};
use casebook_engine::text;
use serde::{Deserialize, Serialize};

use crate::plumbing::files;
use crate::plumbing::tree::{self, Tree};

pub(crate) const DATE_FILE: &str = "fixtures/handed-out/date.json";

#[derive(Serialize, Deserialize)]
struct Date {
    format: u32,
    /// These count from the start of 1970.
    milliseconds: u64,
}

/// Dates `tree`, which is about to be merged into `root`. It keeps the folder's date if nothing else is new.
pub fn add_date(root: &Path, tree: &mut Tree) -> Result<()> {
    let mut before = CourseFile::read(root).map(|file| file.files).unwrap_or_default();
    before.remove(DATE_FILE);
    let now = u64::try_from(SystemTime::UNIX_EPOCH.elapsed()?.as_millis())?;
    let milliseconds = match date_in(root).unwrap_or_default() {
        Some(then) if before == tree::content_hashes(tree) => then,
        // A colleague's clock may have been ahead of this one.
        Some(then) => now.max(then.saturating_add(1)),
        None => now,
    };
    let date = serde_json::to_string(&Date { format: COURSE_FORMAT, milliseconds })?;
    tree.insert(DATE_FILE.to_owned(), format!("{date}\n").into());
    Ok(())
}

/// Says whether the handout `tree` was made before the one in `root`. One without a date is older than any with one.
pub fn is_older(tree: &Tree, root: &Path) -> Result<bool> {
    let read = |bytes: &Vec<u8>| anyhow::Ok(serde_json::from_str::<Date>(&text::decode(bytes)?)?.milliseconds);
    let date = tree.get(DATE_FILE).map(read).transpose().with_context(|| format!("cannot read its {DATE_FILE}"))?;
    let remedy = "your handout's date is damaged, so nothing was merged; `--even-if-older` merges without it";
    Ok(date < date_in(root).context(remedy)?)
}

fn date_in(root: &Path) -> Result<Option<u64>> {
    let path = root.join(DATE_FILE);
    if !path.exists() {
        return Ok(None);
    }
    let date: Date = files::read_stored(&path, "a handout's date", COURSE_FORMAT)?;
    Ok(Some(date.milliseconds))
}
