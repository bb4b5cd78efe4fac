//! Moodle: its downloads, and its grading worksheet, whose titles are in the instructor's language.

use anyhow::Result;

use super::common::delivery::{Delivery, is_number};
use super::common::identity::Identity;
use super::common::people::{self, Person};
use super::common::platform::{FeedbackFile, Page, Platform};
use super::common::roster::{self, OutOf, Roster, Unmatched};
use crate::formats::sheet::{self, Row, Sheet};
use crate::formats::time::Time;

const NAME: &str = "Moodle";
/// Any other title needs `--column`.
const GRADE: &[&str] = &["grade", "bewertung", "note", "calificación", "valutazione", "cijfer", "nota", "ocena"];
const STATUS: &[&str] = &["status", "statut", "estado", "stato"];
const GROUP: &[&str] = &["group", "gruppe", "groupe", "grupo", "gruppo", "groep", "grupa"];
const NO: &[&str] = &["no", "nein", "non", "nee", "não", "nie", "nej", "nei", "ne", "ei", "нет", "否", "いいえ"];

pub(crate) struct Moodle;

impl Platform for Moodle {
    fn name(&self) -> &'static str {
        NAME
    }

    /// A name is `NAME_ID_assignsubmission_KIND[_FILENAME]`, of a participant or a group. Those in no group share one,
    /// with no id.
    fn delivery(&self, name: &str, _is_file: bool) -> Option<Delivery> {
        let (who, rest) = name.split_once("_assignsubmission_")?;
        let (kind, file_name) = rest.split_once('_').unwrap_or((rest, ""));
        let from = match who.rsplit_once('_').filter(|(_, id)| is_number(id)) {
            Some((name, id)) => Identity { name: name.to_owned(), id: Some((NAME, id.to_owned())) },
            None => Identity { name: who.to_owned(), id: None },
        };
        let is_typed = kind.starts_with("onlinetext");
        Some(Delivery { from, is_typed, file_name: file_name.to_owned(), ..Delivery::default() })
    }

    fn roster(&self, sheet: &Sheet, title: Option<&str>) -> Result<Option<Roster>> {
        let Some(first) = sheet.rows.first().filter(|_| sheet.rows.iter().all(|row| participant(row).is_some())) else {
            return Ok(None);
        };
        let is_meant = |it: &str| title.map_or(GRADE.contains(&it), |title| it == title);
        let column = roster::column(sheet, 1..sheet.header.len(), is_meant)?;
        let titled = |titles: &[&str]| titles.iter().find_map(|title| sheet.column(title));
        let status_column = titled(STATUS);
        let group_column = titled(GROUP);
        let due_column = due_column(sheet, status_column, column);
        // From the status on, cells name a group or a marker.
        let identity = 1..status_column.filter(|at| *at > 1).unwrap_or(column).min(column);
        // In any language, it follows the maximum and perhaps the state of marking.
        let changeable = sheet.column("Grade can be changed").map_or(column + 2..column + 4, |at| at..at + 1);
        // In any language, two titles end in brackets: when the submission was last modified, and then the grade.
        let modified: Vec<_> =
            (column + 1..sheet.header.len()).filter(|at| sheet.header[*at].ends_with([')', '）'])).collect();
        let handed_in = sheet.column("Last modified (submission)").or((modified.len() == 2).then(|| modified[0]));
        let person = |(at, row): (usize, &Row)| {
            let status = status_column.map_or("", |at| row.cell(at));
            let time_in =
                |at: Option<usize>| at.map(|at| row.cell(at)).filter(|it| !["", "-"].contains(it)).map(Time::read);
            let extended_to = match status_column {
                Some(_) => extension(status),
                // Some date before the grade may be their own deadline, and no title says which.
                None => {
                    (2..column).map(|at| row.cell(at)).find(|it| has_date(it)).map(|it| Time::Unreadable(it.to_owned()))
                }
            };
            let (word, id) = participant(row).unwrap_or_default();
            Person {
                row: at,
                id: id.to_owned(),
                // Where marking is anonymous, there may be no column of names.
                name: if status_column == Some(1) { word } else { row.cell(1) }.to_owned(),
                pseudonym: word.to_owned(),
                aliases: identity.clone().map(|at| row.cell(at).to_owned()).collect(),
                group: group_column.map_or("", |at| row.cell(at)).to_owned(),
                is_locked: changeable.clone().any(|at| NO.contains(&&*sheet::folded(row.cell(at)))),
                handed_in: time_in(handed_in),
                due: time_in(due_column),
                extended_to,
                is_late: status.split(" - ").any(|it| it.trim_end_matches([' ', '-']).ends_with(" late")),
                is_draft: status.starts_with("Draft"),
            }
        };
        // In place of the maximum, a scale has its words, one on a line.
        let maximum = first.cell(column + 1);
        let is_scale =
            sheet.column("Scale").is_some() || sheet.rows.iter().all(|it| it.cell(column + 1).contains('\n'));
        Ok(Some(Roster {
            platform: NAME,
            column,
            number_columns: column..column + 2,
            out_of: if is_scale { OutOf::Words } else { OutOf::of(maximum) },
            // Moodle refuses a worksheet that does not say when each grade was last modified.
            needed: [0, 1].into_iter().chain(modified.iter().copied()).collect(),
            unmarked: &[],
            is_matched_by_name: false,
            people: sheet.rows.iter().enumerate().map(person).collect(),
            objection,
        }))
    }

    /// Moodle reads the id from after the first underscore.
    fn feedback(&self, student: &Identity, _entries: &[String], page: &Page) -> Result<FeedbackFile> {
        let name = student.name.replace(|c: char| "_/\\".contains(c) || c.is_control(), " ");
        let path = student.id.as_ref().map(|(_, id)| format!("{name}_{id}_assignsubmission_file/feedback.html"));
        Ok(path.map(|path| (path, page.html.clone().into())).ok_or(Roster::NO_ROW))
    }

    fn objection_without_gradebook(&self) -> Option<Unmatched> {
        Some("a group's number may be some student's, and only the worksheet tells; name it with `--gradebook`")
    }

    fn form_of_gradebook(&self) -> &'static str {
        "a Moodle worksheet, whose rows start `Participant 123`"
    }

    /// Moodle counts a feedback file as a change to the grade, and skips a row that is newer than its worksheet.
    fn marks_step(&self) -> &'static str {
        "Upload upload.csv to Moodle, with Upload grading worksheet. If marks or feedback have gone up since you \
         downloaded the worksheet, tick \"Allow updating records that have been modified more recently\", or Moodle \
         skips those students."
    }

    fn feedback_step(&self) -> &'static str {
        "Upload feedback.zip to Moodle, with Upload multiple feedback files in a zip."
    }

    fn has_times_in_gradebook(&self) -> bool {
        true
    }
}

/// If anyone has an override, three dates follow the status: when submissions open, are due, and close.
fn due_column(sheet: &Sheet, status: Option<usize>, grade: usize) -> Option<usize> {
    let holds_dates = |at: &usize| sheet.rows.iter().any(|row| has_date(row.cell(*at)));
    sheet.column("Due date").or(status.filter(|status| status + 3 < grade).map(|status| status + 2).filter(holds_dates))
}

/// In any language, an extension is the only part of a status with a date, and its label ends with a colon.
fn extension(status: &str) -> Option<Time> {
    let part = status.split(" - ").find(|part| has_date(part))?;
    let after_label = part.split_once([':', '：']).filter(|(label, _)| !label.contains(|c: char| c.is_ascii_digit()));
    Some(Time::read(after_label.map_or(part, |(_, time)| time).trim_matches([' ', '-'])))
}

/// A date has at least a day, a year and a time of day. A span such as `1 day 9 hours late` has two numbers at most.
fn has_date(text: &str) -> bool {
    let numbers = text.split(|c: char| !c.is_numeric()).filter(|number| !number.is_empty());
    numbers.count() > 2 && !text.contains('@')
}

/// Gives the word and the number of `Participant 123`.
fn participant(row: &Row) -> Option<(&str, &str)> {
    let word = row.cell(0).trim_end_matches(|c: char| c.is_ascii_digit());
    Some((word.trim_end(), &row.cell(0)[word.len()..])).filter(|(word, id)| !word.is_empty() && !id.is_empty())
}

/// A group's folder looks just like a student's, and its number may be any student's too.
fn objection(roster: &Roster, sender: &Identity, _rival_ids: &[String], person: Option<&Person>) -> Option<Unmatched> {
    if !roster.people.with_group(&sender.name).is_empty() {
        return Some("not filled, since it is a group's work, and it is not clear who belongs to it");
    }
    let Person { name, pseudonym, .. } = person?;
    let agrees = people::names_agree(&sender.name, name) || people::are_the_same(&sender.name, pseudonym);
    (!agrees).then_some(match name.contains(char::REPLACEMENT_CHARACTER) {
        true => "not filled, since the name in its row cannot be read; save the worksheet as CSV UTF-8",
        false => "not filled, since the row with that id has another name",
    })
}
