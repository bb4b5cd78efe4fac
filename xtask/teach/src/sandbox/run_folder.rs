//! The temporary folder of one run. It holds students' sources, so it goes when the run ends, however that happens.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use tempfile::TempDir;

use super::kernel;

const PREFIX: &str = "casebook-";
/// A run locks this file for as long as it lives. It also tells a run's folder from another of a like name.
const LOCK: &str = "casebook-run.lock";

pub(crate) struct RunFolder {
    path: PathBuf,
    _lock: File,
}

impl RunFolder {
    /// All the sandboxes of a process share one.
    pub(crate) fn shared() -> io::Result<Arc<Self>> {
        static CURRENT: Mutex<Weak<RunFolder>> = Mutex::new(Weak::new());
        let mut current = CURRENT.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = current.upgrade().map_or_else(|| Self::new().map(Arc::new), Ok)?;
        *current = Arc::downgrade(&folder);
        Ok(folder)
    }

    fn new() -> io::Result<Self> {
        remove_abandoned(&std::env::temp_dir());
        let path = casebook_course::files::resolved(&TempDir::with_prefix(PREFIX)?.keep());
        kernel::remove_on_a_signal(&path);
        kernel::let_workers_into(&path)?;
        // It gets its name only once it is locked, or another run might take this one for dead.
        let lock = File::create(path.join("lock"))?;
        if lock.try_lock().is_ok() {
            fs::rename(path.join("lock"), path.join(LOCK))?;
        }
        Ok(Self { path, _lock: lock })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for RunFolder {
    fn drop(&mut self) {
        remove(&self.path);
    }
}

fn remove_abandoned(temporary: &Path) {
    for entry in fs::read_dir(temporary).into_iter().flatten().flatten() {
        let is_ours = entry.file_name().to_string_lossy().starts_with(PREFIX)
            && entry.metadata().is_ok_and(|it| it.is_dir() && kernel::is_owned(&it));
        if is_ours && File::open(entry.path().join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok()) {
            remove(&entry.path());
        }
    }
}

/// Removes a folder, even if a worker has closed a part of it.
pub(crate) fn remove(folder: &Path) {
    if fs::remove_dir_all(folder).is_err() {
        kernel::reopen(folder);
        let _ = fs::remove_dir_all(folder);
    }
}
