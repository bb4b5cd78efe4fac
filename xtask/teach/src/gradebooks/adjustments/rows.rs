//! Reads one sheet of adjustments, row by row.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use casebook_engine::words;

use super::comment::Comment;
use super::typos;
use crate::formats::sheet::{self, Sheet};
use crate::gradebooks::assignment::Assignment;
use crate::marking::{Adjustment, Change, rounded_out_of};

/// These columns do something.
const EFFECTS: &[&str] = &["score", "change", "extension_days", "days_late", "with", "comment"];
const OTHERS: &[&str] = &["student", "exercise", "out_of", "reason"];
pub(crate) const MOST_DAYS: f64 = 366.0;

#[derive(Default)]
pub struct Row {
    pub file: String,
    /// Messages give this as the row's file and line.
    pub place: String,
    pub student: String,
    /// This is a position among the assignment's parts.
    pub part: Option<usize>,
    pub score: Option<Adjustment>,
    pub change: Option<Change>,
    /// A row has a scale if it says what the part is out of.
    pub(crate) has_scale: bool,
    pub extension_days: Option<f64>,
    pub(crate) days_late: Option<f64>,
    pub(crate) with: Option<String>,
    pub comment: Option<Comment>,
    /// These gave the mark in the browser. A sheet's row has none.
    pub(crate) markers: Vec<String>,
    /// The work had this hash when they did.
    pub(crate) work_sha256: Option<String>,
    /// What they said does not add up, for this reason.
    pub(crate) dispute: Option<String>,
    /// A cell of several lines has these where a row has its student.
    pub(crate) names_within_cells: Vec<String>,
}

/// Reads the rows that say something. `notes` is told of the columns that were not read.
pub fn read(path: &Path, assignment: &Assignment, notes: &mut Vec<String>) -> Result<Vec<Row>> {
    let mut sheet = Sheet::read(path)?;
    sheet.require_unicode()?;
    for title in sheet.header.iter_mut() {
        *title = sheet::folded(title).replace([' ', '-'], "_");
    }
    let known = [EFFECTS, OTHERS].concat();
    let form = "its first line is like `student,exercise,score,change,reason`";
    for (at, title) in sheet.header.iter().enumerate().filter(|(_, title)| !title.is_empty()) {
        if !known.contains(&&**title) {
            let nearest = words::nearest(title, &known).filter(|it| sheet.column(it).is_none());
            let remedy = nearest.map(|it| format!("; did you mean `{it}`?")).unwrap_or_default();
            notes.push(format!("the column `{title}` of {} is not read{remedy}", sheet.name));
        } else {
            ensure!(sheet.column(title) == Some(at), "{} has two columns `{title}`; keep one", sheet.name);
        }
    }
    ensure!(sheet.column("student").is_some(), "{} has no column `student`; {form}", sheet.name);
    ensure!(EFFECTS.iter().any(|it| sheet.column(it).is_some()), "{} has no column `score`; {form}", sheet.name);
    let rows = sheet.rows.iter().map(|row| {
        let place = sheet.place(row);
        let read = read_row(&sheet, row, assignment).context(place.clone())?;
        Ok(read.map(|row| Row { place, ..row }))
    });
    rows.filter_map(Result::transpose).collect()
}

fn read_row(sheet: &Sheet, row: &sheet::Row, assignment: &Assignment) -> Result<Option<Row>> {
    let cell = |title: &str| sheet.column(title).map(|at| row.cell(at)).filter(|cell| !cell.is_empty());
    typos::require_whole_cells(sheet, row)?;
    if EFFECTS.iter().all(|title| cell(title).is_none()) {
        ensure!(cell("reason").is_none(), "it has a reason, and none of `{}`", EFFECTS.join("`, `"));
        return Ok(None);
    }
    let parts = &assignment.parts;
    let names = Vec::from_iter(assignment.parts.iter().map(|part| &*part.name));
    let part = match cell("exercise") {
        Some(name) => {
            let is_it = |other: &&str| sheet::folded(other) == sheet::folded(name) || sheet::inert(other) == name;
            Some(names.iter().position(is_it).with_context(|| {
                format!("`{}` is not being graded; {}", name.escape_debug(), words::suggest(name, &names))
            })?)
        }
        None if cell("score").is_none() => None,
        None if parts.len() == 1 => Some(0),
        None => bail!("a score is for one part; under `exercise`, write one of `{}`", names.join("`, `")),
    };
    let max_score = part.map_or(assignment.max_score(), |at| parts[at].max_score);
    if let Some(out_of) = cell("out_of").filter(|it| sheet::number(it) != Some(max_score)) {
        bail!(
            "it is out of {}, and the part is now worth {max_score}; scale the score, and correct `out_of`",
            out_of.escape_debug()
        );
    }
    ensure!(cell("score").and(cell("change")).is_none(), "it has both a score and a change; keep one");
    let is_by_hand = part.is_some_and(|at| parts[at].is_by_hand);
    let reason = cell("reason").or(cell("comment")).or(is_by_hand.then_some(""));
    let reason = || reason.context("a mark given by hand needs a reason");
    let score = |text: &str| -> Result<Adjustment> {
        let mark = sheet::number(text).filter(|mark| (0.0..=max_score).contains(mark) && !text.starts_with(['+', '-']));
        let mark = mark.with_context(|| {
            let text = text.escape_debug();
            format!("the score is the whole new mark, from 0 to {max_score}, and not `{text}`; more or less goes under `change`")
        })?;
        Ok(Adjustment { score: rounded_out_of(mark, max_score), reason: reason()?.to_owned() })
    };
    let days = |title: &str| {
        let days = cell(title).map(|text| {
            let days = sheet::number(text).filter(|days| (0.0..=MOST_DAYS).contains(days));
            days.with_context(|| {
                format!("`{title}` is a number from 0 to {MOST_DAYS}, and not `{}`", text.escape_debug())
            })
        });
        days.transpose()
    };
    Ok(Some(Row {
        file: sheet.name.clone(),

        has_scale: cell("out_of").is_some(),
        student: cell("student").context("it names no student")?.to_owned(),
        part,
        score: cell("score").map(score).transpose()?,
        change: cell("change").map(|text| Change::read(text, reason()?, max_score)).transpose()?,
        extension_days: days("extension_days")?,
        days_late: days("days_late")?,
        with: cell("with").map(str::to_owned),
        comment: cell("comment").map(|text| Comment { text: text.to_owned(), line: None }),
        names_within_cells: typos::names_within_cells(sheet, row),
        ..Row::default()
    }))
}
