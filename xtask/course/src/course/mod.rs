//! A course, as cargo and the folders describe it.

mod resolve;
mod scratch;
mod strays;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::recovery;
use anyhow::{Context, Result, anyhow, bail};
use cargo_metadata::{Metadata, Package, Target, TargetKind};
use casebook_engine::home::{COURSE_FILE, CourseFile, Home};
use casebook_engine::{paths, words};
use casebook_rust::CONVENTIONS;
use casebook_rust::cargo;
pub use casebook_rust::cargo::TEST_TARGET;

pub use self::resolve::resolve;
pub use self::scratch::usual_scratch;
pub use self::strays::exercise_folders;
use crate::files;

/// In a handout, exists from before a merge's first change until after its last.
pub const UNFINISHED: &str = ".unfinished-handout.json";

pub struct Course {
    pub root: PathBuf,
    /// A crate that stands alone has none.
    pub file: Option<CourseFile>,
    pub metadata: Metadata,
    /// In the order of their weeks, and within one as `default-members` lists them.
    pub entries: Vec<Entry>,
}

/// An exercise, before it is built.
#[derive(Clone)]
pub struct Entry {
    pub home: Home,
    pub week: String,
    pub package: Package,
    /// The same package, with its values just as cargo wrote them.
    pub for_building: Arc<cargo::Package>,
}

impl Entry {
    pub fn name(&self) -> &str {
        &self.home.name
    }

    /// Cargo's name for the package.
    pub fn id(&self) -> &str {
        &self.package.id.repr
    }

    /// `path` in the exercise's folder, from the root.
    pub fn path(&self, path: &str) -> String {
        self.home.relative(&self.home.dir.join(path))
    }

    /// Whether `path`, from the root, belongs to the implementation `name`.
    pub fn is_in_module(&self, path: &str, name: &str) -> bool {
        CONVENTIONS.belongs_to(path, &self.path(""), name)
    }

    pub fn is_in_any_of(&self, path: &str, names: &[String]) -> bool {
        names.iter().any(|name| self.is_in_module(path, name))
    }

    pub fn library(&self) -> Option<&Target> {
        self.package.targets.iter().find(|target| target.is_lib() || target.is_rlib())
    }
}

pub fn test_target(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|target| target.name == TEST_TARGET && target.is_kind(TargetKind::Test))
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
                let alone = dir.ancestors().find(|dir| dir.join("Cargo.toml").is_file() && dir.join("cases").is_dir());
                let root = alone.with_context(|| {
                    format!(
                        "there is no {COURSE_FILE} at or above {}, so this is no course; `cargo casebook init DIR` starts one",
                        dir.display()
                    )
                })?;
                (root.to_owned(), None)
            }
        };
        let printed = cargo::metadata(&root).map_err(|error| {
            let way_out = file.as_ref().map(|file| format!("\n\n{}", recovery::of(&root, file))).unwrap_or_default();
            anyhow!("cargo cannot read the workspace: {error}{way_out}")
        })?;
        let metadata = serde_json::from_slice(&printed).context("cannot read what cargo says of the workspace")?;
        let mut course = Self { root, file, metadata, entries: Vec::new() };
        let packages = course.metadata.packages.iter().zip(cargo::Package::all_in(&printed)?);
        course.entries =
            packages.filter_map(|(package, for_building)| course.entry_of(package, for_building)).collect();
        let listed =
            |entry: &Entry| course.metadata.workspace_default_members.iter().position(|id| *id == entry.package.id);
        course.entries.sort_by_cached_key(|entry| (week_order(&entry.week), listed(entry)));
        Ok(course)
    }

    fn entry_of(&self, package: &Package, for_building: cargo::Package) -> Option<Entry> {
        let dir = package.manifest_path.parent()?.as_std_path();
        test_target(package)?;
        let (home, week) = match &self.file {
            Some(file) => {
                let week = dir.strip_prefix(self.root.join("exercises")).ok()?.parent()?;
                (
                    Home::in_course(&package.name, dir, &self.root, file, &CONVENTIONS),
                    paths::slash_path(Path::new(""), week),
                )
            }
            None if dir == self.root => (Home::find(&package.name, dir, &CONVENTIONS).ok()?, String::new()),
            None => return None,
        };
        Some(Entry { home, week, package: package.clone(), for_building: Arc::new(for_building) })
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
