//! The sheet that staff fill in. It only ever gains rows, so nothing typed into it is lost.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;

use crate::formats::sheet::{Sheet, inert};
use crate::gradebooks::assignment::Assignment;
use crate::gradebooks::total::Total;

/// Without the mark at its start, Excel would garble the names.
const HEADER: &str = "\u{feff}student,exercise,score,out_of,comment\n";

/// Gives the sheet at `path` with a row for each piece of work that lacks a mark and a row, if there is any.
pub fn with_unmarked(path: &Path, assignment: &Assignment, totals: &[Total]) -> Result<Option<Vec<u8>>> {
    let sheet = if path.exists() { Sheet::read(path)? } else { Sheet::of(String::new(), HEADER.into())? };
    let key = |cells: [&str; 2]| cells.map(|cell| cell.trim_start_matches('\'').to_owned());
    let columns = ["student", "exercise"].map(|title| sheet.column(title).unwrap_or(usize::MAX));
    let mut listed: HashSet<_> = sheet.rows.iter().map(|row| key(columns.map(|at| row.cell(at)))).collect();
    let mut rows = Vec::new();
    for total in totals {
        for (part, _) in assignment.parts.iter().zip(&total.scores).filter(|(part, it)| part.is_by_hand && it.is_none())
        {
            let student = inert(&total.student.sender().label());
            let name = inert(&part.name);
            if listed.insert(key([&student, &name])) {
                rows.push(vec![("student", student), ("exercise", name), ("out_of", part.max_score.to_string())]);
            }
        }
    }
    (!rows.is_empty()).then(|| sheet.with_rows(&rows)).transpose()
}
