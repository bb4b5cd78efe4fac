//! Manages drafts: the temporary files that are written in full, and then renamed over the real ones.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// A draft's name has this mark at both ends, with random letters between.
const DRAFT_MARK: &str = ".tmp";
const DRAFT_LETTERS: usize = 6;

/// Creates a draft. It stays locked until it is closed, which tells it from one that a killed run left.
pub(crate) fn draft_in(folder: &Path) -> io::Result<tempfile::NamedTempFile> {
    static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if CLEARED.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned()) {
        remove_abandoned_drafts(folder);
    }
    tempfile::Builder::new().prefix(DRAFT_MARK).rand_bytes(DRAFT_LETTERS).suffix(DRAFT_MARK).make_in(folder, |path| {
        // The draft is made as any other file is, since a temporary one would be readable by its owner alone.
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

/// Removes the drafts that a killed run left in `folder`.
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
