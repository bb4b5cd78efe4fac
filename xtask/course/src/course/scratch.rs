//! Provides the folders in which the xtask keeps what it makes for itself.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::Course;
use crate::languages;

/// Gives the likely place of [`Course::scratch`], for when the course cannot be read.
pub fn usual_scratch(root: &Path) -> PathBuf {
    languages::usual_build_folder(root).join("casebook")
}

impl Course {
    pub fn scratch(&self) -> PathBuf {
        self.build_folder.join("casebook")
    }

    /// Makes a folder under [`Self::scratch`] that is removed when dropped or, after a kill, by a later run.
    pub fn temporary(&self, purpose: &str) -> Result<TempDir> {
        let parent = self.scratch().join(".temporary");
        let made = claim(&parent)
            .and_then(|()| fs::create_dir_all(&parent))
            .and_then(|()| TempDir::with_prefix_in(format!("{purpose}-"), &parent));
        made.with_context(|| format!("cannot make a folder in {}", parent.display()))
    }
}

/// Each run shares a lock on `folder` until it ends. So whatever a run finds there while it is alone is left over.
fn claim(folder: &Path) -> io::Result<()> {
    static CLAIMED: Mutex<BTreeMap<PathBuf, File>> = Mutex::new(BTreeMap::new());
    let mut claimed = CLAIMED.lock().unwrap_or_else(PoisonError::into_inner);
    if !claimed.contains_key(folder) {
        fs::create_dir_all(folder)?;
        let lock = File::options().read(true).append(true).create(true).open(folder.with_extension("lock"))?;
        if lock.try_lock().is_ok() {
            let _ = fs::remove_dir_all(folder);
            // Wine does unlock, and then reports an error.
            let _ = lock.unlock();
        }
        // Where there are no locks, nothing is removed either.
        let _ = lock.lock_shared();
        claimed.insert(folder.to_owned(), lock);
    }
    Ok(())
}
