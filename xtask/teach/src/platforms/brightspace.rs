//! Brightspace: its downloads, and its export of grades. The two share no id, so students are matched by name.

use anyhow::{Result, ensure};

use super::common::delivery::{Delivery, is_number};
use super::common::identity::Identity;
use super::common::people::Person;
use super::common::platform::{FeedbackFile, Page, Platform};
use super::common::roster::{self, OutOf, Roster, Unmatched};
use crate::formats::sheet::{Row, Sheet};
use crate::formats::time::Time;

const NAME: &str = "Brightspace";
const IDS: [&str; 2] = ["OrgDefinedId", "Username"];
const POINTS: &str = " points grade";

pub(crate) struct Brightspace;

impl Platform for Brightspace {
    fn name(&self) -> &'static str {
        NAME
    }

    /// A name is `USERID-ASSIGNMENTID - First Last - Dec 5, 2026 1149 AM[ - FILENAME]`.
    fn delivery(&self, name: &str, is_file: bool) -> Option<Delivery> {
        let (ids, rest) = name.split_once(" - ")?;
        let (user, _) = ids.split_once('-').filter(|(user, assignment)| is_number(user) && is_number(assignment))?;
        let parts: Vec<_> = rest.split("- ").collect();
        // A student's name may hold a dash, and no year.
        let has_year = |part: &str| part.split(|c: char| !c.is_ascii_digit()).any(|number| number.len() == 4);
        let at = (1..parts.len()).find(|at| has_year(parts[*at]))?;
        let has_no_name = is_file && at + 1 == parts.len();
        Some(Delivery {
            from: Identity { name: parts[..at].join("- ").trim().to_owned(), id: Some((NAME, user.to_owned())) },
            time: Some(Time::read(parts[at].trim())),
            file_name: if has_no_name { name.to_owned() } else { parts[at + 1..].join("- ") },
            ..Delivery::default()
        })
    }

    fn roster(&self, sheet: &Sheet, title: Option<&str>) -> Result<Option<Roster>> {
        let Some(end) = sheet.column("End-of-Line Indicator") else { return Ok(None) };
        let ids: Vec<_> = IDS.iter().filter_map(|title| sheet.column(title)).collect();
        ensure!(!ids.is_empty(), "{} has neither `OrgDefinedId` nor `Username`; export it with one", sheet.name);
        let open = (0..end).filter(|at| sheet.header[*at].to_lowercase().contains(POINTS));
        let column = roster::column(sheet, open, |it| {
            title.is_none_or(|title| it == title || it.rsplit_once(POINTS).is_some_and(|(name, _)| name == title))
        })?;
        let cell = |row: &Row, title: &str| {
            sheet.column(title).map_or("", |at| row.cell(at)).trim_start_matches('#').to_owned()
        };
        let person = |(at, row): (usize, &Row)| {
            let name = format!("{} {}", cell(row, "First Name"), cell(row, "Last Name")).trim().to_owned();
            let ids = IDS.map(|title| cell(row, title));
            let id = ids.iter().find(|id| !id.is_empty()).cloned().unwrap_or_default();
            let aliases = ids.into_iter().chain([cell(row, "Email"), name.clone()]).collect();
            Person { row: at, id, name, aliases, ..Person::default() }
        };
        let points = sheet.header[column].split_once("MaxPoints:").and_then(|(_, rest)| rest.split([' ', '>']).next());
        Ok(Some(Roster {
            platform: NAME,
            column,
            needed: ids.into_iter().chain([end]).collect(),
            number_columns: column..end,
            out_of: OutOf::of(points.unwrap_or_default()),
            unmarked: &[],
            is_matched_by_name: true,
            people: sheet.rows.iter().enumerate().map(person).filter(|person| !person.id.is_empty()).collect(),
            objection,
        }))
    }

    fn feedback(&self, _student: &Identity, entries: &[String], page: &Page) -> Result<FeedbackFile> {
        let path = entries.first().and_then(|entry| {
            let file_name = self.delivery(entry, false)?.file_name;
            Some(match file_name.is_empty() {
                true => format!("{entry}/feedback.html"),
                false => format!("{}feedback.html", entry.strip_suffix(&file_name)?),
            })
        });
        Ok(path.map(|path| (path, page.html.clone().into())).ok_or("they handed in nothing themselves"))
    }

    fn gives_feedback_to_groups(&self) -> bool {
        true
    }

    /// A name in two parts that no student has may be those of a group and of the member who handed in.
    fn may_be_a_group(&self, sender: &Identity, name_in_row: Option<&str>) -> bool {
        name_in_row.is_none() && sender.name.contains(" - ")
    }

    fn form_of_gradebook(&self) -> &'static str {
        "Brightspace's, which ends `End-of-Line Indicator`"
    }

    fn marks_step(&self) -> &'static str {
        "Upload upload.csv to Brightspace, with Import under Grades."
    }

    fn feedback_step(&self) -> &'static str {
        "Upload feedback.zip to Brightspace, with Add Feedback Files."
    }
}

fn objection(roster: &Roster, _sender: &Identity, _rival_ids: &[String], person: Option<&Person>) -> Option<Unmatched> {
    let has_no_names = person.is_none() && !roster.people.have_names();
    has_no_names.then_some("not filled, since the export has no names; export it with First Name and Last Name")
}
