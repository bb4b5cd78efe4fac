//! What staff decide about one student: marks, changes, extensions and comments.

pub(crate) mod earlier;
mod names;
pub(crate) mod partners;
pub(crate) mod people;
pub mod rows;
mod typos;

use std::collections::{BTreeSet, HashMap};

use anyhow::{Context, Result, ensure};

pub use self::names::Names;
use self::rows::Row;
use crate::intake::Student;
use crate::marking::{Adjustment, Change};
use crate::platforms::Identity;

#[derive(Clone, Default)]
pub struct MarkDecisions {
    pub score: Option<Adjustment>,
    pub changes: Vec<Change>,
    /// The student reads these.
    pub comments: Vec<String>,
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
}

impl Adjustments {
    pub fn of(rows: &[Row], students: &[Student], parts: usize) -> Result<Self> {
        let nothing = Decisions::none(parts);
        let groups = students.iter().filter_map(|student| student.shares.as_ref()).map(|shared| &shared.from);
        let names = Names::of(students.iter().map(|student| &student.identity).chain(groups).collect::<BTreeSet<_>>());
        let mut decisions = HashMap::new();
        for row in rows {
            let label = names.known[names.find(&row.student).context(row.place.clone())?].label();
            decisions.entry(label).or_insert_with(|| nothing.clone()).add(row).context(row.place.clone())?;
        }
        Ok(Self { decisions, nothing })
    }

    pub fn for_student(&self, student: &Student) -> Decisions {
        let mut decisions = self.own_and_shared(student);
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

    fn add(&mut self, row: &Row) -> Result<()> {
        let mark = row.part.map_or(&mut self.whole, |at| &mut self.parts[at]);
        let is_repeated = row.change.as_ref().is_some_and(|change| mark.changes.contains(change));
        ensure!(!is_repeated && (mark.score.is_none() || row.score.is_none()), "this mark is given twice; keep one");
        mark.score = mark.score.take().or(row.score.clone());
        mark.changes.extend(row.change.clone());
        mark.comments.extend(row.comment.clone());
        for (days, new) in [(&mut self.extension_days, row.extension_days), (&mut self.days_late, row.days_late)] {
            ensure!(days.zip(new).is_none_or(|(old, new)| old == new), "these days are given twice; keep one");
            *days = days.or(new);
        }
        Ok(())
    }
}
