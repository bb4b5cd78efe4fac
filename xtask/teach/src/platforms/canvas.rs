//! Canvas: its downloads, and its gradebook's export.

use anyhow::Result;
use casebook_course::bundle;
use casebook_course::languages::CONVENTIONS;

use super::common::delivery::{Delivery, is_number};
use super::common::identity::Identity;
use super::common::people::{self, Person};
use super::common::platform::{FeedbackFile, Page, Platform};
use super::common::roster::{self, OutOf, Roster, Unmatched};
use crate::formats::sheet::{Row, Sheet};

const NAME: &str = "Canvas";
/// This stands for the name where marking is anonymous.
const ANONYMOUS: &str = "anon";
/// These columns name one student.
const ALIASES: &[&str] = &["Student", "ID", "SIS User ID", "SIS Login ID", "Integration ID"];
/// These other columns come before the marks.
const DETAILS: &[&str] = &["LastName", "FirstName", "Root Account", "Section"];

pub(crate) struct Canvas;

impl Platform for Canvas {
    fn name(&self) -> &'static str {
        NAME
    }

    /// A name is `SORTNAME[_LATE]_USERID` or `[LATE_]anon_ID`, and then `_ATTACHMENTID_FILENAME`, `_text.html` or
    /// `_link.html`.
    fn delivery(&self, name: &str, is_file: bool) -> Option<Delivery> {
        let parts: Vec<_> = name.split('_').collect();
        let is_anonymous = |at: usize| matches!(parts[..at], [ANONYMOUS] | ["LATE", ANONYMOUS]);
        let is_typed = |at: usize| matches!(parts[at + 1..], ["text.html" | "link.html"]);
        let is_id = |at: usize| {
            let is_upload = at + 2 < parts.len() && is_number(parts[at + 1]);
            (is_number(parts[at]) || is_anonymous(at)) && (is_upload || is_typed(at))
        };
        let first = (1..parts.len() - 1).find(|at| is_file && is_id(*at))?;
        // One number too many ends a group's name, as in `team_1`, or starts the file's. A group's is short.
        let is_ambiguous = parts[first - 1] != "LATE" && !is_anonymous(first) && is_id(first + 1);
        let digits = |offset: usize| parts[first + offset].len();
        let is_group = is_ambiguous && digits(0) <= 2 && digits(0) <= digits(1) && digits(1) <= digits(2);
        let (at, rival) = if is_group { (first + 1, first) } else { (first, first + 1) };
        let name: Vec<_> = parts[..at].iter().copied().filter(|part| *part != "LATE").collect();
        Some(Delivery {
            from: Identity { name: name.join("_"), id: Some((NAME, parts[at].to_owned())) },
            rival_ids: Vec::from_iter(is_ambiguous.then(|| parts[rival].to_owned())),
            upload_id: (!is_typed(at)).then(|| parts[at + 1].to_owned()),
            is_late: name.len() < at,
            is_typed: is_typed(at),
            file_name: parts[at + if is_typed(at) { 1 } else { 2 }..].join("_"),
            ..Delivery::default()
        })
    }

    fn roster(&self, sheet: &Sheet, title: Option<&str>) -> Result<Option<Roster>> {
        let (Some(id), Some(name)) = (sheet.column("ID"), sheet.column("Student").or(sheet.column("LastName"))) else {
            return Ok(None);
        };
        let columns = |titles: &[&str]| titles.iter().filter_map(|title| sheet.column(title)).collect::<Vec<_>>();
        let aliases = columns(ALIASES);
        let leading = columns(&[ALIASES, DETAILS].concat());
        let is_open = |at: &usize| !leading.contains(at) && sheet.rows.iter().all(|row| row.cell(*at) != "(read only)");
        // Canvas puts the assignment's id after its name.
        let column = roster::column(sheet, (0..sheet.header.len()).filter(is_open), |it| {
            title.is_none_or(|title| it == title || it.rsplit_once(" (").is_some_and(|(head, _)| head == title))
        })?;
        let person = |(at, row): (usize, &Row)| Person {
            row: at,
            id: row.cell(id).to_owned(),
            name: match sheet.column("FirstName").filter(|_| sheet.column("Student").is_none()) {
                Some(first) => format!("{}, {}", row.cell(name), row.cell(first)),
                None => row.cell(name).to_owned(),
            },
            aliases: aliases.iter().map(|at| row.cell(*at).to_owned()).collect(),
            ..Person::default()
        };
        let possible = sheet.rows.iter().find(|row| row.cell(0) == "Points Possible");
        Ok(Some(Roster {
            platform: NAME,
            column,
            // A section called `1,2` or `3.1` says nothing of how numbers are written.
            number_columns: leading.iter().max().map_or(0, |at| at + 1)..sheet.header.len(),
            out_of: OutOf::of(possible.map_or("", |row| row.cell(column))),
            needed: leading,
            unmarked: &[],
            is_matched_by_name: false,
            people: sheet.rows.iter().enumerate().map(person).filter(|person| !person.id.is_empty()).collect(),
            objection,
        }))
    }

    /// Canvas gives the file the name and type of the upload that it answers.
    fn feedback(&self, _student: &Identity, entries: &[String], page: &Page) -> Result<FeedbackFile> {
        let uploads = entries.iter().filter_map(|entry| Some((entry, self.delivery(entry, true)?)));
        let uploads: Vec<_> = uploads.filter(|(_, it)| it.upload_id.is_some()).collect();
        let with_ending = |ending| Some((ending, uploads.iter().find(|(it, _)| it.to_lowercase().ends_with(ending))?));
        let sources = CONVENTIONS.iter().map(|conventions| conventions.extension);
        let mut endings = [".zip"].into_iter().chain(sources).chain([".md", ".txt"]);
        let Some((ending, (entry, upload))) = endings.find_map(with_ending) else {
            return Ok(Err("Canvas needs a zip or a text file of their own to attach it to"));
        };
        let bytes = match ending {
            ".zip" => bundle::zipped(&[("feedback.html".to_owned(), page.html.clone().into())].into())?,
            _ => page.text.clone().into(),
        };
        // Canvas takes the first two numbers for the ids, so a group's name must have none.
        let name = &upload.from.name;
        let path = if name.split('_').any(is_number) { entry.replacen(name, "group", 1) } else { (*entry).clone() };
        Ok(Ok((path, bytes)))
    }

    fn gives_feedback_to_groups(&self) -> bool {
        true
    }

    /// A group's work has the group's name and one member's id, so only the gradebook can tell it from a student's.
    fn may_be_a_group(&self, sender: &Identity, name_in_row: Option<&str>) -> bool {
        name_in_row.is_none_or(|name| !people::are_the_same(&sender.name, name))
    }

    fn step_for_groups(&self) -> Option<&'static str> {
        Some(
            "In the Canvas assignment, tick \"Assign grades to each student individually\", if it is for groups. \
             Otherwise one member's mark replaces the others'.",
        )
    }

    fn form_of_gradebook(&self) -> &'static str {
        "a Canvas export, which starts `Student,ID`"
    }

    fn marks_step(&self) -> &'static str {
        "Upload upload.csv to Canvas, with Import under Grades."
    }

    fn feedback_step(&self) -> &'static str {
        "Upload feedback.zip to Canvas, with Re-Upload Submissions."
    }

    fn flags_lateness(&self) -> bool {
        true
    }

    fn penalty_warning(&self) -> Option<&'static str> {
        Some("Canvas takes its own penalty from these totals too, if the course has a late policy; use only one")
    }
}

/// Group work has the group's name and one member's id, so another name is no objection by itself.
fn objection(roster: &Roster, sender: &Identity, rival_ids: &[String], person: Option<&Person>) -> Option<Unmatched> {
    if people::names_agree(&sender.name, &person?.name) {
        None
    } else if sender.name == ANONYMOUS {
        Some(Roster::NO_ROW)
    } else {
        let has_rival = rival_ids.iter().any(|id| !roster.people.with_id(id).is_empty());
        has_rival.then_some("not filled, since two numbers in the file's name are students' ids")
    }
}
