//! The instructor's own files for one run: those named on the command line, and those kept with the results.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use casebook_course::course::Entry;
use casebook_course::files;

use super::adjustments::earlier::EarlierAdjustments;
use super::adjustments::{Adjustments, partners, people, rows};
use super::assignment::Assignment;
use super::by_staff::{Marking, Strays};
use super::copies::Copies;
use super::gradebook::Gradebook;
use super::summary::Summary;
use super::{enrolment, file_names};
use crate::intake::Student;
use crate::languages::Readable;
use crate::marking::Scoring;
use crate::platforms::Roster;
use crate::platforms::classroom::Classroom;
use std::collections::HashSet;

const USUAL_MAX_SCORE: f64 = 100.0;

/// The instructor's choices for one run. What is not chosen is taken from the last run, or has its default.
#[derive(Default)]
pub struct Options {
    pub assignment: Option<PathBuf>,
    pub exercise: Vec<String>,
    pub week: Option<String>,
    pub scoring: Option<Scoring>,
    pub max_score: Option<f64>,
    pub gradebook: Option<PathBuf>,
    pub column: Option<String>,
    pub roster: Option<PathBuf>,
    pub adjust: Vec<PathBuf>,
}

pub struct StaffFiles {
    pub assignment: Assignment,
    /// Without a file, the command line describes the assignment.
    pub(crate) has_assignment_file: bool,
    pub scoring: Scoring,
    pub gradebook: Option<Gradebook>,
    pub adjustments: Adjustments,
    /// These files are to be kept as they were read, under these names among the results.
    pub to_keep: Vec<(String, Vec<u8>)>,
    /// These are the copies that staff have edited, and that this run replaces.
    pub(crate) overruled: Vec<String>,
    /// These are the copies that no longer apply.
    pub(crate) dropped: Vec<String>,
    /// This is the gradebook as it was read, if later runs will not follow it.
    pub(crate) unfollowed_export: Option<Vec<u8>>,
    /// This is all that markers have done in the browser.
    pub(crate) marking: Marking,
    pub(crate) strays: Strays,
    /// A line tells of each file that was used without being named.
    pub used: Vec<String>,
    pub notes: Vec<String>,
}

impl Options {
    /// Reads the assignment, and lists its exercises in its own order.
    pub fn assignment<'c>(&self, readable: &'c Readable, out: &Path) -> Result<(Assignment, Vec<&'c Entry>)> {
        let select = |names: &[&str]| -> Result<Vec<&'c Entry>> {
            let mut entries: Vec<&Entry> = Vec::new();
            for name in names {
                let entry = readable.select(Some(name), None)?[0];
                if entries.iter().all(|other| other.name() != entry.name()) {
                    entries.push(entry);
                }
            }
            Ok(entries)
        };
        let file = Copies::in_results(out)?.choose(self.assignment.as_ref(), file_names::ASSIGNMENT)?;
        let Some(path) = file.map(|file| file.path) else {
            let entries = match &self.exercise.iter().map(String::as_str).collect::<Vec<_>>()[..] {
                [] => readable.select(None, self.week.as_deref())?,
                names => select(names)?,
            };
            let names: Vec<_> = entries.iter().map(|entry| entry.name()).collect();
            return Ok((Assignment::of_equal(&names, self.max_score.unwrap_or(USUAL_MAX_SCORE)), entries));
        };
        ensure!(
            self.exercise.is_empty() && self.week.is_none() && self.max_score.is_none(),
            "{} says what is graded here; edit that, and leave out `--exercise`, `--week` and `--max-score`",
            files::shown(&path)
        );
        let assignment = Assignment::read(&path, &Vec::from_iter(readable.course.entries.iter().map(Entry::name)))?;
        let entries = select(&assignment.exercises())?;
        Ok((assignment, entries))
    }
}

impl StaffFiles {
    /// Makes `students` those who get a mark: clones get their owners' names, and groups become their members.
    pub fn read(
        options: &Options,
        assignment: Assignment,
        out: &Path,
        earlier: Option<&Summary>,
        students: &mut Vec<Student>,
    ) -> Result<Self> {
        Self::read_with(options, assignment, out, earlier, students, None)
    }

    /// `unsaved` stands in for the markers' files, so that a change can be tried before it is saved.
    pub(crate) fn read_with(
        options: &Options,
        assignment: Assignment,
        out: &Path,
        earlier: Option<&Summary>,
        students: &mut Vec<Student>,
        unsaved: Option<Marking>,
    ) -> Result<Self> {
        for student in students.iter_mut() {
            student.label_in_download = student.identity.label();
        }
        let mut copies = Copies::in_results(out)?;
        let mut notes = Vec::new();
        let has_assignment_file = copies.choose(options.assignment.as_ref(), file_names::ASSIGNMENT)?.is_some();
        let remembered = earlier.filter(|_| has_assignment_file);
        let absent = match copies.choose(options.roster.as_ref(), file_names::ROSTER)? {
            Some(file) => enrolment::by_classroom(students, &Classroom::read(&file.path)?, &mut notes)?,
            None => Vec::new(),
        };

        for written in [file_names::GRADEBOOK, file_names::UPLOAD].map(|name| out.join(name)) {
            let is_overwritten = options.gradebook.as_ref().is_some_and(|path| files::resolved(path) == written);
            ensure!(!is_overwritten, "{} is where the filled copy goes; keep your export elsewhere", written.display());
        }
        // A worksheet has the times and the groups, so marks would change without it.
        let export = match has_assignment_file {
            true => copies.choose(options.gradebook.as_ref(), file_names::EXPORT)?.map(|file| file.path),
            false => options.gradebook.clone(),
        };
        let column = options.column.as_deref().or(remembered.and_then(|earlier| earlier.column.as_deref()));
        let unfollowed_export = export.as_deref().filter(|_| !has_assignment_file).map(files::read).transpose()?;
        let gradebook = export.map(|path| Gradebook::read(&path, column)).transpose()?;
        let roster = gradebook.as_ref().map(Gradebook::roster);
        if let Some(roster) = roster {
            enrolment::by_gradebook(students, roster)?;
            if let Some(due) = assignment.due {
                enrolment::give_own_deadlines(students, roster, due);
            }
        }

        let sheet = out.join(file_names::BY_HAND);
        let mut rows = rows_of_sheets(options, &assignment, out, earlier, &mut copies, &mut notes)?;
        let marking = unsaved.map_or_else(|| Marking::read(out, &assignment, students, &mut notes), Ok)?;
        rows.extend(marking.arrangement_rows(students, roster, &absent, &mut notes));
        notes.extend(match_rows_to_students(&mut rows, students, roster, &absent)?);
        notes.extend(people::marks_of_other_work(&rows, students, &files::shown(&sheet))?);
        rows.extend(marking.rows(&assignment, students, &mut notes));
        Ok(Self {
            strays: marking.strays(students),
            marking,
            unfollowed_export,
            dropped: copies.dropped.clone(),
            adjustments: Adjustments::of(&rows, students, &assignment)?,
            scoring: options.scoring.or(remembered.map(|earlier| earlier.scoring)).unwrap_or(Scoring::Repair),
            assignment,
            has_assignment_file,
            gradebook,
            overruled: copies.overruled.clone(),
            used: copies.used.clone(),
            to_keep: copies.into_files()?,
            notes,
        })
    }
}

/// Reads the files of adjustments, and then the sheet of marks among the results.
fn rows_of_sheets(
    options: &Options,
    assignment: &Assignment,
    out: &Path,
    earlier: Option<&Summary>,
    copies: &mut Copies,
    notes: &mut Vec<String>,
) -> Result<Vec<rows::Row>> {
    let sheet = out.join(file_names::BY_HAND);
    let mut seen = HashSet::from([sheet.clone()]);
    let named: Vec<_> = options.adjust.iter().filter(|path| seen.insert(files::resolved(path))).collect();
    let kept: Vec<_> = copies.earlier_adjustments().iter().map(|name| out.join(name)).collect();
    let kept = EarlierAdjustments::read(&kept, earlier.map_or(assignment.parts.clone(), Summary::parts));
    let chosen = copies.choose_adjustments(&named)?;
    let mut rows = Vec::new();
    for file in &chosen {
        let read = rows::read(&file.path, assignment, notes)?;
        kept.require_same_scale(&read, assignment, file.is_new)?;
        rows.extend(read);
    }
    if chosen.iter().any(|file| file.is_new) {
        notes.extend(kept.dropped_from(&rows, assignment));
    }
    if sheet.exists() {
        let marked = rows::read(&sheet, assignment, notes)?;
        kept.require_same_scale(&marked, assignment, false)?;
        rows.extend(marked);
    }
    Ok(rows)
}

/// Gives partners their work, and returns notes.
fn match_rows_to_students(
    rows: &mut Vec<rows::Row>,
    students: &mut Vec<Student>,
    roster: Option<&Roster>,
    absent: &[Student],
) -> Result<Vec<String>> {
    people::require_no_row_within_a_cell(rows, students, roster)?;
    if let Some(roster) = roster {
        people::require_one_meaning(rows, students, roster)?;
    }
    let mut notes = partners::by_rows(students, rows, roster, absent)?;
    notes.extend(roster.map(|it| people::set_aside_the_absent(rows, students, it)).unwrap_or_default());
    Ok(notes)
}
