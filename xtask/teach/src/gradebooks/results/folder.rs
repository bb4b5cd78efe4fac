//! Writes the results, and moves aside what they outdate.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use casebook_course::{files, parallel};
use casebook_engine::paths;

use super::last_run::Moved;
use super::pages::templates::Pages;
use super::pages::{feedback, report, review};
use super::record::{self, Record};
use super::{Graded, Returns, by_hand, similarity, totals};
use crate::gradebooks::file_names::{ADJUSTMENTS, BY_HAND, CACHE, GRADEBOOK, GRADES, REPORT, RETURNS, TOTALS, UPLOAD};
use crate::gradebooks::gradebook::{Filled, Worth};
use crate::gradebooks::summary::Summary;
use crate::platforms::Page;

const LOCK: &str = ".lock";
const SUMMARY: &str = "results.json";
/// All that they hold is written by each run.
const FOLDERS: [&str; 4] = ["feedback", "records", "review", "similarity"];

/// Held by one run at a time.
pub struct Results {
    dir: PathBuf,
    /// Of the last run that finished.
    earlier: Option<Summary>,
    /// Where this run puts what it outdates.
    outdated: PathBuf,
    _lock: File,
}

pub struct Written {
    pub summary: Summary,
    /// Since the last run, if there was one: in the marks, and in the totals by some other cause.
    pub changes: Option<[Vec<String>; 2]>,
    pub moved: Moved,
    /// What was moved aside, and where it is now.
    pub retired: Vec<(&'static str, PathBuf)>,
    pub filled: Option<Filled>,
    pub returns: Returns,
}

impl Results {
    /// Refuses a folder in which this run would replace anything but its own earlier results.
    pub fn earlier_in(dir: &Path, exercises: &[&str]) -> Result<Option<Summary>> {
        let shown = files::shown(dir);
        let is_ours = dir.join(LOCK).exists() || dir.join(SUMMARY).exists();
        for name in [GRADES, TOTALS, REPORT, UPLOAD, RETURNS, CACHE].into_iter().chain(FOLDERS) {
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
        let shown = files::shown(dir);
        let earlier = Self::earlier_in(dir, exercises)?;
        let lock = fs::create_dir_all(dir).and_then(|()| File::create(dir.join(LOCK)));
        let lock = lock.with_context(|| format!("cannot write in {shown}"))?;
        lock.try_lock().with_context(|| format!("another run is writing to {shown}"))?;
        Ok(Self { dir: dir.to_owned(), earlier, outdated: files::unused(&dir.join("outdated")), _lock: lock })
    }

    pub fn write(&self, graded: &Graded) -> Result<Written> {
        let Graded { staff_files, totals, .. } = graded;
        let at = |name: &str| self.dir.join(name);
        let summary = graded.summary();
        let mut retired = Vec::new();
        for (name, bytes) in &staff_files.to_keep {
            // Staff may have typed into the kept copy.
            if *name == ADJUSTMENTS && fs::read(at(name)).is_ok_and(|old| !bytes.starts_with(&old)) {
                retired.push(("the earlier adjustments were replaced, and are", self.retire(&at(name))?));
            } else if staff_files.overruled.contains(name) {
                retired.push(("a copy that you had edited was replaced, and is", self.retire(&at(name))?));
            }
            files::write(&at(name), bytes)?;
        }
        let changes = self.earlier.as_ref().map(|earlier| summary.changes_since(earlier));
        let moved = Moved::since(&self.dir, graded)?;

        let worth = match staff_files.has_assignment_file {
            true => Worth::Assignment(staff_files.assignment.max_score()),
            false => Worth::Each(staff_files.assignment.parts[0].max_score, staff_files.assignment.parts.len()),
        };
        let sums: Vec<_> = totals.iter().map(|it| (it.student, it.total)).collect();
        let filled = staff_files.gradebook.as_ref().map(|book| book.fill(&sums, worth));
        if let Some(filled) = &filled {
            files::write(&at(GRADEBOOK), &filled.bytes)?;
            files::write(&at(UPLOAD), &filled.upload)?;
        } else if self.earlier.as_ref().is_some_and(|earlier| summary.outdates(earlier)) {
            let moved = [GRADEBOOK, UPLOAD].map(at).into_iter().filter(|it| it.exists()).map(|it| self.retire(&it));
            let moved = moved.collect::<Result<Vec<_>>>()?;
            retired.extend(moved.into_iter().take(1).map(|path| ("the filled gradebook is out of date, and is", path)));
        }

        let pages = Pages::new()?;
        let feedback = self.write_folders(graded, &pages)?;
        let group_page = |rows: &[usize]| feedback::render_for_group(&pages, graded, rows);
        let returns = Returns::of(&sums, &feedback, group_page, staff_files.gradebook.as_ref())?;
        match &returns.zip {
            Some(zip) => files::write(&at(RETURNS), zip)?,
            None if at(RETURNS).exists() => _ = self.retire(&at(RETURNS))?,
            None => {}
        }
        let sheet = by_hand::with_unmarked(&at(BY_HAND), &staff_files.assignment, totals)?;
        sheet.iter().try_for_each(|sheet| files::write(&at(BY_HAND), sheet))?;
        files::write(&at(REPORT), report::render(&pages, graded)?)?;
        files::write(&at(GRADES), summary.as_csv()?)?;
        files::write(&at(TOTALS), totals::as_csv(&staff_files.assignment, totals)?)?;
        files::write_json(&at(SUMMARY), &summary)?;
        Ok(Written { summary, changes, moved, retired, filled, returns })
    }

    /// Gives each student's feedback.
    fn write_folders(&self, graded: &Graded, pages: &Pages) -> Result<Vec<Page>> {
        let marks = &graded.marks;
        let rows = Vec::from_iter(0..graded.totals.len());
        let of_one = |&row: &usize| -> Result<(Page, Vec<PathBuf>)> {
            let name = &graded.file_names[row];
            let page = feedback::render(pages, graded, row)?;
            let mut paths = Vec::from(["feedback", "review"].map(|it| self.dir.join(it).join(format!("{name}.html"))));
            files::write(&paths[0], &page.html)?;
            files::write(&paths[1], review::render(pages, graded, row)?)?;
            for (marker, mark) in marks.markers.iter().zip(&marks.rows[row].1) {
                let path = record::path(&self.dir, marker, name);
                files::write_json(&path, &Record::of(marks.grader, &graded.totals[row], marker, mark))?;
                paths.push(path);
            }
            Ok((page, paths))
        };
        let all = parallel::map(&rows, parallel::processors(), of_one).into_iter();
        let (feedback, written): (Vec<_>, Vec<_>) = all.collect::<Result<_>>()?;
        let mut written: HashSet<_> = written.into_iter().flatten().collect();
        for (name, bytes) in similarity::sources(marks) {
            let path = self.dir.join("similarity").join(name);
            files::write(&path, bytes)?;
            written.insert(path);
        }
        // The pages of someone who is no longer in the download must not pass for this run's.
        let present = FOLDERS.iter().flat_map(|folder| paths::files_under(&self.dir.join(folder)));
        present.filter(|path| !written.contains(path)).try_for_each(|path| self.retire(&path).map(drop))?;
        Ok(feedback)
    }

    fn retire(&self, path: &Path) -> Result<PathBuf> {
        let moved = self.outdated.join(paths::slash_path(&self.dir, path));
        files::write(&moved, files::read(path)?)?;
        files::remove(path).map(|()| moved)
    }
}
