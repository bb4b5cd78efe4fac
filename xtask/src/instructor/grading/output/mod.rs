//! The folder of results.

mod feedback;
mod gradebook;
mod own_cases;
mod page;
mod record;
mod report;
mod summary;

use std::collections::{BTreeSet, HashSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use casebook::{hash, paths};

pub use self::gradebook::{Filled, Gradebook};
pub use self::summary::Summary;
use super::marks::Marks;
use crate::{files, parallel};

const LOCK: &str = ".lock";
const SUMMARY: &str = "results.json";
pub const GRADES: &str = "grades.csv";
pub const REPORT: &str = "report.html";
pub const GRADEBOOK: &str = "gradebook.csv";
pub const ADJUSTMENTS: &str = "adjustments.csv";
pub const CACHE: &str = "cache";

/// Held by one run at a time.
pub struct Results {
    pub dir: PathBuf,
    /// Of the last run that finished.
    pub earlier: Option<Summary>,
    _lock: File,
}

impl Results {
    /// Refuses a folder in which this run would replace anything but its own earlier results.
    pub fn earlier_in(dir: &Path, exercises: &[&str]) -> Result<Option<Summary>> {
        let shown = files::shown(dir);
        let is_ours = dir.join(LOCK).exists() || dir.join(SUMMARY).exists();
        for name in [GRADES, REPORT, CACHE, "feedback", "records"] {
            ensure!(
                is_ours || !dir.join(name).exists(),
                "{shown} has a {name} that is not of Casebook's; choose another folder"
            );
        }
        let earlier = dir.join(SUMMARY).exists().then(|| Summary::read(&dir.join(SUMMARY))).transpose()?;
        let others =
            earlier.iter().flat_map(|earlier| &earlier.exercises).find(|name| !exercises.contains(&name.as_str()));
        if let Some(other) = others {
            anyhow::bail!("{shown} holds marks for {other}, which this run would drop; choose another folder");
        }
        Ok(earlier)
    }

    pub fn open(dir: &Path, exercises: &[&str]) -> Result<Self> {
        let (shown, earlier) = (files::shown(dir), Self::earlier_in(dir, exercises)?);
        let lock = fs::create_dir_all(dir).and_then(|()| File::create(dir.join(LOCK)));
        let lock = lock.with_context(|| format!("cannot write in {shown}"))?;
        lock.try_lock().with_context(|| format!("another run is writing to {shown}"))?;
        Ok(Self { dir: dir.to_owned(), earlier, _lock: lock })
    }

    pub fn write(&self, marks: &Marks, summary: &Summary) -> Result<()> {
        let pages = page::Pages::new()?;
        let names = file_names(marks);
        let rows: Vec<_> = marks.rows.iter().zip(&names).collect();
        let written = parallel::map(&rows, parallel::processors(), |((student, row), name)| -> Result<Vec<PathBuf>> {
            let mut paths = vec![self.dir.join("feedback").join(format!("{name}.html"))];
            files::write(&paths[0], feedback::render(&pages, marks, student, row)?)?;
            for (marker, mark) in marks.markers.iter().zip(row) {
                let path = self.dir.join("records").join(marker.entry.name()).join(format!("{name}.json"));
                files::write_json(&path, &record::Record::of(marks.grader, student, marker, mark))?;
                paths.push(path);
            }
            Ok(paths)
        });
        let written: HashSet<_> = written.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        // The pages of someone who is no longer in the download must not pass for this run's.
        let retired = files::unused(&self.dir.join("outdated"));
        for path in ["feedback", "records"].iter().flat_map(|folder| paths::files_under(&self.dir.join(folder))) {
            if !written.contains(&path) {
                self.retire(&path, &retired)?;
            }
        }
        files::write(&self.dir.join(REPORT), report::render(&pages, marks, &names)?)?;
        files::write(&self.dir.join(GRADES), summary.as_csv()?)?;
        files::write_json(&self.dir.join(SUMMARY), summary)
    }

    /// Moves an earlier run's filled gradebook aside, if this run leaves it behind the marks.
    pub fn retire_gradebook(&self) -> Result<Option<PathBuf>> {
        let (path, retired) = (self.dir.join(GRADEBOOK), files::unused(&self.dir.join("outdated")));
        path.exists().then(|| self.retire(&path, &retired)).transpose()
    }

    fn retire(&self, path: &Path, folder: &Path) -> Result<PathBuf> {
        let moved = folder.join(paths::slash_path(&self.dir, path));
        files::write(&moved, files::read(path)?)?;
        files::remove(path).map(|()| moved)
    }
}

/// One for each student, valid on every system, and distinct even where letter case is ignored.
fn file_names(marks: &Marks) -> Vec<String> {
    let mut taken = BTreeSet::from(["con", "prn", "aux", "nul"].map(str::to_owned));
    let name = |label: String| {
        let is_kept = |c: char| c.is_alphanumeric() || "-_ (),'".contains(c);
        let safe: String = label.chars().map(|c| if is_kept(c) { c } else { '_' }).collect();
        let safe = safe[..safe.floor_char_boundary(120)].trim().to_owned();
        match !safe.is_empty() && taken.insert(safe.to_lowercase()) {
            true => safe,
            false => format!("{safe}-{}", &hash::sha256(label.as_bytes())[..8]),
        }
    };
    marks.rows.iter().map(|(student, _)| student.identity.label()).map(name).collect()
}
