//! A course without the exercises whose manifests stop cargo, so that the other weeks can be graded.
//!
//! Cargo reads all of a workspace or none of it. So the course is copied, and in the copy those manifests are replaced.

mod copy;

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use casebook_course::course::{Course, Entry};
use casebook_course::files;
use casebook_course::languages::rust::LOCK_FILE;
use casebook_course::languages::rust::resolve;
use casebook_engine::home::CourseFile;

use self::copy::{MANIFEST, members, mirror};
use crate::languages::rust::manifests;

/// Keeps a broken exercise among the entries, or students' work on it would be taken for work on another.
const PLACEHOLDER: &str =
    "package = { name = \"@NAME@\", edition = \"2024\" }\ntest = [{ name = \"cases\", path = \"never-built.rs\" }]\n";

pub struct Readable {
    /// This is the course itself, or a copy that cargo can read.
    pub course: Course,
    /// This is the root of the course itself, and never of the copy.
    pub root: PathBuf,
    pub left_out: Vec<Broken>,
    /// The lock is held while the copy is in use.
    _lock: Option<File>,
}

pub struct Broken {
    /// This path is from the course's root.
    pub folder: String,
    /// This is in cargo's words.
    pub cause: String,
}

impl Broken {
    pub fn note(&self) -> String {
        format!("note: cargo cannot read {}, so it was left out", self.folder)
    }
}

impl Readable {
    /// Reads the course around `dir`. Any copy goes in the folder that `scratch` gives for the course's root.
    pub fn around(dir: &Path, scratch: impl Fn(&Path) -> PathBuf) -> Result<Self> {
        let whole = Course::around(dir).and_then(|course| match course.entries.iter().any(super::is_in_rust) {
            true => resolve(&course.root).map(|()| course),
            false => Ok(course),
        });
        let (error, root) = match (whole, CourseFile::find(dir)) {
            (Ok(course), _) => {
                return Ok(Self { root: course.root.clone(), course, left_out: Vec::new(), _lock: None });
            }
            (Err(error), Ok(Some((root, file)))) if file.handout.is_none() => (error, root),
            (Err(error), _) => return Err(error),
        };
        // If leaving out exercises is no help, the first error is the one to mend.
        let copied = Self::copied(&root, &files::resolved(&scratch(&root).join(".shadow")));
        copied.ok().filter(|it| (1..it.course.entries.len()).contains(&it.left_out.len())).ok_or(error)
    }

    fn copied(root: &Path, folder: &Path) -> Result<Self> {
        let copy = folder.join("course");
        fs::create_dir_all(&copy)?;
        let lock = File::create(folder.join("lock"))?;
        lock.lock()?;
        let mut manifest = manifests::parsed(MANIFEST, &files::read_text(&root.join(MANIFEST))?)?;
        let exercises = members(root, &manifest);
        mirror(root, &copy, &exercises)?;
        let mut list = |members: &[String]| {
            for key in ["members", "default-members"] {
                manifest["workspace"][key] = manifests::listed(members.iter().map(String::as_str));
            }
            files::write(&copy.join(MANIFEST), manifest.to_string())?;
            // Cargo drops the versions that these members do not need.
            files::write(&copy.join(LOCK_FILE), files::read(&root.join(LOCK_FILE)).unwrap_or_default())
        };
        let mut sound = Vec::new();
        let mut left_out = Vec::new();
        for folder in exercises {
            sound.push(folder.clone());
            list(&sound)?;
            if let Err(cause) = resolve(&copy) {
                let cause = cause.root_cause().to_string().replace(&*copy.to_string_lossy(), &root.to_string_lossy());
                left_out.push(Broken { folder, cause });
                sound.pop();
            }
        }
        for (number, Broken { folder, .. }) in left_out.iter().enumerate() {
            let placeholder = PLACEHOLDER.replace("@NAME@", &format!("left-out-{number}"));
            files::write(&copy.join(folder).join(MANIFEST), placeholder)?;
            sound.push(folder.clone());
        }
        list(&sound)?;
        let mut course = Course::around(&copy)?;
        for entry in course.entries.iter_mut().filter(|it| left_out.iter().any(|out| out.folder == it.path(""))) {
            entry.home.name = entry.home.dir.file_name().unwrap_or_default().to_string_lossy().into_owned();
        }
        // Its builds hold its own paths, so they are kept apart from the course's.
        course.build_folder = folder.join("target");
        Ok(Self { course, root: root.to_owned(), left_out, _lock: Some(lock) })
    }

    /// Selects the named exercise, those of the named week, or all. None that the choice covers may be missing.
    pub fn select(&self, exercise: Option<&str>, week: Option<&str>) -> Result<Vec<&Entry>> {
        let mut entries = self.course.select(exercise)?;
        let week = week.map(|week| self.course.week(week)).transpose()?;
        entries.retain(|entry| week.is_none_or(|week| entry.week == week));
        let is_chosen = |broken: &&Broken| entries.iter().any(|entry| entry.path("") == broken.folder);
        if let Some(Broken { folder, cause }) = self.left_out.iter().find(is_chosen) {
            bail!("cargo cannot read {folder}; mend it, or choose others with `--week` or `--exercise`\n\n{cause}");
        }
        if exercise.is_none() {
            self.course.refuse_strays(week.unwrap_or_default())?;
        }
        Ok(entries)
    }
}
