//! Knows a handout on disk: its files as they were handed out, and how a newer one is merged into it.

mod date;
mod editions;
mod merge;
mod merged;
mod own_table;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use casebook_engine::conventions::Conventions;
use casebook_engine::declarations::REPAIRED;
use casebook_engine::hash;

pub use self::date::{add_date, is_older};
pub use self::editions::Editions;
pub use self::merge::merge;
pub use self::merged::Merged;
pub use self::own_table::with_cases_of;
use crate::bundle::Bundle;
use crate::course::Entry;

use crate::plumbing::files;
use crate::plumbing::tree::{self, Tree};

/// Anything of a student's goes here before it is replaced. The build folder would not do, since users empty it.
pub const BACKUPS: &str = "backups";
/// One exercise's `repaired` may hold no more than this.
pub const MAX_WORK_BYTES: usize = 4 << 20;
/// One exercise's written answers may hold no more than this.
pub const MAX_ANSWERS_BYTES: usize = 1 << 20;

/// Gives the place of a zipped copy of an exercise's files and fixtures, which nobody is tempted to edit.
pub fn originals_path(exercise: &str) -> String {
    format!("fixtures/handed-out/{exercise}.zip")
}

pub(crate) fn originals(entry: &Entry) -> Result<Tree> {
    originals_of(&entry.home.root, entry.name())
}

pub(crate) fn originals_of(root: &Path, name: &str) -> Result<Tree> {
    let remedy = || format!("the handed-out copy of {name} is lost; `update` with the handout restores it");
    let bundle = Bundle::open(&root.join(originals_path(name))).with_context(remedy)?;
    let items = bundle.items.iter().filter(|item| files::stays_inside(&item.path));
    items.map(|item| Ok((item.path.clone(), bundle.read(item, files::MAX_STORED_BYTES)?))).collect()
}

/// Lists those of `originals` that are edited or gone.
pub fn differing(root: &Path, originals: &Tree) -> Vec<String> {
    let is_intact =
        |path: &str, original: &[u8]| hash::content_hash_at(&root.join(path)) == Some(hash::content_hash(original));
    originals.iter().filter(|(path, bytes)| !is_intact(path, bytes)).map(|(path, _)| path.clone()).collect()
}

/// Reads the student's own sources: the `repaired` of the exercise in `folder`.
pub fn work(root: &Path, folder: &str, conventions: &Conventions) -> Result<Tree> {
    tree::read(root, conventions.files_of(&root.join(folder), REPAIRED))
}

/// Copies those of `paths` that exist to a new folder of backups.
pub(crate) fn back_up(root: &Path, purpose: &str, paths: &[String]) -> Result<PathBuf> {
    let folder = files::unused_path(&root.join(BACKUPS).join(purpose));
    let existing = paths.iter().map(|path| root.join(path)).filter(|path| path.is_file());
    tree::stage(&tree::read(root, existing)?, &folder)?;
    Ok(folder)
}
