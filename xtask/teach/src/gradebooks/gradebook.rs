//! Fills in the instructor's own gradebook.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use casebook_engine::report;

use crate::formats::sheet::{self, Sheet};
use crate::intake::Student;
use crate::marking::{just_under, rounded};
use crate::platforms::{self, OutOf, Roster, Unmatched};

const IN_REVIEW: &str = "left alone (need review)";

pub struct Gradebook {
    sheet: Sheet,
    roster: Roster,
}

/// The totals are out of this.
#[derive(Clone, Copy)]
pub enum FullMarks {
    /// These are `--max-score` and the number of exercises.
    Each(f64, usize),
    Assignment(f64),
}

impl FullMarks {
    fn in_all(self) -> f64 {
        match self {
            Self::Each(max_score, exercises) => rounded(max_score * exercises as f64),
            Self::Assignment(max_score) => max_score,
        }
    }
}

pub struct Filled {
    pub bytes: Vec<u8>,
    /// This has only the cells that were filled, with what the platform needs beside them.
    pub upload: Vec<u8>,
    pub count: usize,
    /// These students got no row, so their marks are not in the file. The keys are the reasons.
    pub unmatched: BTreeMap<Unmatched, Vec<String>>,
    /// These say who was left alone, and whose earlier mark was replaced.
    pub notes: Vec<String>,
    pub scale_mismatch: Option<String>,
}

impl Gradebook {
    pub fn read(path: &Path, column: Option<&str>) -> Result<Self> {
        let sheet = Sheet::read(path)?;
        let title = column.map(|title| title.trim().to_lowercase());
        // Moodle has the loosest test of a gradebook.
        let mut rosters = platforms::ALL.iter().rev().map(|platform| platform.roster(&sheet, title.as_deref()));
        let roster = rosters.find_map(Result::transpose).with_context(|| {
            let forms = platforms::ALL.iter().rev().map(|platform| platform.form_of_gradebook());
            format!("{} is neither {}", sheet.name, Vec::from_iter(forms).join(", nor "))
        })??;
        Ok(Self { sheet, roster })
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    pub fn title(&self) -> &str {
        &self.sheet.header[self.roster.column]
    }

    /// A total that needs review is none.
    pub fn fill(&self, totals: &[(&Student, Option<f64>)], full_marks: FullMarks) -> Filled {
        let Self { sheet, roster } = self;
        let mut owners = vec![Vec::new(); roster.people.len()];
        let mut unmatched = BTreeMap::<_, Vec<_>>::new();
        for (student, total) in totals {
            match student.row_in(roster) {
                Ok(at) => owners[at].push((student.identity.label(), *total)),
                Err(why) => unmatched.entry(why).or_default().push(student.identity.label()),
            }
        }
        let ours = full_marks.in_all();
        let scale_mismatch = self.mismatch(full_marks);
        // Three marks out of 6.67 come to 20.01, so a total that falls short could reach the column's 20.
        let fitted = |total: f64| match roster.out_of {
            OutOf::Points(most) if scale_mismatch.is_none() => {
                total.min(if total < ours { just_under(most) } else { most })
            }
            _ => total,
        };
        let mut cells = Vec::new();
        let mut notes = BTreeMap::<_, Vec<_>>::new();
        for (person, owners) in roster.people.iter().zip(owners) {
            let row = &sheet.rows[person.row];
            let name = format!("{} ({})", person.name, person.id).trim().to_owned();
            let earlier = Some(row.cell(roster.column));
            let earlier =
                earlier.filter(|it| !["", "-"].contains(it) && !roster.unmarked.contains(&&*it.to_lowercase()));
            let mut note = |what: &'static str, who: String| notes.entry(what).or_default().push(who);
            match (&owners[..], earlier.map(str::to_lowercase).as_deref()) {
                ([_, _, ..], _) => {
                    unmatched.entry(Roster::NO_ROW).or_default().extend(owners.into_iter().map(|it| it.0))
                }
                _ if matches!(roster.out_of, OutOf::Words) => {}
                (_, Some("ex" | "excused")) => note("left alone (excused)", name),
                (_, Some("n/a")) => note("left alone (not assigned)", name),
                ([], _) => note("left alone (no submission)", name),
                _ if person.is_locked => note("left alone (locked)", name),
                (_, Some(word)) if sheet::number(word).is_none() => note("left alone (the cell is no number)", name),
                ([(_, None)], _) => note(IN_REVIEW, name),
                ([(_, Some(total))], _) => {
                    if let Some(earlier) = earlier.filter(|cell| sheet::number(cell) != Some(fitted(*total))) {
                        note("replaced", format!("{name} had {earlier}"));
                    }
                    cells.push((row, fitted(*total)));
                }
            }
        }
        // The run has named those in review already, and they may be the whole class.
        let most = |what: &str| if what == IN_REVIEW { 3 } else { usize::MAX };
        let notes = notes.iter().map(|(what, names)| format!("{what}: {}", report::some_of(names, most(what))));
        let commas = sheet.has_decimal_commas(roster.number_columns.clone());
        let bytes = sheet.with_numbers(roster.column, &cells, commas);
        let upload = sheet.excerpt(roster.column, &roster.needed, &cells, commas);
        Filled { bytes, upload, count: cells.len(), unmatched, notes: notes.collect(), scale_mismatch }
    }

    fn mismatch(&self, full_marks: FullMarks) -> Option<String> {
        let (theirs, ours) = match self.roster.out_of {
            OutOf::Points(theirs) => (theirs, full_marks.in_all()),
            OutOf::Words => {
                return Some("the column takes a scale's words; have the assignment graded in points".to_owned());
            }
            OutOf::Unknown => return None,
        };
        let (count, remedy) = match full_marks {
            FullMarks::Each(_, count) => {
                (count as f64, format!("use `--max-score {}`", rounded(theirs / count as f64)))
            }
            FullMarks::Assignment(_) => (1.0, "change the points there, or in the assignment's file".to_owned()),
        };
        // `--max-score` is in hundredths, so three exercises cannot make 100 exactly.
        let differs = (theirs - ours).abs() > 0.005 * count;
        differs.then(|| format!("the column is out of {theirs}, and these marks are out of {ours}; {remedy}"))
    }
}
