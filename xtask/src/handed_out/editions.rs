//! The editions of a handout that a folder's files may have come from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use casebook::home::{COURSE_FILE, COURSE_FORMAT, CourseFile};
use casebook::shape::REPAIRED;
use casebook::sources;
use serde::{Deserialize, Serialize};

use crate::course::UNFINISHED;
use crate::files;

type Hashes = BTreeMap<String, String>;

pub struct Editions {
    /// The last that was merged in full. A new folder's is empty.
    pub old: CourseFile,
    begun: Vec<CourseFile>,
}

#[derive(Serialize, Deserialize)]
struct Unfinished {
    format: u32,
    begun: Vec<CourseFile>,
}

impl Editions {
    /// Notes on disk that the files of `new` are about to be written, so that none is later taken for an edit.
    pub fn begin(root: &Path, new: &CourseFile) -> Result<Self> {
        let old = match root.join(COURSE_FILE).exists() {
            true => CourseFile::read(root).map_err(|why| anyhow!(why))?,
            false => CourseFile { format: COURSE_FORMAT, handout: Some(BTreeMap::new()), files: Hashes::new() },
        };
        ensure!(old.handout.is_some(), "{} is a course, and no handout", root.display());
        let path = root.join(UNFINISHED);
        let mut unfinished = match path.exists() {
            true => files::read_stored(&path, "the list of an unfinished merge", COURSE_FORMAT)?,
            false => Unfinished { format: COURSE_FORMAT, begun: Vec::new() },
        };
        unfinished.begun.push(new.clone());
        files::write_json(&path, &unfinished)?;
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

    /// Each folder that an exercise has had, with its name.
    pub fn exercises(&self) -> BTreeSet<(&String, &String)> {
        let all = self.all().flat_map(|edition| edition.handout.iter().flatten());
        all.map(|(name, exercise)| (&exercise.path, name)).filter(|(folder, _)| files::stays_inside(folder)).collect()
    }

    /// Each place that the student's table of an exercise has had.
    pub fn own_tables<'a>(&'a self, exercise: &'a str) -> impl Iterator<Item = &'a String> {
        let paths = self.all().filter_map(move |edition| edition.handout.as_ref()?.get(exercise)?.own_table.as_ref());
        paths.filter(|path| files::stays_inside(path))
    }

    /// Whether an edition has a file with this hash at `path` or, for `None`, has no file there.
    pub fn has(&self, path: &str, hash: Option<&String>) -> bool {
        self.all().any(|edition| edition.files.get(path) == hash)
    }

    /// Whether the `present` files of the `repaired` in `folder` hold anything that no merge put there.
    pub fn is_edited(&self, folder: &str, present: &Hashes) -> bool {
        let given = self.paths().filter(|path| sources::is_in_module(path, folder, REPAIRED));
        !present.is_empty() && given.chain(present.keys()).any(|path| !self.has(path, present.get(path)))
    }
}

/// The hashes of the `repaired` in `folder`, among those of a handout's files.
pub fn work_among(files: &Hashes, folder: &str) -> Hashes {
    let own = files.iter().filter(|(path, _)| sources::is_in_module(path, folder, REPAIRED));
    own.map(|(path, hash)| (path.clone(), hash.clone())).collect()
}
