//! Fills in the instructor's own gradebook.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use casebook::report;

use crate::instructor::grading::intake::Student;
use crate::instructor::grading::marking::{just_under, rounded};
use crate::instructor::grading::platforms::{self, OutOf, Roster, Unmatched};
use crate::instructor::grading::sheet::{self, Sheet};

pub struct Gradebook {
    sheet: Sheet,
    roster: Roster,
}

pub struct Filled {
    pub bytes: Vec<u8>,
    pub count: usize,
    /// By the reason, whose work got no row. Their marks are not in the file.
    pub unmatched: BTreeMap<Unmatched, Vec<String>>,
    /// Who was left alone, and whose earlier mark was replaced.
    pub notes: Vec<String>,
    pub scale_mismatch: Option<String>,
}

impl Gradebook {
    pub fn read(path: &Path, column: Option<&str>) -> Result<Self> {
        let (sheet, title) = (Sheet::read(path)?, column.map(|title| title.trim().to_lowercase()));
        // Canvas has the stricter test of a gradebook.
        let mut rosters = platforms::ALL.iter().rev().map(|platform| platform.roster(&sheet, title.as_deref()));
        let roster = rosters.find_map(Result::transpose).with_context(|| {
            format!(
                "{} is neither a Canvas export, which starts `Student,ID`, nor a Moodle worksheet, whose rows start `Participant 123`",
                sheet.name
            )
        })??;
        Ok(Self { sheet, roster })
    }

    pub fn title(&self) -> &str {
        &self.sheet.header[self.roster.column]
    }

    /// Each total is the sum over `exercises` marks out of `max_score`, or none if one needs review.
    pub fn fill(&self, totals: &[(&Student, Option<f64>)], max_score: f64, exercises: usize) -> Filled {
        let Self { sheet, roster } = self;
        let mut owners = vec![Vec::new(); roster.people.len()];
        let mut unmatched = BTreeMap::<_, Vec<_>>::new();
        for (student, total) in totals {
            match roster.find(&student.identity, &student.rival_ids) {
                Ok(at) => owners[at].push((student.identity.label(), *total)),
                Err(why) => unmatched.entry(why).or_default().push(student.identity.label()),
            }
        }
        let (ours, scale_mismatch) = (rounded(max_score * exercises as f64), self.mismatch(max_score, exercises));
        // Three marks out of 6.67 come to 20.01, so a total that falls short could reach the column's 20.
        let fitted = |total: f64| match roster.out_of {
            OutOf::Points(most) if scale_mismatch.is_none() => {
                total.min(if total < ours { just_under(most) } else { most })
            }
            _ => total,
        };
        let (mut cells, mut notes) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for (person, owners) in roster.people.iter().zip(owners) {
            let (row, name) = (&sheet.rows[person.row], format!("{} ({})", person.name, person.id));
            let earlier = Some(row.cell(roster.column)).filter(|cell| !["", "-"].contains(cell));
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
                ([(_, None)], _) => note("left alone (need review)", name),
                ([(_, Some(total))], _) => {
                    if let Some(earlier) = earlier.filter(|cell| sheet::number(cell) != Some(fitted(*total))) {
                        note("replaced", format!("{name} had {earlier}"));
                    }
                    cells.push((row, fitted(*total)));
                }
            }
        }
        let notes = notes.iter().map(|(what, names)| format!("{what}: {}", report::some_of(names, usize::MAX)));
        let bytes = sheet.with_numbers(roster.column, &cells, sheet.has_decimal_commas(roster.number_columns.clone()));
        Filled { bytes, count: cells.len(), unmatched, notes: notes.collect(), scale_mismatch }
    }

    fn mismatch(&self, max_score: f64, exercises: usize) -> Option<String> {
        let (ours, count) = (max_score * exercises as f64, exercises as f64);
        match self.roster.out_of {
            // `--max-score` is in hundredths, so three exercises cannot make 100 exactly.
            OutOf::Points(theirs) if (theirs - ours).abs() > 0.005 * count => {
                let (ours, each) = (rounded(ours), rounded(theirs / count));
                Some(format!(
                    "the column is out of {theirs}, and these marks are out of {ours}; use `--max-score {each}`"
                ))
            }
            OutOf::Words => Some("the column takes a scale's words; have the assignment graded in points".to_owned()),
            _ => None,
        }
    }
}
