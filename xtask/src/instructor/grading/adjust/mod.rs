//! What staff decide about one student: marks, changes, extensions and comments.

mod change;
pub mod kept;
pub mod people;
pub mod rows;

use std::collections::{BTreeSet, HashMap};

use anyhow::{Context, Result, bail, ensure};
use casebook::words;
use serde::Serialize;

pub use self::change::Change;
use self::rows::Row;
use super::intake::Student;
use super::platforms::Identity;
use super::sheet;

#[derive(Clone, Serialize)]
pub struct Adjustment {
    pub score: f64,
    pub reason: String,
}

#[derive(Clone, Default)]
pub struct OnMark {
    pub score: Option<Adjustment>,
    pub changes: Vec<Change>,
    /// For the student.
    pub comments: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Given {
    /// One for each part of the assignment.
    pub parts: Vec<OnMark>,
    pub whole: OnMark,
    pub extension_days: Option<f64>,
    /// Otherwise it is that of their partner or their group.
    pub is_own_extension: bool,
    pub days_late: Option<f64>,
}

pub struct Adjustments {
    /// By the student or the group that the rows name.
    given: HashMap<String, Given>,
    nothing: Given,
}

impl Adjustments {
    pub fn of(rows: &[Row], students: &[Student], parts: usize) -> Result<Self> {
        let nothing = Given { parts: vec![OnMark::default(); parts], ..Given::default() };
        let groups = students.iter().filter_map(|student| student.shares.as_ref()).map(|shared| &shared.from);
        let known =
            Vec::from_iter(students.iter().map(|student| &student.identity).chain(groups).collect::<BTreeSet<_>>());
        let mut given = HashMap::new();
        for row in rows {
            let label = known[find(&known, &row.student).context(row.place.clone())?].label();
            given.entry(label).or_insert_with(|| nothing.clone()).add(row).context(row.place.clone())?;
        }
        Ok(Self { given, nothing })
    }

    /// What is said of a piece of work holds for all who share it, unless their own rows say otherwise.
    pub fn for_student(&self, student: &Student) -> Given {
        let of = |identity: &Identity| self.given.get(&identity.label()).unwrap_or(&self.nothing);
        let mut given = of(&student.identity).clone();
        given.is_own_extension = given.extension_days.is_some();
        let partner = student.shares.iter().filter_map(|it| Some((it.partner.as_ref()?, false)));
        let group = student.shares.iter().filter(|it| it.is_group).map(|it| (&it.from, true));
        for (owner, is_group) in partner.chain(group) {
            let theirs = of(owner);
            let whole = is_group.then_some((&mut given.whole, &theirs.whole));
            for (own, theirs) in given.parts.iter_mut().zip(&theirs.parts).chain(whole) {
                own.score = own.score.take().or(theirs.score.clone());
                // The same change, written for each of a pair, counts once, however it is worded.
                let mut unpaired = own.changes.clone();
                for change in &theirs.changes {
                    let is_as_much = |it: &Change| (it.by, it.is_percent) == (change.by, change.is_percent);
                    match unpaired.iter().position(|it| if is_group { it == change } else { is_as_much(it) }) {
                        Some(at) => _ = unpaired.remove(at),
                        None => own.changes.push(change.clone()),
                    }
                }
                own.comments.retain(|comment| !theirs.comments.contains(comment));
                own.comments.extend(theirs.comments.clone());
            }
            given.extension_days = given.extension_days.or(theirs.extension_days);
            given.days_late = given.days_late.or(theirs.days_late);
        }
        if let [only] = &mut given.parts[..] {
            only.changes.append(&mut given.whole.changes);
        }
        given
    }
}

impl Given {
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

/// Those whom `name` could mean: as grades.csv names them, or by their name or their id alone.
pub fn meant(known: &[&Identity], name: &str) -> Vec<usize> {
    let all = || 0..known.len();
    let is_whole = |at: &usize| known[*at].label() == name || sheet::inert(&known[*at].label()) == name;
    let folded = sheet::folded(name);
    let is_part = |at: &usize| {
        [&known[*at].name, &known[*at].label()].iter().any(|known| sheet::folded(known) == folded)
            || known[*at].id.as_ref().is_some_and(|(_, id)| id == name)
    };
    all().find(is_whole).map_or_else(|| all().filter(is_part).collect(), |at| vec![at])
}

pub fn find(known: &[&Identity], name: &str) -> Result<usize> {
    match meant(known, name)[..] {
        [position] => Ok(position),
        [] => {
            let labels: Vec<_> = known.iter().map(|identity| identity.label()).collect();
            let nearest = words::nearest(name, &labels.iter().map(String::as_str).collect::<Vec<_>>());
            let remedy = nearest.map_or("name them as grades.csv does".to_owned(), |it| {
                format!("did you mean `{}`?", it.escape_debug())
            });
            bail!("there is no submission from `{}`; {remedy}", name.escape_debug())
        }
        _ => bail!("several students are called `{}`; name this one as grades.csv does", name.escape_debug()),
    }
}
