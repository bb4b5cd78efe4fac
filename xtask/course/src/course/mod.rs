//! Finds a course and its exercises, and picks those that a user names.

mod entry;
mod names;
mod scratch;
mod strays;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use casebook_engine::home::{COURSE_FILE, CourseFile, Home};
use casebook_engine::paths;

pub use self::entry::Entry;
pub use self::names::{position_of, week_order};
pub use self::scratch::usual_scratch;
pub use self::strays::exercise_folders;
use crate::language::Language;
use crate::languages::{self, INSTALLED_COMMAND, LONE_EXERCISE};
use crate::plumbing::files;
use crate::recovery;

pub struct Course {
    pub root: PathBuf,
    /// An exercise that stands alone has none.
    pub file: Option<CourseFile>,
    pub languages: Vec<Arc<dyn Language>>,
    /// All builds go here.
    pub build_folder: PathBuf,
    /// These are in the order of their weeks, and within one as their language lists them.
    pub entries: Vec<Entry>,
}

impl Course {
    /// Reads the course around the current folder.
    pub fn here() -> Result<Self> {
        let course = Self::around(&std::env::current_dir().context("cannot find the current folder")?)?;
        if recovery::is_cut_short(&course.root) {
            anstream::eprintln!("note: {}", recovery::CUT_SHORT);
        }
        Ok(course)
    }

    pub fn around(dir: &Path) -> Result<Self> {
        // A language's tools report paths without their links.
        let dir = &files::resolved(dir);
        let (root, file) = match CourseFile::find(dir)? {
            Some((root, file)) => (root, Some(file)),
            None => {
                let has_manifest = |dir: &Path| languages::CONVENTIONS.iter().any(|it| dir.join(it.manifest).is_file());
                let alone = dir.ancestors().find(|dir| has_manifest(dir) && dir.join("cases").is_dir());
                let root = alone.with_context(|| {
                    format!(
                        "there is no {COURSE_FILE} at or above {}, so this is no course; `{INSTALLED_COMMAND} init DIR` starts one",
                        dir.display()
                    )
                })?;
                (root.to_owned(), None)
            }
        };
        let languages = languages::in_course(&root).map_err(|error| match &file {
            Some(file) => anyhow!("{error:#}\n\n{}", recovery::advice(&root, file)),
            None => error,
        })?;
        let build_folder = languages[0].build_folder();
        let mut course = Self { root, file, languages, build_folder, entries: Vec::new() };
        for language in &course.languages {
            for (name, dir) in language.exercises() {
                if let Some(entry) = course.entry_of(&name, &dir, language) {
                    course.entries.push(entry);
                }
            }
        }
        course.entries.sort_by_cached_key(|entry| week_order(&entry.week));
        course.refuse_twins()?;
        Ok(course)
    }

    /// Transcripts, marks and submissions all go by an exercise's name.
    fn refuse_twins(&self) -> Result<()> {
        let mut folders = HashMap::new();
        for entry in &self.entries {
            if let Some(other) = folders.insert(entry.name(), entry.path("")) {
                bail!("{other} and {} are both called `{}`; rename one", entry.path(""), entry.name());
            }
        }
        Ok(())
    }

    fn entry_of(&self, name: &str, dir: &Path, language: &Arc<dyn Language>) -> Option<Entry> {
        let conventions = language.conventions();
        let (home, week) = match &self.file {
            Some(file) => {
                let week = dir.strip_prefix(self.root.join("exercises")).ok()?.parent()?;
                (Home::in_course(name, dir, &self.root, file, conventions), paths::slash_path(Path::new(""), week))
            }
            None if dir == self.root => (Home::find(name, dir, conventions).ok()?, String::new()),
            None => return None,
        };
        Some(Entry { home, week, language: language.clone() })
    }

    pub(crate) fn is_handout(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.handout.is_some())
    }

    /// Finds an exercise by its name, or by its folder as a shell completes it.
    pub fn entry(&self, name: &str) -> Result<&Entry> {
        let exercises: Vec<_> = self.entries.iter().map(|entry| (entry.name(), entry.home.dir.clone())).collect();
        Ok(&self.entries[position_of(name, &exercises)?])
    }

    /// Finds a week by its name, its folder or its number.
    pub fn week(&self, name: &str) -> Result<&str> {
        let mut weeks: Vec<_> = self.entries.iter().map(|entry| entry.week.as_str()).collect();
        weeks.dedup();
        let name = name.trim_end_matches(['/', '\\']).rsplit(['/', '\\']).next().unwrap_or_default();
        let (prefix, number, _) = week_order(name);
        let has_number = |week: &&str| {
            let (its_prefix, its_number, _) = week_order(week);
            name.ends_with(|c: char| c.is_ascii_digit())
                && its_number == number
                && (prefix.is_empty() || prefix == its_prefix)
        };
        if let Some(week) = weeks.iter().find(|week| **week == name) {
            return Ok(week);
        }
        let numbered: Vec<_> = weeks.iter().copied().filter(has_number).collect();
        match numbered[..] {
            [week] => Ok(week),
            _ => bail!("there is no week `{}`; choose from {}", name.escape_debug(), weeks.join(", ")),
        }
    }

    /// Picks the named exercise, or all of them.
    pub fn select(&self, name: Option<&str>) -> Result<Vec<&Entry>> {
        if let Some(name) = name {
            return Ok(vec![self.entry(name)?]);
        }
        if self.entries.is_empty() {
            let found = self.strays().join("\n");
            bail!("there are no exercises in {}\n{found}", self.root.join("exercises").display());
        }
        Ok(self.entries.iter().collect())
    }

    pub fn refuse_handout(&self, verb: &str) -> Result<()> {
        anyhow::ensure!(!self.is_handout(), "`{verb}` belongs in the instructor's course, and this is a handout");
        Ok(())
    }

    /// Refuses an author's verb in a handout, and in an exercise that stands alone.
    pub fn require_original(&self, verb: &str) -> Result<()> {
        self.refuse_handout(verb)?;
        anyhow::ensure!(
            self.file.is_some(),
            "`{verb}` needs a course, and there is no {COURSE_FILE} above this {LONE_EXERCISE}"
        );
        Ok(())
    }

    /// Refuses a student's verb anywhere else, where `repaired` is the worked repair.
    pub(crate) fn require_handout(&self, verb: &str) -> Result<&CourseFile> {
        let file = self.file.as_ref().filter(|_| self.is_handout());
        file.with_context(|| format!("`{verb}` is for a student's handout; here, `repaired` is the worked repair"))
    }
}
