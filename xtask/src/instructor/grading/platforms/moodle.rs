//! Moodle: its downloads, and its grading worksheet, whose titles are in the instructor's language.

use anyhow::Result;

use super::roster::{self, OutOf, Person, Roster, Unmatched};
use super::{Delivery, Identity, Platform, is_number};
use crate::instructor::grading::sheet::{self, Row, Sheet};

const NAME: &str = "Moodle";
/// Any other title needs `--column`.
const GRADE: &[&str] = &["grade", "bewertung", "note", "calificación", "valutazione", "cijfer", "nota", "ocena"];
const STATUS: &[&str] = &["status", "statut", "estado", "stato"];
const GROUP: &[&str] = &["group", "gruppe", "groupe", "grupo", "gruppo", "groep", "grupa"];
const NO: &[&str] = &["no", "nein", "non", "nee", "não", "nie", "nej", "nei", "ne", "ei", "нет", "否", "いいえ"];

pub struct Moodle;

impl Platform for Moodle {
    /// `NAME_ID_assignsubmission_KIND[_FILENAME]`, of a participant or a group. Those in no group share one, with no id.
    fn delivery(&self, name: &str, _is_file: bool) -> Result<Option<Delivery>> {
        let Some((who, rest)) = name.split_once("_assignsubmission_") else { return Ok(None) };
        let (kind, file_name) = rest.split_once('_').unwrap_or((rest, ""));
        let from = match who.rsplit_once('_').filter(|(_, id)| is_number(id)) {
            Some((name, id)) => Identity { name: name.to_owned(), id: Some((NAME, id.to_owned())) },
            None => Identity { name: who.to_owned(), id: None },
        };
        let is_typed = kind.starts_with("onlinetext");
        Ok(Some(Delivery { from, is_typed, file_name: file_name.to_owned(), ..Delivery::default() }))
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
        let person = |(at, row): (usize, &Row)| {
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
            out_of: if is_scale { OutOf::Words } else { sheet::number(maximum).map_or(OutOf::Unknown, OutOf::Points) },
            people: sheet.rows.iter().enumerate().map(person).collect(),
            doubt,
        }))
    }
}

/// The word and the number of `Participant 123`.
fn participant(row: &Row) -> Option<(&str, &str)> {
    let word = row.cell(0).trim_end_matches(|c: char| c.is_ascii_digit());
    Some((word.trim_end(), &row.cell(0)[word.len()..])).filter(|(word, id)| !word.is_empty() && !id.is_empty())
}

/// A group's folder looks just like a student's, and its number may be any student's too.
fn doubt(roster: &Roster, sender: &Identity, _rival_ids: &[String], person: Option<&Person>) -> Option<Unmatched> {
    let is_called = |name: &str| roster::names_agree(&sender.name, name) && roster::names_agree(name, &sender.name);
    if roster.people.iter().any(|member| is_called(&member.group)) {
        return Some("not filled, since it is a group's work; enter its members' marks by hand");
    }
    let Person { name, pseudonym, .. } = person?;
    let agrees = roster::names_agree(&sender.name, name) || is_called(pseudonym);
    (!agrees).then_some(match name.contains(char::REPLACEMENT_CHARACTER) {
        true => "not filled, since the name in its row cannot be read; save the worksheet as CSV UTF-8",
        false => "not filled, since the row with that id has another name",
    })
}
