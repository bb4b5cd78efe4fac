//! Brings a handout up to date. Wherever that is cut short, running it again finishes it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use casebook_engine::conventions::Conventions;
use casebook_engine::declarations::REPAIRED;
use casebook_engine::hash;
use casebook_engine::home::{CourseFile, HandedOut};

use super::date::DATE_FILE;
use super::editions::Editions;
use super::merged::Merged;
use super::{BACKUPS, back_up, originals_path, with_cases_of};
use crate::languages;
use crate::plumbing::files;
use crate::plumbing::tree::Tree;

/// Makes `root` the handout of `file` and `tree`.
///
/// No edited `repaired`, own case or answer is touched, and no other edit is lost.
pub fn merge(root: &Path, file: &CourseFile, tree: &Tree) -> Result<Merged> {
    let editions = Editions::begin(root, file)?;
    // A dot file that the new one lacks was lost on the way, and is still needed.
    let paths: BTreeSet<_> = editions.paths().filter(|path| !path.starts_with('.')).chain(tree.keys()).collect();
    let folders: BTreeSet<_> = paths.iter().filter_map(|path| Path::new(path).parent()).collect();
    for folder in folders {
        files::remove_abandoned_drafts(&root.join(folder));
    }
    let mut merge = Merge {
        root,
        editions: &editions,
        old_exercises: &editions.old.handout.clone().unwrap_or_default(),
        new_exercises: &file.handout.clone().unwrap_or_default(),
        new_hashes: &file.files,
        tree,
        paths,
        merged: Merged::default(),
    };
    merge.move_edited_work()?;
    merge.keep_edited_work()?;
    merge.keep_own_cases()?;
    merge.keep_answers()?;
    merge.note_added_exercises();
    merge.replace_the_rest()?;
    Editions::finish(root, file)?;
    Ok(merge.merged)
}

struct Merge<'a> {
    root: &'a Path,
    editions: &'a Editions,
    old_exercises: &'a BTreeMap<String, HandedOut>,
    new_exercises: &'a BTreeMap<String, HandedOut>,
    new_hashes: &'a BTreeMap<String, String>,
    tree: &'a Tree,
    /// These files may still be replaced or removed. Each step takes out those that it keeps.
    paths: BTreeSet<&'a String>,
    merged: Merged,
}

impl Merge<'_> {
    fn move_edited_work(&self) -> Result<()> {
        for (folder, name) in self.editions.exercises() {
            if let Some(new) = self.new_exercises.get(name).filter(|new| new.path != *folder)
                && self.editions.is_edited(folder, &self.editions.present_work(self.root, folder)?)
            {
                move_work(self.root, folder, &new.path, self.editions.conventions_in(folder))?;
            }
        }
        Ok(())
    }

    fn keep_edited_work(&mut self) -> Result<()> {
        for (folder, name) in self.editions.exercises() {
            let present = self.editions.present_work(self.root, folder)?;
            let new = self.new_hashes.iter().filter(|(path, _)| self.editions.is_work(path, folder));
            if self.editions.is_edited(folder, &present) {
                self.paths.retain(|path| !self.editions.is_work(path, folder));
                self.merged.kept.push(name.clone());
            } else if !present.is_empty()
                && !present.iter().eq(new)
                && self.old_exercises.contains_key(name)
                && self.new_exercises.contains_key(name)
            {
                self.merged.restarted.push(name.clone());
            }
        }
        Ok(())
    }

    fn keep_own_cases(&mut self) -> Result<()> {
        for (name, exercise) in self.new_exercises {
            let Some(path) = &exercise.own_table else { continue };
            let filled = self.editions.place_filled_in(self.root, name, path, |it| it.own_table.as_ref());
            let Some((filled, given)) = filled.zip(self.tree.get(path)) else { continue };
            let present = files::read(&self.root.join(filled))?;
            let table = with_cases_of(given, &present);
            if filled != path || table != present {
                files::write(&self.root.join(path), table)?;
                self.merged.changed.push(path.clone());
            }
            self.paths.remove(path);
            self.merged.kept_cases.push(name.clone());
        }
        Ok(())
    }

    fn keep_answers(&mut self) -> Result<()> {
        for (name, exercise) in self.new_exercises {
            let Some(path) = &exercise.answers else { continue };
            let filled = self.editions.place_filled_in(self.root, name, path, |it| it.answers.as_ref());
            let Some((filled, questions)) = filled.zip(self.tree.get(path)) else { continue };
            files::write(&self.root.join(path), files::read(&self.root.join(filled))?)?;
            self.paths.remove(path);
            let mut new_questions = None;
            if self.editions.old.files.get(filled) != self.new_hashes.get(path) {
                let place = files::unused_path(&self.root.join(BACKUPS).join("new-questions")).join(path);
                files::write(&place, questions)?;
                new_questions = Some(place);
            }
            self.merged.kept_answers.push((path.clone(), new_questions));
        }
        Ok(())
    }

    fn note_added_exercises(&mut self) {
        let added = self.new_exercises.keys().filter(|name| !self.old_exercises.contains_key(*name));
        self.merged.added = added.cloned().collect();
        self.merged.added.sort_by_key(|name| &self.new_exercises[name].path);
    }

    fn is_of_an_added_exercise(&self, path: &str) -> bool {
        self.merged.added.iter().any(|name| {
            path.starts_with(&format!("{}/", self.new_exercises[name].path)) || path == originals_path(name)
        })
    }

    fn replace_the_rest(&mut self) -> Result<()> {
        let old_hashes = &self.editions.old.files;
        let mut edited = Vec::new();
        let mut outdated = Vec::new();
        for &path in &self.paths {
            let present = hash::content_hash_at(&self.root.join(path));
            let new = self.new_hashes.get(path);
            let is_edited = present.is_some() && !self.editions.has(path, present.as_ref());
            // A student's edit to a file that the instructor has not changed stays.
            if present.as_ref() == new || (is_edited && path != DATE_FILE && old_hashes.get(path) == new) {
                continue;
            }
            if is_edited && !languages::LOCK_FILES.contains(&path.as_str()) {
                edited.push(path.clone());
            }
            outdated.push(path);
            if !old_hashes.is_empty() && path != DATE_FILE && !self.is_of_an_added_exercise(path) {
                let list =
                    if self.tree.contains_key(path) { &mut self.merged.changed } else { &mut self.merged.removed };
                list.push(path.clone());
            }
        }
        if !edited.is_empty() {
            self.merged.backup = Some((back_up(self.root, "update", &edited)?, edited));
        }
        // Removals come last, so that no manifest ever names what is not there.
        outdated.sort_by_key(|path| (!self.tree.contains_key(*path), languages::writing_order(path)));
        for path in outdated {
            match self.tree.get(path) {
                Some(bytes) => files::write(&self.root.join(path), bytes)?,
                None => files::remove(&self.root.join(path))?,
            }
        }
        Ok(())
    }
}

/// Work follows its exercise to another week, unless that would replace something.
fn move_work(root: &Path, from: &str, to: &str, conventions: &Conventions) -> Result<()> {
    for place in conventions.places_of(REPAIRED) {
        let old = root.join(from).join(place.trim_end_matches('/'));
        let new = root.join(to).join(place.trim_end_matches('/'));
        if old.exists() && !new.exists() {
            let moved = fs::create_dir_all(new.parent().unwrap_or(root)).and_then(|()| fs::rename(&old, &new));
            moved.with_context(|| format!("cannot move {} to {}", old.display(), new.display()))?;
        }
    }
    Ok(())
}
