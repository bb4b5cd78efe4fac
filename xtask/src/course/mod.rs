//! A course, as cargo and the folders describe it.

mod strays;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use cargo_metadata::{Metadata, MetadataCommand, Package, Target, TargetKind};
use casebook::home::{COURSE_FILE, CourseFile, Home};
use casebook::{paths, sources, words};
use tempfile::TempDir;

/// The name of an exercise's test target.
pub const TEST_TARGET: &str = "cases";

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
        sources::is_in_module(path, &self.path(""), name)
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

/// [`Course::scratch`], for when cargo cannot read the workspace.
pub fn usual_scratch(root: &Path) -> PathBuf {
    root.join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into())).join("casebook")
}

impl Course {
    /// The course around the current folder.
    pub fn here() -> Result<Self> {
        Self::around(&std::env::current_dir().context("cannot find the current folder")?)
    }

    pub fn around(dir: &Path) -> Result<Self> {
        let (root, file) = match CourseFile::find(dir).map_err(|message| anyhow!(message))? {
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
        let mut command = MetadataCommand::new();
        let metadata = command.current_dir(&root).no_deps().exec().context("cargo cannot read the workspace")?;
        let mut course = Self { root, file, metadata, entries: Vec::new() };
        course.entries = course.metadata.packages.iter().filter_map(|package| course.entry_of(package)).collect();
        let listed =
            |entry: &Entry| course.metadata.workspace_default_members.iter().position(|id| *id == entry.package.id);
        course.entries.sort_by_cached_key(|entry| (week_order(&entry.week), listed(entry)));
        Ok(course)
    }

    fn entry_of(&self, package: &Package) -> Option<Entry> {
        let dir = package.manifest_path.parent()?.as_std_path();
        test_target(package)?;
        let (home, week) = match &self.file {
            Some(file) => {
                let week = dir.strip_prefix(self.root.join("exercises")).ok()?.parent()?;
                (Home::in_course(&package.name, dir, &self.root, file), paths::slash_path(Path::new(""), week))
            }
            None if dir == self.root => (Home::find(&package.name, dir).ok()?, String::new()),
            None => return None,
        };
        Some(Entry { home, week, package: package.clone() })
    }

    /// Where the xtask keeps what it makes.
    pub fn scratch(&self) -> PathBuf {
        self.metadata.target_directory.as_std_path().join("casebook")
    }

    /// A folder in [`Self::scratch`] that is removed when dropped.
    pub fn temporary(&self, purpose: &str) -> Result<TempDir> {
        let parent = self.scratch();
        let made = fs::create_dir_all(&parent).and_then(|()| TempDir::with_prefix_in(format!("{purpose}-"), &parent));
        made.with_context(|| format!("cannot make a folder in {}", parent.display()))
    }

    pub fn is_handout(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.handout.is_some())
    }

    /// By its name, or by its folder as a shell completes it.
    pub fn entry(&self, name: &str) -> Result<&Entry> {
        let by_folder = |entry: &&Entry| {
            let named = Path::new(name).canonicalize().ok();
            entry.home.dir.ends_with(name) && !name.is_empty()
                || named.is_some() && named == entry.home.dir.canonicalize().ok()
        };
        let by_name = self.entries.iter().find(|entry| entry.name() == name);
        by_name.or_else(|| self.entries.iter().find(by_folder)).with_context(|| {
            let names: Vec<_> = self.entries.iter().map(Entry::name).collect();
            format!("there is no exercise `{}`; {}", name.escape_debug(), words::suggest(name, &names))
        })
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
