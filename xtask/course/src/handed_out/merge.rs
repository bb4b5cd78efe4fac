//! Bringing a handout up to date. Wherever that is cut short, running it again finishes it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::languages;
use anyhow::{Context, Result};
use casebook_engine::declarations::REPAIRED;
use casebook_engine::hash;
use casebook_engine::home::CourseFile;
use casebook_engine::report::{self, visible};
use casebook_engine::words::counted;

use super::date::DATE_FILE;
use super::editions::{Editions, work_among};
use super::{BACKUPS, LOCK_FILE, back_up, originals_path, with_cases_of, work};
use crate::files;
use crate::tree::{self, Tree};

/// What a merge did.
#[derive(Default)]
pub struct Merged {
    added: Vec<String>,
    /// Files outside the added exercises.
    changed: Vec<String>,
    removed: Vec<String>,
    /// Exercises whose `repaired` someone has edited.
    pub kept: Vec<String>,
    /// Exercises whose own table someone has filled.
    pub kept_cases: Vec<String>,
    /// Files that someone has answered in, each with the place of its questions if those have changed.
    pub kept_answers: Vec<(String, Option<PathBuf>)>,
    /// Exercises whose untouched `repaired` was replaced.
    pub restarted: Vec<String>,
    backup: Option<(PathBuf, Vec<String>)>,
}

/// Makes `root` the handout of `file` and `tree`. No edited `repaired`, own case or answer is touched, and no other edit is lost.
pub fn merge(root: &Path, file: &CourseFile, tree: &Tree) -> Result<Merged> {
    let editions = Editions::begin(root, file)?;
    let old_exercises = editions.old.handout.clone().unwrap_or_default();
    let old_files = &editions.old.files;
    let new_exercises = file.handout.clone().unwrap_or_default();
    // A dot file that the new one lacks was lost on the way, and is still needed.
    let mut paths: BTreeSet<_> = editions.paths().filter(|path| !path.starts_with('.')).chain(tree.keys()).collect();
    let folders: BTreeSet<_> = paths.iter().filter_map(|path| Path::new(path).parent()).collect();
    folders.iter().for_each(|folder| files::remove_abandoned_drafts(&root.join(folder)));
    let mut merged = Merged::default();

    let exercises = editions.exercises();
    for (folder, name) in &exercises {
        if let Some(new) = new_exercises.get(*name).filter(|new| new.path != **folder)
            && editions.is_edited(folder, &tree::content_hashes(&work(root, folder)?))
        {
            move_work(root, folder, &new.path)?;
        }
    }
    for (folder, name) in exercises {
        let present = tree::content_hashes(&work(root, folder)?);
        if editions.is_edited(folder, &present) {
            paths.retain(|path| !languages::belongs_to(path, folder, REPAIRED));
            merged.kept.push(name.clone());
        } else if !present.is_empty()
            && present != work_among(&file.files, folder)
            && old_exercises.contains_key(name)
            && new_exercises.contains_key(name)
        {
            merged.restarted.push(name.clone());
        }
    }
    for (name, path) in new_exercises.iter().filter_map(|(name, it)| Some((name, it.own_table.as_ref()?))) {
        if let Some((filled, given)) = editions.filled(root, name, path, |it| it.own_table.as_ref()).zip(tree.get(path))
        {
            let present = files::read(&root.join(filled))?;
            let table = with_cases_of(given, &present);
            if filled != path || table != present {
                files::write(&root.join(path), table)?;
                merged.changed.push(path.clone());
            }
            paths.remove(path);
            merged.kept_cases.push(name.clone());
        }
    }
    for (name, path) in new_exercises.iter().filter_map(|(name, it)| Some((name, it.answers.as_ref()?))) {
        if let Some((filled, asked)) = editions.filled(root, name, path, |it| it.answers.as_ref()).zip(tree.get(path)) {
            files::write(&root.join(path), files::read(&root.join(filled))?)?;
            paths.remove(path);
            let is_new = old_files.get(filled) != file.files.get(path);
            let questions = is_new.then(|| files::unused(&root.join(BACKUPS).join("new-questions")).join(path));
            questions.iter().try_for_each(|place| files::write(place, asked))?;
            merged.kept_answers.push((path.clone(), questions));
        }
    }
    let mut added: Vec<_> = new_exercises.keys().filter(|name| !old_exercises.contains_key(*name)).cloned().collect();
    added.sort_by_key(|name| &new_exercises[name].path);
    merged.added = added;

    let mut edited = Vec::new();
    let mut outdated = Vec::new();
    for path in paths {
        let present = hash::content_hash_at(&root.join(path));
        let new = file.files.get(path);
        let is_edited = present.is_some() && !editions.has(path, present.as_ref());
        // A student's edit to a file that the instructor has not changed stays.
        if present.as_ref() == new || (is_edited && path != DATE_FILE && old_files.get(path) == new) {
            continue;
        }
        if is_edited && path != LOCK_FILE {
            edited.push(path.clone());
        }
        outdated.push(path);
        let is_of = |name: &String| {
            path.starts_with(&format!("{}/", new_exercises[name].path)) || *path == originals_path(name)
        };
        if !old_files.is_empty() && path != DATE_FILE && !merged.added.iter().any(is_of) {
            let list = if tree.contains_key(path) { &mut merged.changed } else { &mut merged.removed };
            list.push(path.clone());
        }
    }
    if !edited.is_empty() {
        merged.backup = Some((back_up(root, "update", &edited)?, edited));
    }
    // Cargo starts nothing while a manifest names what is not there, so manifests come after that, and removals last.
    outdated.sort_by_key(|path| (!tree.contains_key(*path), *path == "Cargo.toml", path.ends_with("Cargo.toml")));
    for path in outdated {
        match tree.get(path) {
            Some(bytes) => files::write(&root.join(path), bytes)?,
            None => files::remove(&root.join(path))?,
        }
    }
    Editions::finish(root, file)?;
    Ok(merged)
}

/// Work follows its exercise to another week, unless that would replace something.
fn move_work(root: &Path, from: &str, to: &str) -> Result<()> {
    for place in languages::CONVENTIONS.iter().flat_map(|it| it.places_of(REPAIRED)) {
        let old = root.join(from).join(place.trim_end_matches('/'));
        let new = root.join(to).join(place.trim_end_matches('/'));
        if old.exists() && !new.exists() {
            let moved = fs::create_dir_all(new.parent().unwrap_or(root)).and_then(|()| fs::rename(&old, &new));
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
        if out.is_empty() && self.kept_answers.iter().all(|(_, questions)| questions.is_none()) {
            out += "nothing is new\n";
        }
        if !self.kept.is_empty() {
            out += &format!("kept the edited `repaired` of {}\n", report::some_of(&self.kept, usize::MAX));
        }
        if !self.kept_cases.is_empty() {
            out += &format!("kept the cases written for {}\n", report::some_of(&self.kept_cases, usize::MAX));
        }
        for (path, questions) in &self.kept_answers {
            let news =
                questions.as_ref().map(|it| format!("; its questions have changed, so read {}", files::shown(it)));
            out += &format!("kept the answers in {}{}\n", visible::line(path), news.unwrap_or_default());
        }
        if let Some((folder, paths)) = &self.backup {
            let paths = visible::line(&paths.join(", "));
            let folder = files::shown(folder);
            out += &format!("edits to {paths} were replaced; the edited files are in {folder}\n");
        }
        out
    }
}
