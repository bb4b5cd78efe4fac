//! Fills in the instructor's own Canvas export or Moodle worksheet.

use std::ops::Range;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use casebook::report;

use crate::instructor::grading::intake::{Identity, Platform};
use crate::instructor::grading::marking::rounded;
use crate::instructor::grading::marks::{self, Marks};
use crate::instructor::grading::sheet::{self, Row, Sheet};

/// Canvas's columns that say who a student is.
const CANVAS_IDENTITY: &[&str] =
    &["Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Integration ID", "Root Account"];
/// The title of Moodle's grade column in some languages. Any other needs `--column`.
const MOODLE_GRADE: &[&str] = &["Grade", "Bewertung", "Note", "Calificación", "Valutazione", "Cijfer", "Nota", "Ocena"];

pub struct Gradebook {
    sheet: Sheet,
    platform: Platform,
    column: usize,
}

pub struct Filled {
    pub bytes: Vec<u8>,
    pub count: usize,
    /// Whose work got no row. Their marks are not in the file.
    pub unmatched: Vec<String>,
    /// Who was left alone, and whose earlier mark was replaced.
    pub notes: Vec<String>,
    pub scale_mismatch: Option<String>,
}

impl Gradebook {
    pub fn read(path: &Path, column: Option<&str>) -> Result<Self> {
        let sheet = Sheet::read(path)?;
        let is_canvas =
            sheet.column("ID").is_some() && ["Student", "LastName"].iter().any(|it| sheet.column(it).is_some());
        let is_moodle = !sheet.rows.is_empty() && sheet.rows.iter().all(|row| participant(row).is_some());
        ensure!(
            is_canvas || is_moodle,
            "{} is neither a Canvas export, which starts `Student,ID`, nor a Moodle worksheet, whose rows start `Participant 123`",
            sheet.name
        );
        let platform = if is_canvas { Platform::Canvas } else { Platform::Moodle };
        let is_for_grades = |at: &usize| match platform {
            Platform::Canvas => {
                !CANVAS_IDENTITY.iter().chain(&["Section"]).any(|title| sheet.column(title) == Some(*at))
                    && !sheet.rows.iter().any(|row| row.cell(*at) == "(read only)")
            }
            Platform::Moodle => *at > 0,
        };
        let open: Vec<_> =
            (0..sheet.header.len()).filter(is_for_grades).filter(|at| !sheet.header[*at].is_empty()).collect();
        let is_titled = |at: usize, name: &str| {
            let title = sheet.header[at].to_lowercase();
            // Canvas puts the assignment's id after its name.
            title == name.to_lowercase()
                || title.rsplit_once(" (").is_some_and(|(head, _)| is_canvas && head == name.to_lowercase())
        };
        let is_meant = |at: &&usize| match column {
            Some(name) => is_titled(**at, name.trim()),
            None => is_canvas || MOODLE_GRADE.iter().any(|name| is_titled(**at, name)),
        };
        let [&column] = open.iter().filter(is_meant).collect::<Vec<_>>()[..] else {
            let titles: Vec<_> = open.iter().map(|at| format!("`{}`", sheet.header[*at])).collect();
            let titles = report::some_of(&titles, 30);
            bail!(
                "name one column of {} to fill, with `--column`. No column is ever added; it has: {titles}",
                sheet.name
            )
        };
        Ok(Self { sheet, platform, column })
    }

    pub fn title(&self) -> &str {
        &self.sheet.header[self.column]
    }

    pub fn fill(&self, marks: &Marks) -> Filled {
        let rows: Vec<_> = self.sheet.rows.iter().filter(|row| !self.id(row).is_empty()).collect();
        let mut owners = vec![Vec::new(); rows.len()];
        let mut unmatched = Vec::new();
        for (student, row) in &marks.rows {
            match (0..rows.len()).filter(|at| self.is_of(rows[*at], &student.identity)).collect::<Vec<_>>()[..] {
                [at] => owners[at].push((student.identity.label(), marks::total(row))),
                _ => unmatched.push(student.identity.label()),
            }
        }
        let (mut cells, mut excused, mut in_review, mut absent) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut replaced = Vec::new();
        let name_column = match self.platform {
            Platform::Canvas => self.sheet.column("Student").unwrap_or(0),
            Platform::Moodle => 1,
        };
        for (row, owners) in rows.into_iter().zip(owners) {
            let name = format!("{} ({})", row.cell(name_column), self.id(row));
            match &owners[..] {
                _ if ["EX", "excused"].iter().any(|mark| row.cell(self.column).eq_ignore_ascii_case(mark)) => {
                    excused.push(name)
                }
                [(_, Some(total))] => {
                    let earlier = row.cell(self.column);
                    if !earlier.is_empty() && sheet::number(earlier) != Some(*total) {
                        replaced.push(format!("{name} had {earlier}"));
                    }
                    cells.push((row, *total));
                }
                [(_, None)] => in_review.push(name),
                [] => absent.push(name),
                _ => unmatched.extend(owners.into_iter().map(|(label, _)| label)),
            }
        }
        let notes = [
            ("left alone (excused)", excused),
            ("left alone (need review)", in_review),
            ("left alone (no submission)", absent),
            ("replaced", replaced),
        ];
        let notes = notes.into_iter().filter(|(_, names)| !names.is_empty());
        let notes = notes.map(|(what, names)| format!("{what}: {}", report::some_of(&names, usize::MAX))).collect();
        let ours = marks.max_score * marks.markers.len() as f64;
        // `--max-score` is in hundredths, so three exercises cannot make 100 exactly.
        let slack = 0.005 * marks.markers.len() as f64;
        let scale_mismatch = self.points_possible().filter(|theirs| (theirs - ours).abs() > slack).map(|theirs| {
            let (ours, each) = (rounded(ours), rounded(theirs / marks.markers.len() as f64));
            format!("the column is out of {theirs}, and these marks are out of {ours}; use `--max-score {each}`")
        });
        let bytes = self.sheet.with_numbers(self.column, &cells, self.sheet.has_decimal_commas(self.number_columns()));
        Filled { bytes, count: cells.len(), unmatched, notes, scale_mismatch }
    }

    /// A section called `1,2` or `3.1` says nothing of how numbers are written.
    fn number_columns(&self) -> Range<usize> {
        match self.platform {
            Platform::Canvas => {
                let last_of_identity = CANVAS_IDENTITY.iter().filter_map(|title| self.sheet.column(title)).max();
                last_of_identity.max(self.sheet.column("Section")).map_or(0, |at| at + 1)..self.sheet.header.len()
            }
            Platform::Moodle => self.column..self.column + 2,
        }
    }

    fn id<'a>(&self, row: &'a Row) -> &'a str {
        match self.platform {
            Platform::Canvas => self.sheet.column("ID").map_or("", |at| row.cell(at)),
            Platform::Moodle => participant(row).unwrap_or_default(),
        }
    }

    /// By the platform's id, or for a plain folder, by any cell that says who the student is.
    fn is_of(&self, row: &Row, student: &Identity) -> bool {
        if let Some((platform, id)) = &student.id {
            return *platform == self.platform && self.id(row) == id;
        }
        let columns: Vec<_> = match self.platform {
            Platform::Canvas => CANVAS_IDENTITY
                .iter()
                .filter(|it| !it.ends_with("Name"))
                .filter_map(|it| self.sheet.column(it))
                .collect(),
            Platform::Moodle => (1..self.column).collect(),
        };
        let name = sheet::folded(&student.name);
        columns
            .into_iter()
            .map(|at| sheet::folded(row.cell(at)))
            .any(|cell| cell == name || cell.split_once('@').is_some_and(|(user, _)| user == name))
    }

    fn points_possible(&self) -> Option<f64> {
        sheet::number(match self.platform {
            Platform::Canvas => self.sheet.rows.iter().find(|row| row.cell(0) == "Points Possible")?.cell(self.column),
            Platform::Moodle => self.sheet.rows.first()?.cell(self.column + 1),
        })
    }
}

/// The number in `Participant 123`, in any language.
fn participant(row: &Row) -> Option<&str> {
    let word = row.cell(0).trim_end_matches(|c: char| c.is_ascii_digit());
    Some(&row.cell(0)[word.len()..]).filter(|number| !number.is_empty() && !word.is_empty())
}
