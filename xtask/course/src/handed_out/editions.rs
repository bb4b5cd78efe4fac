//! Tracks the editions of a handout that a folder's files may have come from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Result, ensure};
use casebook_engine::conventions::Conventions;
use casebook_engine::declarations::REPAIRED;
use casebook_engine::hash;
use casebook_engine::home::{COURSE_FILE, COURSE_FORMAT, CourseFile, HandedOut};
use serde::{Deserialize, Serialize};

use crate::languages;
use crate::plumbing::{files, tree};
use crate::recovery::UNFINISHED;

type Hashes = BTreeMap<String, String>;
type OwnFile = fn(&HandedOut) -> Option<&String>;

pub struct Editions {
    /// This is the last edition that was merged in full. A new folder's is empty.
    pub old: CourseFile,
    /// The merges of these editions were begun, and not finished.
    begun: Vec<CourseFile>,
}

#[derive(Serialize, Deserialize)]
struct Unfinished {
    format: u32,
    begun: Vec<CourseFile>,
}

impl Editions {
    /// Notes on disk that the files of `new` are about to be written, so that none is later taken for an edit.
    pub(crate) fn begin(root: &Path, new: &CourseFile) -> Result<Self> {
        let Self { old, mut begun } = Self::read(root)?;
        begun.push(new.clone());
        let unfinished = Unfinished { format: COURSE_FORMAT, begun };
        files::write_json(&root.join(UNFINISHED), &unfinished)?;
        Ok(Self { old, begun: unfinished.begun })
    }

    pub fn read(root: &Path) -> Result<Self> {
        let old = match root.join(COURSE_FILE).exists() {
            true => CourseFile::read(root)?,
            false => CourseFile { format: COURSE_FORMAT, handout: Some(BTreeMap::new()), files: Hashes::new() },
        };
        ensure!(old.handout.is_some(), "{} is a course, and no handout", root.display());
        let path = root.join(UNFINISHED);
        let unfinished = match path.exists() {
            true => files::read_stored(&path, "the list of an unfinished merge", COURSE_FORMAT)?,
            false => Unfinished { format: COURSE_FORMAT, begun: Vec::new() },
        };
        Ok(Self { old, begun: unfinished.begun })
    }

    pub fn finish(root: &Path, new: &CourseFile) -> Result<()> {
        files::write_json(&root.join(COURSE_FILE), new)?;
        files::remove(&root.join(UNFINISHED))
    }

    fn all(&self) -> impl Iterator<Item = &CourseFile> {
        self.begun.iter().chain([&self.old])
    }

    pub fn paths(&self) -> impl Iterator<Item = &String> {
        self.all().flat_map(|edition| edition.files.keys()).filter(|path| files::stays_inside(path))
    }

    /// Lists each folder that an exercise has had, with the exercise's name.
    pub fn exercises(&self) -> BTreeSet<(&String, &String)> {
        let all = self.all().flat_map(|edition| edition.handout.iter().flatten());
        all.map(|(name, exercise)| (&exercise.path, name)).filter(|(folder, _)| files::stays_inside(folder)).collect()
    }

    /// Finds where a student has written in the file of `exercise` that `which` names, among all its places.
    ///
    /// Its `new` place comes first, where a merge that was cut short has put it. An old place is then backed up.
    pub(crate) fn place_filled_in<'a>(
        &'a self,
        root: &Path,
        exercise: &str,
        new: &'a String,
        which: OwnFile,
    ) -> Option<&'a String> {
        let old = self.all().filter_map(|edition| which(edition.handout.as_ref()?.get(exercise)?));
        let is_filled =
            |path: &&String| hash::content_hash_at(&root.join(path)).is_some_and(|it| !self.has(path, Some(&it)));
        [new].into_iter().chain(old.filter(|path| files::stays_inside(path))).find(is_filled)
    }

    /// Says whether an edition has a file with this hash at `path` or, for `None`, has no file there.
    pub fn has(&self, path: &str, hash: Option<&String>) -> bool {
        self.all().any(|edition| edition.files.get(path) == hash)
    }

    /// Gives the conventions that the exercise in `folder` had when it was first there.
    pub(crate) fn conventions_in(&self, folder: &str) -> &'static Conventions {
        let mut exercises = [&self.old].into_iter().chain(&self.begun).flat_map(|it| it.handout.iter().flatten());
        exercises
            .find(|(_, it)| it.path == folder)
            .map_or(languages::CONVENTIONS[0], |(_, it)| languages::conventions_of(it))
    }

    /// Says whether `path` is a part of the `repaired` in `folder`.
    pub(crate) fn is_work(&self, path: &str, folder: &str) -> bool {
        self.conventions_in(folder).belongs_to(path, folder, REPAIRED)
    }

    /// Hashes the `repaired` in `folder` as it is now.
    pub(crate) fn present_work(&self, root: &Path, folder: &str) -> Result<Hashes> {
        Ok(tree::content_hashes(&tree::read(root, self.conventions_in(folder).files_of(&root.join(folder), REPAIRED))?))
    }

    /// Says whether the `present` files of the `repaired` in `folder` hold anything that no merge put there.
    pub fn is_edited(&self, folder: &str, present: &Hashes) -> bool {
        let given = self.paths().filter(|path| self.is_work(path, folder));
        !present.is_empty() && given.chain(present.keys()).any(|path| !self.has(path, present.get(path)))
    }
}
