//! Finds where an exercise lives, and what `fixtures/course.json` says about it.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::conventions::Conventions;
use crate::declarations::{CANDIDATE, REPAIRED};
use crate::{paths, text};

/// The file that marks a course's root.
pub const COURSE_FILE: &str = "fixtures/course.json";
/// The newest format of that file that this version reads.
pub const COURSE_FORMAT: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CourseFile {
    pub format: u32,
    /// What was handed out, by exercise. Only a handout has this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub handout: Option<BTreeMap<String, HandedOut>>,
    /// Content hashes of a handout's files as handed out, by path from the root.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct HandedOut {
    /// The exercise's folder, from the root.
    pub path: String,
    pub withheld: Vec<String>,
    pub hidden_cases: usize,
    /// The files that `repaired` is compiled among, from the root.
    #[serde(default)]
    pub sources: Vec<String>,
    /// The libraries that its code may use.
    #[serde(default)]
    pub dependencies: Vec<String>,
    /// The libraries that only its declarations and its tests may use.
    #[serde(default)]
    pub test_dependencies: Vec<String>,
    /// The table that the student fills, from the root.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub own_table: Option<String>,
    /// The file that the student answers in, from the root.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answers: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub proposals: Vec<String>,
    /// The language's name. A handout that gives none is in Rust.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// Whether the student's work is the whole of the exercise's source folder.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub adopted: bool,
}

impl CourseFile {
    /// Finds the nearest course at or above `dir`.
    pub fn find(dir: &Path) -> io::Result<Option<(PathBuf, Self)>> {
        let Some(root) = dir.ancestors().find(|root| root.join(COURSE_FILE).is_file()) else { return Ok(None) };
        Ok(Some((root.to_owned(), Self::read(root)?)))
    }

    pub fn read(root: &Path) -> io::Result<Self> {
        let path = root.join(COURSE_FILE);
        let unreadable = |cause: String| io::Error::other(format!("cannot read {}: {cause}", path.display()));
        let text = text::read(&path, 16 << 20).map_err(|error| unreadable(error.to_string()))?;
        let file: Self = serde_json::from_str(&text).map_err(|error| unreadable(error.to_string()))?;
        match file.format {
            COURSE_FORMAT => Ok(file),
            other => Err(unreadable(format!("it has format {other}, and this Casebook reads format {COURSE_FORMAT}"))),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Enclosure {
    /// The exercise has no course above it.
    Alone,
    Course,
    Handout {
        entry: Box<HandedOut>,
        /// Content hashes of this exercise's files as handed out, by path from the root.
        files: BTreeMap<String, String>,
    },
}

#[derive(Clone, Debug)]
pub struct Home {
    pub name: String,
    pub dir: PathBuf,
    pub root: PathBuf,
    pub enclosure: Enclosure,
    pub conventions: &'static Conventions,
}

impl Home {
    pub fn find(name: &str, dir: &Path, conventions: &'static Conventions) -> io::Result<Self> {
        Ok(match CourseFile::find(dir)? {
            Some((root, course)) => Self::in_course(name, dir, &root, &course, conventions),
            None => Self {
                name: name.to_owned(),
                dir: dir.to_owned(),
                root: dir.to_owned(),
                enclosure: Enclosure::Alone,
                conventions,
            },
        })
    }

    pub fn in_course(
        name: &str,
        dir: &Path,
        root: &Path,
        course: &CourseFile,
        conventions: &'static Conventions,
    ) -> Self {
        let enclosure = course.handout.as_ref().map_or(Enclosure::Course, |exercises| {
            let prefix = format!("{}/", paths::slash_path(root, dir));
            let files = course.files.iter().filter(|(path, _)| path.starts_with(&prefix));
            Enclosure::Handout {
                entry: Box::new(exercises.get(name).cloned().unwrap_or_default()),
                files: files.map(|(path, hash)| (path.clone(), hash.clone())).collect(),
            }
        });
        let is_adopted = match &enclosure {
            Enclosure::Handout { entry, .. } => entry.adopted,
            _ => dir.join(CANDIDATE).is_dir() && conventions.files_of(dir, REPAIRED).is_empty(),
        };
        let conventions = conventions.adopted.filter(|_| is_adopted).unwrap_or(conventions);
        Self { name: name.to_owned(), dir: dir.to_owned(), root: root.to_owned(), enclosure, conventions }
    }

    /// Gives the name by which users know an implementation. Nothing of an adopted exercise is called `repaired`.
    pub fn label<'a>(&self, implementation: &'a str) -> &'a str {
        if implementation == REPAIRED && self.conventions.is_adopted() {
            self.conventions.source_folder
        } else {
            implementation
        }
    }

    pub fn handed_out(&self) -> Option<&HandedOut> {
        match &self.enclosure {
            Enclosure::Handout { entry, .. } => Some(entry),
            _ => None,
        }
    }

    /// Gives the path of the table that the student fills, in a handout.
    pub fn own_table(&self) -> Option<&String> {
        self.handed_out()?.own_table.as_ref()
    }

    /// Gives the path of the file that the student answers in, in a handout.
    pub fn answers(&self) -> Option<&String> {
        self.handed_out()?.answers.as_ref()
    }

    /// Gives the command that runs a verb on this exercise.
    pub fn command(&self, verb: &str) -> String {
        format!("{} {verb} {}", self.conventions.words.verb_command, self.name)
    }

    /// Gives the command that runs this exercise's cases.
    pub fn test_command(&self) -> String {
        format!("{} {}", self.conventions.words.test_command, self.name)
    }

    /// Spells `path` as messages and records give it.
    pub fn relative(&self, path: &Path) -> String {
        paths::slash_path(&self.root, path)
    }

    pub fn transcript_path(&self) -> PathBuf {
        self.root.join("fixtures").join("transcripts").join(format!("{}.txt", self.name))
    }
}
