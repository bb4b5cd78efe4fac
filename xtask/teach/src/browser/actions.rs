//! What a marker can do on the page, and what each action says in their file.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::views;
use crate::gradebooks::adjustments::comment::Anchor;
use crate::gradebooks::adjustments::rows::MOST_DAYS;
use crate::gradebooks::adjustments::work_sha256;
use crate::gradebooks::assignment::{AssignmentPart, RubricItem};
use crate::gradebooks::by_staff::Marking;
use crate::gradebooks::by_staff::book::agreed;
use crate::gradebooks::by_staff::statements::{Arrangement, GivenComment, GivenMark, PartOfWork, Share};
use crate::gradebooks::kept::KeptMarks;
use crate::gradebooks::regather::Regathered;
use crate::intake::Student;
use crate::marking::{Mark, rounded, rounded_out_of};

const LONGEST_TEXT: usize = 10_000;

/// Students are named by their labels. The first is the one on the screen, and the others are their group.
#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "kebab-case", deny_unknown_fields)]
pub(super) enum Action {
    Give {
        students: Vec<String>,
        part: String,
        item: String,
        is_given: bool,
    },
    /// Marks the part as it stands, with any score and items that each student has.
    Keep {
        students: Vec<String>,
        part: String,
    },
    Score {
        students: Vec<String>,
        part: String,
        score: f64,
    },
    Unmark {
        students: Vec<String>,
        part: String,
    },
    /// Keeps the mark that `marker` gave, in place of all the others.
    Settle {
        student: String,
        part: String,
        marker: String,
    },
    /// Without an `id`, the item is new.
    Item {
        id: Option<String>,
        part: String,
        text: String,
        points: f64,
    },
    RemoveItem {
        id: String,
    },
    Comment {
        students: Vec<String>,
        part: Option<String>,
        line: Option<(String, usize)>,
        text: String,
    },
    /// Without a text, the comment is removed. The same comment to any of `students` follows it.
    Reword {
        id: String,
        students: Vec<String>,
        text: Option<String>,
    },
    Arrange {
        student: String,
        arrangement: Arrangement,
    },
    Share {
        share: Option<Share>,
    },
}

/// One marker at work on `marking`.
pub(super) struct Hand<'a> {
    pub(super) marker: &'a str,
    pub(super) class: &'a Regathered,
    pub(super) kept: &'a KeptMarks,
    pub(super) marking: &'a mut Marking,
}

impl<'a> Hand<'a> {
    pub(super) fn take(mut self, action: Action) -> Result<()> {
        match action {
            Action::Give { students, part, item, is_given } => self.give(&students, &part, item, is_given),
            Action::Keep { students, part } => self.mark(&students, &part, |mark| Some(mark.unwrap_or_default())),
            Action::Score { students, part, score } => self.score(&students, &part, score),
            Action::Unmark { students, part } => self.mark(&students, &part, |_| None),
            Action::Settle { student, part, marker } => self.settle(&student, part, &marker),
            Action::Item { id, part, text, points } => self.item(id, part, &text, points),
            Action::RemoveItem { id } => self.remove_item(id),
            Action::Comment { students, part, line, text } => self.comment(&students, part, line, &text),
            Action::Reword { id, students, text } => self.reword(&id, &students, text),
            Action::Arrange { student, arrangement } => self.arrange(student, arrangement),
            Action::Share { share } => self.share(share),
        }
    }

    fn give(&mut self, students: &[String], part: &str, item: String, is_given: bool) -> Result<()> {
        let is_of_the_part = self.marking.rubric.standing(&item).iter().any(|(_, it)| it.part == part);
        ensure!(is_of_the_part || !is_given, "the rubric of this part has no such item");
        let is_by_hand = self.part(part)?.1.is_by_hand;
        self.mark(students, part, |mark| {
            if is_given {
                let mut mark = mark.unwrap_or_default();
                mark.items.insert(item.clone());
                return Some(mark);
            }
            let mut mark = mark?;
            let was_given = mark.items.remove(&item);
            // With its last item gone, a part would have full marks that nobody gave it.
            (!(was_given && is_by_hand && mark.items.is_empty() && mark.score.is_none())).then_some(mark)
        })
    }

    fn score(&mut self, students: &[String], part: &str, score: f64) -> Result<()> {
        let out_of = self.part(part)?.1.max_score;
        ensure!((0.0..=out_of).contains(&score), "a score is from 0 to {out_of}");
        let score = Some(rounded_out_of(score, out_of));
        // Only the student on the screen has had a disagreement shown, so only theirs is settled by this.
        let on_screen = students.first().context("no student is chosen")?;
        let subject = PartOfWork { student: self.student(on_screen)?.sender().label(), part: part.to_owned() };
        let standing = self.marking.marks.standing(&subject);
        let is_disputed = !standing.is_empty() && agreed(&standing).is_none();
        self.mark(students, part, |mark| Some(GivenMark { score, out_of, ..mark.unwrap_or_default() }))?;
        if is_disputed { self.settle(on_screen, subject.part, self.marker) } else { Ok(()) }
    }

    /// Changes the mark that the page shows. Another's mark that the new one does not just add to stays beside it.
    fn mark(
        &mut self,
        students: &[String],
        part: &str,
        change: impl Fn(Option<GivenMark>) -> Option<GivenMark>,
    ) -> Result<()> {
        let (at, &AssignmentPart { max_score, .. }) = self.part(part)?;
        for (student, marks) in self.pieces_of_work(students)? {
            let subject = PartOfWork { student, part: part.to_owned() };
            let standing = self.marking.marks.standing(&subject);
            let shown = shown_to(self.marker, &standing).cloned();
            let mut new = change(shown.clone());
            if let Some(new) = &mut new {
                new.out_of = if new.score.is_some() { new.out_of } else { max_score };
                new.work_sha256 = work_sha256(&marks, at);
                let built_on = standing.iter().filter(|(_, theirs)| new.adds_to(theirs));
                let others =
                    built_on.flat_map(|(marker, theirs)| theirs.with.iter().map(String::as_str).chain([*marker]));
                new.with = others.filter(|other| *other != self.marker).map(str::to_owned).collect();
            }
            let has_own = standing.iter().any(|(marker, _)| *marker == self.marker);
            if new.is_none() && !has_own {
                // Only the giver can take a mark back, so this says that the part loses nothing, and disagrees.
                let Some(theirs) = &shown else { continue };
                new = Some(GivenMark {
                    out_of: max_score,
                    work_sha256: theirs.work_sha256.clone(),
                    ..GivenMark::default()
                });
            }
            let is_kept_by =
                |mark: &Option<GivenMark>, theirs: &GivenMark| mark.as_ref().is_some_and(|it| it.adds_to(theirs));
            let stays =
                |theirs: &GivenMark, stands: bool| !is_kept_by(&new, theirs) && (stands || is_kept_by(&shown, theirs));
            self.marking.marks.say_beside(self.marker, subject, new.clone(), stays);
        }
        Ok(())
    }

    fn settle(&mut self, student: &str, part: String, marker: &str) -> Result<()> {
        let subject = PartOfWork { student: self.student(student)?.sender().label(), part };
        let standing = self.marking.marks.standing(&subject);
        let (_, kept) = standing.iter().find(|(by, _)| *by == marker).context("that mark has changed")?;
        let mut kept = (*kept).clone();
        kept.with.extend((marker != self.marker).then(|| marker.to_owned()));
        self.marking.marks.say(self.marker, subject, Some(kept));
        Ok(())
    }

    fn item(&mut self, id: Option<String>, part: String, text: &str, points: f64) -> Result<()> {
        let out_of = self.part(&part)?.1.max_score;
        ensure!(points.abs() <= out_of, "an item's points are from -{out_of} to {out_of}");
        let item = RubricItem { part, text: checked(text)?, points: rounded(points), out_of };
        self.marking.rubric.say(self.marker, id.unwrap_or_else(new_id), Some(item));
        Ok(())
    }

    fn remove_item(&mut self, id: String) -> Result<()> {
        let marks = &self.marking.marks;
        let users =
            marks.subjects().filter(|it| marks.standing(it).iter().any(|(_, mark)| mark.items.contains(&id))).count();
        ensure!(users == 0, "the item is still in {}", casebook_engine::words::counted(users, "mark"));
        self.marking.rubric.say(self.marker, id, None);
        Ok(())
    }

    fn comment(
        &mut self,
        students: &[String],
        part: Option<String>,
        line: Option<(String, usize)>,
        text: &str,
    ) -> Result<()> {
        let text = checked(text)?;
        let mut readers = Vec::new();
        if let Some(part) = &part {
            let (at, _) = self.part(part)?;
            let sources = |marks: &[Mark]| marks.get(at).map(|mark| mark.sources.clone()).unwrap_or_default();
            let on_screen = self.pieces_of_work(students.get(..1).unwrap_or_default())?.into_values().next();
            let anchor = line.map(|(file, number)| {
                Anchor::at(&sources(&on_screen.unwrap_or_default()), &file, number).context("the file has no such line")
            });
            let anchor = anchor.transpose()?;
            for (student, marks) in self.pieces_of_work(students)? {
                // Where another's code lacks the line, the comment is on the part.
                let sources = sources(&marks);
                readers.push((
                    student,
                    anchor.as_ref().and_then(|it| Anchor::at(&sources, &it.file, it.number_in(&sources)?)),
                ));
            }
        } else {
            for label in BTreeSet::from_iter(students) {
                readers.push((self.student(label)?.identity.label(), None));
            }
        }
        for (student, line) in readers {
            let comment = GivenComment { student, part: part.clone(), line, text: text.clone() };
            self.marking.comments.say(self.marker, new_id(), Some(comment));
        }
        Ok(())
    }

    fn reword(&mut self, id: &String, students: &[String], text: Option<String>) -> Result<()> {
        let text = text.map(|text| checked(&text)).transpose()?;
        let comments = &self.marking.comments;
        let (_, old) = *comments.standing(id).first().context("that comment is gone")?;
        let senders = self.pieces_of_work(students)?;
        let follows = |other: &GivenComment| {
            let is_to_a_member = students.contains(&other.student) || senders.contains_key(&other.student);
            is_to_a_member && other.student != old.student && other.part == old.part && other.text == old.text
        };
        let standing = comments.subjects().filter_map(|it| Some((it, comments.standing(it).first()?.1)));
        let alike = standing.filter(|(other_id, other)| *other_id == id || follows(other));
        for (id, old) in Vec::from_iter(alike.map(|(id, old)| (id.clone(), old.clone()))) {
            self.marking.comments.say(self.marker, id, text.clone().map(|text| GivenComment { text, ..old }));
        }
        Ok(())
    }

    fn arrange(&mut self, student: String, arrangement: Arrangement) -> Result<()> {
        let mut days = arrangement.extension_days.iter().chain(&arrangement.days_late);
        ensure!(days.all(|days| (0.0..=MOST_DAYS).contains(days)), "days are from 0 to {MOST_DAYS}");
        if let Some(partner) = &arrangement.with {
            self.student(partner)?;
            ensure!(*partner != student, "`with` names another student, whose work this one shares");
        }
        let arrangement = Some(arrangement).filter(|it| *it != Arrangement::default());
        let is_known = self.student(&student).is_ok()
            || views::absent(&self.class.staff_files, self.class.students.iter()).contains(&student);
        ensure!(is_known, "there is no student `{}`", student.escape_debug());
        self.marking.arrangements.say(self.marker, student, arrangement);
        Ok(())
    }

    fn share(&mut self, share: Option<Share>) -> Result<()> {
        self.marking.shares.remove(self.marker);
        if let Some(share) = share {
            ensure!((1..=share.of).contains(&share.nth), "a share is like 1 of 2");
            self.marking.shares.insert(self.marker.to_owned(), share);
        }
        Ok(())
    }

    fn part(&self, name: &str) -> Result<(usize, &'a AssignmentPart)> {
        let assignment = &self.class.staff_files.assignment;
        let at = assignment.position(name).context("the assignment has no such part")?;
        Ok((at, &assignment.parts[at]))
    }

    fn student(&self, label: &str) -> Result<&'a Student> {
        let found = self.class.students.iter().find(|student| student.identity.label() == label);
        found.with_context(|| format!("there is no student `{}`", label.escape_debug()))
    }

    /// Gives each piece of work once, by the name that it came in.
    fn pieces_of_work(&self, labels: &[String]) -> Result<BTreeMap<String, Vec<Mark>>> {
        let by_label: BTreeMap<_, _> = self.class.students.iter().map(|it| (it.identity.label(), it)).collect();
        let piece = |label: &String| {
            let student = by_label.get(label).copied().map_or_else(|| self.student(label), Ok)?;
            Ok((student.sender().label(), self.kept.marks_of(std::slice::from_ref(student)).rows.remove(0).1))
        };
        labels.iter().map(piece).collect()
    }
}

/// Where markers disagree, each goes on from their own mark.
pub(super) fn shown_to<'m>(marker: &str, standing: &[(&str, &'m GivenMark)]) -> Option<&'m GivenMark> {
    standing.iter().find(|(by, _)| *by == marker).map(|(_, mark)| *mark).or_else(|| agreed(standing))
}

fn checked(text: &str) -> Result<String> {
    let text = text.trim();
    ensure!((1..=LONGEST_TEXT).contains(&text.chars().count()), "a text has 1 to {LONGEST_TEXT} characters");
    Ok(text.to_owned())
}

/// Ids sort by time, which keeps items and comments in the order in which they were written.
fn new_id() -> String {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    format!("{}-{:08x}", now.as_micros(), fastrand::u32(..))
}
