//! What staff decide about one student: marks, changes, extensions and comments.

pub(crate) mod comment;
pub(crate) mod earlier;
mod names;
pub(crate) mod partners;
pub(crate) mod people;
pub mod rows;
mod typos;

use std::collections::{BTreeSet, HashMap};

use anyhow::{Context, Result, ensure};

use self::comment::Comment;
pub use self::names::Names;
use self::rows::Row;
use super::assignment::Assignment;
use super::by_staff::Strays;
use super::file_names::MARKING;
use crate::intake::Student;
use crate::marking::{Adjustment, Change};
use crate::marking::{Mark, rounded};
use crate::platforms::Identity;
use casebook_course::tree;
use casebook_engine::hash;

#[derive(Clone, Default)]
pub struct MarkDecisions {
    pub score: Option<Adjustment>,
    pub changes: Vec<Change>,
    /// The student reads these.
    pub comments: Vec<Comment>,
    /// These gave the mark in the browser.
    pub(crate) markers: Vec<String>,
    /// The work had this hash when they did.
    work_sha256: Option<String>,
    /// What staff said does not add up, for this reason. The mark then needs review.
    pub(crate) dispute: Option<String>,
}

impl MarkDecisions {
    /// Gives what a part that only staff mark has before its changes. Without a score, a marker starts from full marks.
    pub(crate) fn start_by_hand(&self, max_score: f64) -> Option<f64> {
        let full_marks = (!self.markers.is_empty()).then_some(max_score);
        self.score.as_ref().map(|it| it.score).or(full_marks).filter(|_| self.dispute.is_none())
    }

    pub(crate) fn note_of_markers(&self) -> Option<String> {
        (!self.markers.is_empty()).then(|| format!("marked by {}", self.markers.join(" and ")))
    }

    /// Says whether the work for the `part` at this position has changed since it was marked in the browser.
    pub(crate) fn is_of_other_work(&self, marks: &[Mark], part: usize) -> bool {
        self.work_sha256.as_ref().is_some_and(|then| *then != work_sha256(marks, part))
    }

    /// Points added to full marks would be cut off, which would hide what the marker meant.
    fn require_room(&mut self) {
        let items: f64 = self.changes.iter().filter(|change| change.item.is_some()).map(|change| change.by).sum();
        if self.score.is_none() && rounded(items) > 0.0 {
            self.dispute.get_or_insert(
                "its items add points to full marks; give it a score to start from, such as 0".to_owned(),
            );
        }
    }
}

/// Hashes the work for the `part` at this position. A part that only staff mark may be about any exercise.
pub(crate) fn work_sha256(marks: &[Mark], part: usize) -> String {
    let of_one = |mark: &Mark| {
        let answers: Vec<_> = mark.written.answers.iter().map(|(_, text)| text).collect();
        format!("{:?}{answers:?}", tree::content_hashes(&mark.sources))
    };
    let described = marks.get(part).map_or_else(|| marks.iter().map(of_one).collect(), of_one);
    hash::sha256(described.as_bytes())
}

#[derive(Clone, Default)]
pub struct Decisions {
    /// Each part of the assignment has one of these.
    pub parts: Vec<MarkDecisions>,
    pub whole: MarkDecisions,
    pub extension_days: Option<f64>,
    /// An extension that is not their own is that of their partner or their group.
    pub(crate) is_own_extension: bool,
    pub(crate) days_late: Option<f64>,
}

pub struct Adjustments {
    /// The keys are the labels of the students and the groups that the rows name.
    decisions: HashMap<String, Decisions>,
    nothing: Decisions,
    /// The parts from this position on are marked by staff alone.
    first_by_hand: usize,
}

impl Adjustments {
    pub fn of(rows: &[Row], students: &[Student], assignment: &Assignment) -> Result<Self> {
        let nothing = Decisions::none(assignment.parts.len());
        let groups = students.iter().filter_map(|student| student.shares.as_ref()).map(|shared| &shared.from);
        let names = Names::of(students.iter().map(|student| &student.identity).chain(groups).collect::<BTreeSet<_>>());
        let mut decisions = HashMap::new();
        for row in rows {
            let label = names.known[names.find(&row.student).context(row.place.clone())?].label();
            decisions.entry(label).or_insert_with(|| nothing.clone()).add(row).context(row.place.clone())?;
        }
        Ok(Self { decisions, nothing, first_by_hand: assignment.exercises().len() })
    }

    pub fn for_student(&self, student: &Student) -> Decisions {
        let mut decisions = self.own_and_shared(student);
        decisions.parts[self.first_by_hand..].iter_mut().for_each(MarkDecisions::require_room);
        if let [only] = &mut decisions.parts[..] {
            only.changes.append(&mut decisions.whole.changes);
        }
        decisions
    }

    /// Gives, for each part, what holds for all of `students`. A row that names no part is one student's own.
    pub(crate) fn common_to<'a>(&self, students: impl Iterator<Item = &'a Student>) -> Vec<MarkDecisions> {
        let all = students.map(|student| self.own_and_shared(student).parts);
        let common = all.reduce(|mut common, theirs| {
            for (common, theirs) in common.iter_mut().zip(theirs) {
                common.score.take_if(|it| theirs.score.as_ref().is_none_or(|theirs| theirs.score != it.score));
                let mut unpaired = theirs.changes;
                common.changes.retain(|change| {
                    let position = unpaired.iter().position(|it| it.is_as_much_as(change));
                    position.map(|at| unpaired.remove(at)).is_some()
                });
                common.comments.retain(|comment| theirs.comments.contains(comment));
                common.markers.retain(|marker| theirs.markers.contains(marker));
            }
            common
        });
        common.unwrap_or_default()
    }

    /// What is said of a piece of work holds for all who share it, unless their own rows say otherwise.
    fn own_and_shared(&self, student: &Student) -> Decisions {
        let of = |identity: &Identity| self.decisions.get(&identity.label()).unwrap_or(&self.nothing);
        let mut decisions = of(&student.identity).clone();
        decisions.is_own_extension = decisions.extension_days.is_some();
        let partner = student.shares.iter().filter_map(|it| Some((it.partner.as_ref()?, false)));
        let group = student.shares.iter().filter(|it| it.is_group).map(|it| (&it.from, true));
        for (owner, is_group) in partner.chain(group) {
            let theirs = of(owner);
            let whole = is_group.then_some((&mut decisions.whole, &theirs.whole));
            for (own, theirs) in decisions.parts.iter_mut().zip(&theirs.parts).chain(whole) {
                own.score = own.score.take().or(theirs.score.clone());
                own.markers.extend(theirs.markers.clone());
                own.work_sha256 = own.work_sha256.take().or(theirs.work_sha256.clone());
                own.dispute = own.dispute.take().or(theirs.dispute.clone());
                // The same change, written for each of a pair, counts once, however it is worded.
                let mut unpaired = own.changes.clone();
                for change in &theirs.changes {
                    let is_repeat = |it: &Change| if is_group { it == change } else { it.is_as_much_as(change) };
                    match unpaired.iter().position(is_repeat) {
                        Some(at) => {
                            unpaired.remove(at);
                        }
                        None => own.changes.push(change.clone()),
                    }
                }
                own.comments.retain(|comment| !theirs.comments.contains(comment));
                own.comments.extend(theirs.comments.clone());
            }
            decisions.extension_days = decisions.extension_days.or(theirs.extension_days);
            decisions.days_late = decisions.days_late.or(theirs.days_late);
        }
        decisions
    }
}

impl Decisions {
    /// Staff have decided nothing on any of this many `parts`.
    pub fn none(parts: usize) -> Self {
        Self { parts: vec![MarkDecisions::default(); parts], ..Self::default() }
    }

    /// Work that has come under a new name must not lose its mark in silence.
    pub(crate) fn dispute_strays(&mut self, strays: &Strays, assignment: &Assignment, marks: &[Mark]) {
        if strays.is_empty() {
            return;
        }
        for (at, (decisions, part)) in self.parts.iter_mut().zip(&assignment.parts).enumerate() {
            let is_marked = decisions.score.is_some() || !decisions.markers.is_empty();
            if let Some(name) = strays.get(&(part.name.clone(), work_sha256(marks, at))).filter(|_| !is_marked) {
                decisions
                    .dispute
                    .get_or_insert(format!("the same work was marked under the name {name}; mark it again"));
            }
        }
    }

    fn add(&mut self, row: &Row) -> Result<()> {
        let mark = row.part.map_or(&mut self.whole, |at| &mut self.parts[at]);
        let is_repeated = row.change.as_ref().is_some_and(|change| mark.changes.contains(change));
        match mark.score.as_ref().zip(row.score.as_ref()) {
            Some((sheet, browser)) if !row.markers.is_empty() => {
                let dispute = format!(
                    "a sheet gives {}, and {} gave {}; take one away",
                    sheet.score,
                    row.markers.join(" and "),
                    browser.score
                );
                mark.dispute = (sheet.score != browser.score).then_some(dispute);
            }
            both => ensure!(!is_repeated && both.is_none(), "this mark is given twice; keep one"),
        }
        mark.markers.extend(row.markers.clone());
        mark.work_sha256 = mark.work_sha256.take().or(row.work_sha256.clone());
        mark.dispute = mark.dispute.take().or(row.dispute.clone());
        mark.score = mark.score.take().or(row.score.clone());
        mark.changes.extend(row.change.clone());
        mark.comments.extend(row.comment.clone());
        for (days, new) in [(&mut self.extension_days, row.extension_days), (&mut self.days_late, row.days_late)] {
            if days.zip(new).is_some_and(|(old, new)| old != new) {
                ensure!(row.file == MARKING, "these days are given twice; keep one");
                self.whole.dispute = Some("a sheet and the page give different days; take one away".to_owned());
            }
            *days = days.or(new);
        }
        Ok(())
    }
}
