//! The zip of feedback that a platform takes in bulk.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::Result;
use casebook_course::bundle;
use casebook_course::tree::Tree;

use crate::gradebooks::gradebook::Gradebook;
use crate::intake::Student;
use crate::platforms::{self, Page, Platform, Roster, Unmatched};

#[derive(Default)]
pub struct FeedbackZip {
    /// There is none with no page in it.
    pub zip: Option<Vec<u8>>,
    pub count: usize,
    /// This is the step that takes the zip to the platform.
    pub(crate) step: &'static str,
    /// The keys are the reasons.
    pub left_out: BTreeMap<Unmatched, Vec<String>>,
    /// The file of each of these students may reach others, so it holds only what they share.
    pub(crate) in_groups: Vec<String>,
}

impl FeedbackZip {
    /// `pages` are in the order of `totals`. `group_page` makes the page for those at some positions there.
    pub fn of(
        totals: &[(&Student, Option<f64>)],
        pages: &[Page],
        group_page: impl Fn(&[usize]) -> Result<Page>,
        gradebook: Option<&Gradebook>,
    ) -> Result<Self> {
        let senders: Vec<_> = totals.iter().filter_map(|(it, _)| it.platform()).collect();
        let Some(platform) = platforms::commonest(&senders, |one, other| one.name() == other.name()) else {
            return Ok(Self::default());
        };
        let roster = gradebook.map(Gradebook::roster).filter(|it| it.platform == platform.name());
        let students: Vec<_> = totals.iter().map(|(student, _)| *student).collect();
        let mut feedback_zip = Self { step: platform.feedback_step(), ..Self::default() };
        let mut files = Tree::new();
        for readers in readers(&students, platform) {
            // A group's file is sent once, under the name of a member whose own work it is.
            let sender = students[readers[0]];
            let name_in_row = roster.and_then(|it| Some(&*it.people[sender.row_in(it).ok()?].name));
            let is_group = readers.len() > 1 || platform.may_be_a_group(&sender.identity, name_in_row);
            let shared = is_group.then(|| group_page(&readers)).transpose()?;
            let page = shared.as_ref().unwrap_or(&pages[readers[0]]);
            let file = match (
                objection(sender, platform, roster),
                platform.feedback(&sender.identity, &sender.entries, page)?,
            ) {
                (Some(objection), _) => Err(objection),
                (_, Ok(_)) if readers.iter().any(|at| totals[*at].1.is_none()) => Err(if readers.len() > 1 {
                    "a total in their group needs review"
                } else {
                    "their total needs review"
                }),
                (_, file) => file,
            };
            let labels = readers.iter().map(|at| students[*at].identity.label());
            match file {
                Ok((path, bytes)) => {
                    files.insert(path, bytes);
                    feedback_zip.in_groups.extend(labels.filter(|_| is_group));
                }
                Err(why) => feedback_zip.left_out.entry(why).or_default().extend(labels),
            }
        }
        feedback_zip.zip = (!files.is_empty()).then(|| bundle::zipped(&files)).transpose()?;
        feedback_zip.count = files.len();
        Ok(feedback_zip)
    }
}

/// Gives the reason why a file in this student's name might reach somebody else.
fn objection(student: &Student, platform: &dyn Platform, roster: Option<&Roster>) -> Option<Unmatched> {
    let is_known = platforms::of(&student.identity).is_some_and(|it| it.name() == platform.name());
    let is_unmatched = roster.is_some_and(|it| !it.is_matched_by_name && student.row_in(it).is_err());
    match roster {
        _ if !is_known || is_unmatched => Some("it is not sure who they are on the platform"),
        None => platform.objection_without_gradebook(),
        Some(_) => None,
    }
}

/// Parts the students by the file that they would read. One whose own work it is comes first.
fn readers(students: &[&Student], platform: &dyn Platform) -> Vec<Vec<usize>> {
    if !platform.gives_feedback_to_groups() {
        return (0..students.len()).map(|at| vec![at]).collect();
    }
    // Students are linked by their partner, and by an upload that the download repeats for each member of a group.
    let mut first_with = HashMap::new();
    let mut links = vec![Vec::new(); students.len()];
    for (at, student) in students.iter().enumerate() {
        let uploads = student.entries.iter().filter_map(|entry| platform.delivery(entry, true)?.upload_id);
        for key in uploads.map(Ok).chain([Err(student.sender())]) {
            let first = *first_with.entry(key).or_insert(at);
            links[first].push(at);
            links[at].push(first);
        }
    }
    let mut placed = BTreeSet::new();
    let mut groups = Vec::new();
    for start in 0..students.len() {
        let mut group = Vec::new();
        let mut next = vec![start];
        while let Some(at) = next.pop() {
            if placed.insert(at) {
                group.push(at);
                next.extend(&links[at]);
            }
        }
        group.sort_by_key(|at| (students[*at].shares.is_some(), *at));
        groups.extend((!group.is_empty()).then_some(group));
    }
    groups
}
