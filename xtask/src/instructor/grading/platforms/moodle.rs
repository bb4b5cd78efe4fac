//! Moodle: its downloads, and its grading worksheet, whose titles are in the instructor's language.

use anyhow::Result;

use super::roster::{self, OutOf, Person, Roster, Unmatched};
use super::{Delivery, Identity, Page, Platform, Returned, is_number};
use crate::instructor::grading::sheet::{self, Row, Sheet};
use crate::instructor::grading::time::Time;

const NAME: &str = "Moodle";
/// Any other title needs `--column`.
const GRADE: &[&str] = &["grade", "bewertung", "note", "calificación", "valutazione", "cijfer", "nota", "ocena"];
const STATUS: &[&str] = &["status", "statut", "estado", "stato"];
const GROUP: &[&str] = &["group", "gruppe", "groupe", "grupo", "gruppo", "groep", "grupa"];
const NO: &[&str] = &["no", "nein", "non", "nee", "não", "nie", "nej", "nei", "ne", "ei", "нет", "否", "いいえ"];
const EXTENSION: &str = "Extension granted until:";

pub struct Moodle;

impl Platform for Moodle {
    fn name(&self) -> &'static str {
        NAME
    }

    /// `NAME_ID_assignsubmission_KIND[_FILENAME]`, of a participant or a group. Those in no group share one, with no id.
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
        // From the status on, cells name a group or a marker.
        let identity = 1..titled(STATUS).filter(|at| *at > 1).unwrap_or(column).min(column);
        // In any language, it follows the maximum and perhaps the state of marking.
        let changeable = sheet.column("Grade can be changed").map_or(column + 2..column + 4, |at| at..at + 1);
        // In any language, two titles end in brackets: when the submission was last modified, and then the grade.
        let modified: Vec<_> =
            (column + 1..sheet.header.len()).filter(|at| sheet.header[*at].ends_with([')', '）'])).collect();
        let handed_in = sheet.column("Last modified (submission)").or((modified.len() == 2).then(|| modified[0]));
        let person = |(at, row): (usize, &Row)| {
            let status: Vec<_> = titled(STATUS).map_or("", |at| row.cell(at)).split(" - ").map(str::trim).collect();
            let (word, id) = participant(row).unwrap_or_default();
            Person {
                row: at,
                id: id.to_owned(),
                // Where marking is anonymous, there may be no column of names.
                name: if titled(STATUS) == Some(1) { word } else { row.cell(1) }.to_owned(),
                pseudonym: word.to_owned(),
                aliases: identity.clone().map(|at| row.cell(at).to_owned()).collect(),
                group: titled(GROUP).map_or("", |at| row.cell(at)).to_owned(),
                is_locked: changeable.clone().any(|at| NO.contains(&&*sheet::folded(row.cell(at)))),
                handed_in: handed_in.map(|at| row.cell(at)).filter(|it| !["", "-"].contains(it)).map(Time::read),
                extended_to: status.iter().find_map(|it| it.strip_prefix(EXTENSION)).map(|it| Time::read(it.trim())),
                is_late: status.iter().any(|it| it.trim_end_matches([' ', '-']).ends_with(" late")),
                is_draft: status[0].starts_with("Draft"),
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
            doubt,
        }))
    }

    /// Moodle reads the id from after the first underscore.
    fn feedback(&self, student: &Identity, _entries: &[String], page: &Page) -> Result<Returned> {
        let name = student.name.replace(|c: char| "_/\\".contains(c) || c.is_control(), " ");
        let path = student.id.as_ref().map(|(_, id)| format!("{name}_{id}_assignsubmission_file/feedback.html"));
        Ok(path.map(|path| (path, page.html.clone().into())).ok_or(Roster::NO_ROW))
    }

    fn how_to_return(&self, has_gradebook: bool) -> &'static str {
        match has_gradebook {
            true => "in Moodle, choose Upload multiple feedback files in a zip",
            false => {
                "upload it to Moodle only if this is not group work; for that, name the worksheet with `--gradebook`, \
                 or pages will reach the wrong students"
            }
        }
    }
}

/// The word and the number of `Participant 123`.
fn participant(row: &Row) -> Option<(&str, &str)> {
    let word = row.cell(0).trim_end_matches(|c: char| c.is_ascii_digit());
    Some((word.trim_end(), &row.cell(0)[word.len()..])).filter(|(word, id)| !word.is_empty() && !id.is_empty())
}

/// A group's folder looks just like a student's, and its number may be any student's too.
fn doubt(roster: &Roster, sender: &Identity, _rival_ids: &[String], person: Option<&Person>) -> Option<Unmatched> {
    let is_called = |name: &str| roster::are_the_same(&sender.name, name);
    if roster.people.iter().any(|member| is_called(&member.group)) {
        return Some("not filled, since it is a group's work, and it is not clear who belongs to it");
    }
    let Person { name, pseudonym, .. } = person?;
    let agrees = roster::names_agree(&sender.name, name) || is_called(pseudonym);
    (!agrees).then_some(match name.contains(char::REPLACEMENT_CHARACTER) {
        true => "not filled, since the name in its row cannot be read; save the worksheet as CSV UTF-8",
        false => "not filled, since the row with that id has another name",
    })
}
