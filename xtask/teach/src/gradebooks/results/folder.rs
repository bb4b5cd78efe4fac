//! Writes the results, and moves aside what they outdate.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use casebook_course::{files, parallel};
use casebook_engine::paths;

use super::last_run::ChangesBeneathMarks;
use super::pages::templates::Pages;
use super::pages::{feedback, report, review};
use super::record::{self, Record};
use super::{FeedbackZip, Graded, by_hand, similarity, totals};
use crate::gradebooks::file_names;
use crate::gradebooks::file_names::SUMMARY;
use crate::gradebooks::file_names::{BY_HAND, CACHE, FEEDBACK_ZIP, GRADEBOOK, GRADES, REPORT, TOTALS, UPLOAD};
use crate::gradebooks::gradebook::{Filled, FullMarks};
use crate::gradebooks::summary::{Differences, Summary};
use crate::platforms::Page;

const LOCK: &str = ".lock";

/// Each run writes all that these folders hold.
const FOLDERS: [&str; 4] = ["feedback", "records", "review", "similarity"];

/// One run at a time holds the folder of results.
pub struct ResultsFolder {
    dir: PathBuf,
    /// The last run that finished wrote this.
    earlier: Option<Summary>,
    /// This run puts what it outdates here.
    outdated: PathBuf,
    _lock: File,
}

pub struct WrittenResults {
    pub summary: Summary,
    /// A first run has none.
    pub changes: Option<Differences>,
    pub(crate) beneath_marks: ChangesBeneathMarks,
    /// These say what was moved aside, and where it is now.
    pub(crate) retired: Vec<(&'static str, PathBuf)>,
    pub filled: Option<Filled>,
    pub(crate) feedback_zip: FeedbackZip,
}

impl ResultsFolder {
    /// Refuses a folder in which this run would replace anything but its own earlier results.
    pub(crate) fn earlier_in(dir: &Path, exercises: &[&str]) -> Result<Option<Summary>> {
        let shown = files::shown(dir);
        let is_ours = dir.join(LOCK).exists() || dir.join(SUMMARY).exists();
        for name in [GRADES, TOTALS, REPORT, UPLOAD, FEEDBACK_ZIP, CACHE].into_iter().chain(FOLDERS) {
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
        Ok(Self { dir: dir.to_owned(), earlier, outdated: files::unused_path(&dir.join("outdated")), _lock: lock })
    }

    pub fn write(&self, graded: &Graded) -> Result<WrittenResults> {
        let Graded { staff_files, totals, .. } = graded;
        let at = |name: &str| self.dir.join(name);
        let summary = graded.summary();
        let mut retired = Vec::new();
        for (name, bytes) in &staff_files.to_keep {
            // Staff may have typed into the kept copy.
            if file_names::is_of_adjustments(name) && fs::read(at(name)).is_ok_and(|old| !bytes.starts_with(&old)) {
                retired.push(("the earlier adjustments were replaced, and are", self.retire(&at(name))?));
            } else if staff_files.overruled.contains(name) {
                retired.push(("a copy that you had edited was replaced, and is", self.retire(&at(name))?));
            }
            files::write(&at(name), bytes)?;
        }
        for name in staff_files.dropped.iter().filter(|name| at(name).exists()) {
            retired.push(("adjustments that you did not name again are", self.retire(&at(name))?));
        }
        let changes = self.earlier.as_ref().map(|earlier| summary.changes_since(earlier));
        let beneath_marks = ChangesBeneathMarks::since(&self.dir, graded)?;

        let full_marks = match staff_files.has_assignment_file {
            true => FullMarks::Assignment(staff_files.assignment.max_score()),
            false => FullMarks::Each(staff_files.assignment.parts[0].max_score, staff_files.assignment.parts.len()),
        };
        let sums: Vec<_> = totals.iter().map(|it| (it.student, it.total)).collect();
        let filled = staff_files.gradebook.as_ref().map(|book| book.fill(&sums, full_marks));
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
        let feedback_zip = FeedbackZip::of(&sums, &feedback, group_page, staff_files.gradebook.as_ref())?;
        match &feedback_zip.zip {
            Some(zip) => files::write(&at(FEEDBACK_ZIP), zip)?,
            None if at(FEEDBACK_ZIP).exists() => {
                self.retire(&at(FEEDBACK_ZIP))?;
            }
            None => {}
        }
        let sheet = by_hand::with_unmarked(&at(BY_HAND), &staff_files.assignment, totals)?;
        if let Some(sheet) = sheet {
            files::write(&at(BY_HAND), sheet)?;
        }
        files::write(&at(REPORT), report::render(&pages, graded)?)?;
        files::write(&at(GRADES), summary.as_csv()?)?;
        files::write(&at(TOTALS), totals::as_csv(&staff_files.assignment, totals)?)?;
        files::write_json(&at(SUMMARY), &summary)?;
        Ok(WrittenResults { summary, changes, beneath_marks, retired, filled, feedback_zip })
    }

    /// Writes the pages, the records and the sources, and gives each student's feedback.
    fn write_folders(&self, graded: &Graded, pages: &Pages) -> Result<Vec<Page>> {
        let marks = &graded.marks;
        let rows = Vec::from_iter(0..graded.totals.len());
        let of_one = |&row: &usize| -> Result<(Page, Vec<PathBuf>)> {
            let name = &graded.file_names[row];
            let page = feedback::render(pages, graded, row)?;
            let mut paths = Vec::from(["feedback", "review"].map(|it| self.dir.join(it).join(format!("{name}.html"))));
            files::write(&paths[0], &page.html)?;
            files::write(&paths[1], review::render(pages, graded, row)?)?;
            for (at, exercise) in marks.facts.exercises.iter().enumerate() {
                let path = record::path(&self.dir, &exercise.name, name);
                files::write_json(&path, &Record::of(graded, row, at))?;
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
        for path in present.filter(|path| !written.contains(path)) {
            self.retire(&path)?;
        }
        Ok(feedback)
    }

    fn retire(&self, path: &Path) -> Result<PathBuf> {
        let moved = self.outdated.join(paths::slash_path(&self.dir, path));
        files::write(&moved, files::read(path)?)?;
        files::remove(path)?;
        Ok(moved)
    }
}
