//! A handout on disk: its files as they were handed out, and how a newer one is merged into it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use casebook::home::{COURSE_FILE, CourseFile};
use casebook::report::{self, visible};
use casebook::shape::REPAIRED;
use casebook::words::counted;
use casebook::{hash, sources};

use crate::bundle::Bundle;
use crate::course::Entry;
use crate::files;
use crate::tree::{self, Tree};

/// Where anything of a student's goes before it is replaced. Not in `target`, which `cargo clean` empties.
pub const BACKUPS: &str = "backups";
/// The most that one exercise's `repaired` may hold.
pub const MAX_WORK_BYTES: usize = 4 << 20;
/// Cargo rewrites this by itself, so a difference is nobody's edit.
pub const LOCK_FILE: &str = "Cargo.lock";

/// A copy of an exercise's files and fixtures that nobody is tempted to edit.
pub fn originals_path(exercise: &str) -> String {
    format!("fixtures/handed-out/{exercise}.zip")
}

pub fn originals(entry: &Entry) -> Result<Tree> {
    let remedy = || format!("the handed-out copy of {} is lost; `cargo xtask update` restores it", entry.name());
    let bundle = Bundle::open(&entry.home.root.join(originals_path(entry.name()))).with_context(remedy)?;
    let items = bundle.items.iter().filter(|item| files::stays_inside(&item.path));
    items.map(|item| Ok((item.path.clone(), bundle.read(item, files::MAX_STORED_BYTES)?))).collect()
}

/// Those of `originals` that are edited or gone.
pub fn differing(root: &Path, originals: &Tree) -> Vec<String> {
    let is_intact =
        |path: &str, original: &[u8]| hash::content_hash_at(&root.join(path)) == Some(hash::content_hash(original));
    originals.iter().filter(|(path, bytes)| !is_intact(path, bytes)).map(|(path, _)| path.clone()).collect()
}

/// The student's own sources: all that is submitted.
pub fn work(root: &Path, folder: &str) -> Result<Tree> {
    tree::read(root, sources::of_module(&root.join(folder), REPAIRED))
}

/// Copies those of `paths` that exist to a new folder of backups.
pub fn back_up(root: &Path, purpose: &str, paths: &[String]) -> Result<PathBuf> {
    let folder = files::unused(&root.join(BACKUPS).join(purpose));
    tree::stage(&tree::read(root, paths.iter().map(|path| root.join(path)).filter(|path| path.is_file()))?, &folder)?;
    Ok(folder)
}

/// What a merge did.
#[derive(Default)]
pub struct Merged {
    added: Vec<String>,
    /// Files outside the added exercises.
    changed: Vec<String>,
    removed: Vec<String>,
    /// Exercises whose `repaired` someone has edited.
    pub kept: Vec<String>,
    /// Exercises whose untouched `repaired` was replaced.
    pub restarted: Vec<String>,
    backup: Option<(PathBuf, Vec<String>)>,
}

/// Makes `root` the handout of `file` and `tree`. No edited `repaired` is touched, and no other edit is lost.
pub fn merge(root: &Path, file: &CourseFile, tree: &Tree) -> Result<Merged> {
    let old =
        root.join(COURSE_FILE).exists().then(|| CourseFile::read(root)).transpose().map_err(|why| anyhow!(why))?;
    ensure!(old.as_ref().is_none_or(|old| old.handout.is_some()), "{} is a course, and no handout", root.display());
    let (old_exercises, old_files) = old.map(|old| (old.handout.unwrap_or_default(), old.files)).unwrap_or_default();
    let new_exercises = file.handout.clone().unwrap_or_default();
    // A dot file that the new one lacks was lost on the way, and is still needed.
    let mut paths: BTreeSet<_> = old_files
        .keys()
        .filter(|path| files::stays_inside(path) && !path.starts_with('.'))
        .chain(tree.keys())
        .collect();
    let mut merged = Merged::default();

    for (name, old) in old_exercises.iter().filter(|(_, old)| files::stays_inside(&old.path)) {
        if let Some(new) = new_exercises.get(name).filter(|new| new.path != old.path)
            && tree::content_hashes(&work(root, &old.path)?) != work_among(&old_files, &old.path)
        {
            move_work(root, &old.path, &new.path)?;
        }
    }
    let exercises: BTreeSet<_> =
        old_exercises.iter().chain(&new_exercises).map(|(name, it)| (&it.path, name)).collect();
    for (folder, name) in exercises {
        let present = tree::content_hashes(&work(root, folder)?);
        let is_current = present.is_empty() || present == work_among(&file.files, folder);
        if !is_current && present != work_among(&old_files, folder) {
            paths.retain(|path| !sources::is_in_module(path, folder, REPAIRED));
            merged.kept.push(name.clone());
        } else if !is_current && new_exercises.contains_key(name) {
            merged.restarted.push(name.clone());
        }
        if !old_exercises.contains_key(name) {
            merged.added.push(name.clone());
        }
    }

    let (mut edited, mut outdated) = (Vec::new(), Vec::new());
    for path in paths {
        let present = hash::content_hash_at(&root.join(path));
        let (old, new) = (old_files.get(path), file.files.get(path));
        // A student's edit to a file that the instructor has not changed stays.
        if present.as_ref() == new || (present.is_some() && old == new) {
            continue;
        }
        if present.is_some() && present.as_ref() != old && path != LOCK_FILE {
            edited.push(path.clone());
        }
        outdated.push(path);
    }
    if !edited.is_empty() {
        merged.backup = Some((back_up(root, "update", &edited)?, edited));
    }
    for path in outdated {
        match tree.get(path) {
            Some(bytes) => files::write(&root.join(path), bytes)?,
            None => files::remove(&root.join(path))?,
        }
        let is_of = |name: &String| {
            path.starts_with(&format!("{}/", new_exercises[name].path)) || *path == originals_path(name)
        };
        if !old_files.is_empty() && !merged.added.iter().any(is_of) {
            let list = if tree.contains_key(path) { &mut merged.changed } else { &mut merged.removed };
            list.push(path.clone());
        }
    }
    // Last, so that a merge that was cut short can be run again.
    files::write_json(&root.join(COURSE_FILE), file)?;
    Ok(merged)
}

/// The hashes of the `repaired` in `folder`, among those of a handout's files.
fn work_among(files: &BTreeMap<String, String>, folder: &str) -> BTreeMap<String, String> {
    let own = files.iter().filter(|(path, _)| sources::is_in_module(path, folder, REPAIRED));
    own.map(|(path, hash)| (path.clone(), hash.clone())).collect()
}

/// Work follows its exercise to another week, unless that would replace something.
fn move_work(root: &Path, from: &str, to: &str) -> Result<()> {
    let (from, to) = (root.join(from).join("src"), root.join(to).join("src"));
    for part in [format!("{REPAIRED}.rs"), REPAIRED.to_owned()] {
        let (old, new) = (from.join(&part), to.join(&part));
        if old.exists() && !new.exists() {
            let moved = fs::create_dir_all(&to).and_then(|()| fs::rename(&old, &new));
            moved.with_context(|| format!("cannot move {} to {}", old.display(), new.display()))?;
        }
    }
    Ok(())
}

impl Merged {
    pub fn render(&self) -> String {
        let mut out = String::new();
        if !self.added.is_empty() {
            out += &format!("added {}\n", report::some_of(&self.added, usize::MAX));
        }
        for (deed, paths) in [("changed", &self.changed), ("removed", &self.removed)] {
            if !paths.is_empty() {
                out += &format!("{deed} {}: {}\n", counted(paths.len(), "file"), report::some_of(paths, 8));
            }
        }
        if out.is_empty() {
            out += "nothing is new\n";
        }
        if !self.kept.is_empty() {
            out += &format!("kept the edited `repaired` of {}\n", report::some_of(&self.kept, usize::MAX));
        }
        if let Some((folder, paths)) = &self.backup {
            let (paths, folder) = (visible::line(&paths.join(", ")), files::shown(folder));
            out += &format!("edits to {paths} were replaced; the edited files are in {folder}\n");
        }
        out
    }
}
