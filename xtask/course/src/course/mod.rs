//! A course: its exercises, their weeks, and how a user names them.

mod scratch;
mod strays;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use casebook_engine::home::{COURSE_FILE, CourseFile, Home};
use casebook_engine::{paths, words};

pub use self::scratch::usual_scratch;
pub use self::strays::exercise_folders;
use crate::language::Language;
use crate::recovery::{self, UNFINISHED};
use crate::{files, languages};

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

/// An exercise, before it is built.
#[derive(Clone)]
pub struct Entry {
    pub home: Home,
    pub week: String,
    pub language: Arc<dyn Language>,
}

impl Entry {
    pub fn name(&self) -> &str {
        &self.home.name
    }

    /// `path` in the exercise's folder, from the root.
    pub fn path(&self, path: &str) -> String {
        self.home.relative(&self.home.dir.join(path))
    }

    /// Whether `path`, from the root, belongs to the implementation `name`.
    pub fn is_in_module(&self, path: &str, name: &str) -> bool {
        self.home.conventions.belongs_to(path, &self.path(""), name)
    }

    pub fn is_in_any_of(&self, path: &str, names: &[String]) -> bool {
        names.iter().any(|name| self.is_in_module(path, name))
    }
}

/// Sorts `week-2` before `week-10`.
pub fn week_order(week: &str) -> (String, u64, String) {
    let (prefix, rest) = week.split_at(week.find(|c: char| c.is_ascii_digit()).unwrap_or(week.len()));
    let digits = rest.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
    (prefix.to_owned(), digits.parse().unwrap_or(0), week.to_owned())
}

/// Which of `exercises`, each a name and a folder, the user means by `name`.
pub fn position_of(name: &str, exercises: &[(&str, PathBuf)]) -> Result<usize> {
    let named = files::resolved(Path::new(name));
    let by_folder = || exercises.iter().position(|(_, dir)| dir.ends_with(name) || named == files::resolved(dir));
    let by_name = exercises.iter().position(|(its_name, _)| *its_name == name);
    by_name.or_else(by_folder).filter(|_| !name.is_empty()).with_context(|| {
        let names: Vec<_> = exercises.iter().map(|(name, _)| *name).collect();
        format!("there is no exercise `{}`; {}", name.escape_debug(), words::suggest(name, &names))
    })
}

impl Course {
    /// The course around the current folder.
    pub fn here() -> Result<Self> {
        let course = Self::around(&std::env::current_dir().context("cannot find the current folder")?)?;
        if course.root.join(UNFINISHED).exists() {
            anstream::eprintln!("note: {}", recovery::CUT_SHORT);
        }
        Ok(course)
    }

    pub fn around(dir: &Path) -> Result<Self> {
        // Cargo reports paths without their links.
        let dir = &files::resolved(dir);
        let (root, file) = match CourseFile::find(dir)? {
            Some((root, file)) => (root, Some(file)),
            None => {
                let has_manifest = |dir: &Path| languages::CONVENTIONS.iter().any(|it| dir.join(it.manifest).is_file());
                let alone = dir.ancestors().find(|dir| has_manifest(dir) && dir.join("cases").is_dir());
                let root = alone.with_context(|| {
                    format!(
                        "there is no {COURSE_FILE} at or above {}, so this is no course; `cargo casebook init DIR` starts one",
                        dir.display()
                    )
                })?;
                (root.to_owned(), None)
            }
        };
        let languages = languages::in_course(&root).map_err(|error| match &file {
            Some(file) => anyhow!("{error:#}\n\n{}", recovery::of(&root, file)),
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
        Ok(course)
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

    pub fn is_handout(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.handout.is_some())
    }

    /// By its name, or by its folder as a shell completes it.
    pub fn entry(&self, name: &str) -> Result<&Entry> {
        let exercises: Vec<_> = self.entries.iter().map(|entry| (entry.name(), entry.home.dir.clone())).collect();
        Ok(&self.entries[position_of(name, &exercises)?])
    }

    /// By its name, its folder or its number.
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
        match (
            weeks.iter().find(|week| **week == name),
            &weeks.iter().copied().filter(has_number).collect::<Vec<_>>()[..],
        ) {
            (Some(week), _) | (None, [week]) => Ok(week),
            _ => bail!("there is no week `{}`; choose from {}", name.escape_debug(), weeks.join(", ")),
        }
    }

    /// The named exercise, or all of them.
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

    /// Refuses an author's verb in a handout, and in a crate that stands alone.
    pub fn require_original(&self, verb: &str) -> Result<()> {
        self.refuse_handout(verb)?;
        anyhow::ensure!(self.file.is_some(), "`{verb}` needs a course, and there is no {COURSE_FILE} above this crate");
        Ok(())
    }

    /// Refuses a student's verb anywhere else, where `repaired` is the worked repair.
    pub fn require_handout(&self, verb: &str) -> Result<&CourseFile> {
        let file = self.file.as_ref().filter(|_| self.is_handout());
        file.with_context(|| format!("`{verb}` is for a student's handout; here, `repaired` is the worked repair"))
    }
}
