//! Marks given by hand, each with its reason.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use casebook::words;
use serde::Serialize;

use super::intake::Student;
use super::marking::rounded_out_of;
use super::sheet::{self, Sheet};

#[derive(Clone, Serialize)]
pub struct Adjustment {
    pub score: f64,
    pub reason: String,
}

/// By the positions of the student and of the exercise.
pub type Adjustments = HashMap<(usize, usize), Adjustment>;

pub fn read(path: &Path, students: &[Student], exercises: &[&str], max_score: f64) -> Result<Adjustments> {
    let sheet = Sheet::read(path)?;
    sheet.require_unicode()?;
    let column = |name: &str| {
        let columns = "its first line is `student,exercise,score,reason`";
        sheet.column(name).with_context(|| format!("{} has no column `{name}`; {columns}", sheet.name))
    };
    let (student, score, reason) = (column("student")?, column("score")?, column("reason")?);
    let exercise = if exercises.len() == 1 { sheet.column("exercise") } else { Some(column("exercise")?) };
    let mut adjustments = Adjustments::new();
    for row in &sheet.rows {
        let read = || {
            ensure!(
                row.cell(sheet.header.len()).is_empty(),
                "it has more cells than the first line; put quotes round a cell with a comma"
            );
            let name = exercise.map(|column| row.cell(column)).filter(|name| !name.is_empty() || exercises.len() > 1);
            let name = name.unwrap_or(exercises[0]);
            let exercise = exercises.iter().position(|other| other.eq_ignore_ascii_case(name));
            let exercise = exercise.with_context(|| {
                format!("`{}` is not being graded; {}", name.escape_debug(), words::suggest(name, exercises))
            })?;
            let mark = sheet::number(row.cell(score))
                .filter(|mark| (0.0..=max_score).contains(mark) && !row.cell(score).starts_with(['+', '-']));
            let mark = mark.with_context(|| {
                format!(
                    "the score is the whole new mark, from 0 to {max_score}, and not `{}`",
                    row.cell(score).escape_debug()
                )
            })?;
            ensure!(!row.cell(reason).is_empty(), "a mark given by hand needs a reason");
            let adjustment = Adjustment { score: rounded_out_of(mark, max_score), reason: row.cell(reason).to_owned() };
            Ok(((find(students, row.cell(student))?, exercise), adjustment))
        };
        let place = || format!("{}:{}", sheet.name, row.line);
        let (key, adjustment) = read().with_context(place)?;
        ensure!(adjustments.insert(key, adjustment).is_none(), "{}: this mark is given twice; keep one", place());
    }
    Ok(adjustments)
}

/// As grades.csv names them, or by their name or their id alone.
fn find(students: &[Student], name: &str) -> Result<usize> {
    let labels: Vec<_> = students.iter().map(|student| student.identity.label()).collect();
    let is_part = |position: &usize| {
        let identity = &students[*position].identity;
        [&identity.name, &labels[*position]].iter().any(|known| sheet::folded(known) == sheet::folded(name))
            || identity.id.as_ref().is_some_and(|(_, id)| id == name)
    };
    let whole = labels.iter().position(|label| label == name || sheet::inert(label) == name);
    match (whole, &(0..students.len()).filter(is_part).collect::<Vec<_>>()[..]) {
        (Some(position), _) | (None, &[position]) => Ok(position),
        (None, []) => {
            let nearest = words::nearest(name, &labels.iter().map(String::as_str).collect::<Vec<_>>());
            let remedy = nearest.map_or("name them as grades.csv does".to_owned(), |it| {
                format!("did you mean `{}`?", it.escape_debug())
            });
            bail!("there is no submission from `{}`; {remedy}", name.escape_debug())
        }
        _ => bail!("several students are called `{}`; name this one as grades.csv does", name.escape_debug()),
    }
}
