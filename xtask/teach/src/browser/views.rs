//! What the page is sent of the class, and of one student. `page/types.d.ts` has the same shapes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use casebook_engine::report::visible;
use serde_json::{Value, json};

use super::groups::Group;
use super::markdown;
use crate::gradebooks::adjustments::MarkDecisions;
use crate::gradebooks::by_staff::Marking;
use crate::gradebooks::by_staff::statements::{GivenComment, PartOfWork};
use crate::gradebooks::results::pages::{code, review};
use crate::gradebooks::results::{Graded, totals};
use crate::gradebooks::staff_files::StaffFiles;
use crate::gradebooks::summary;
use crate::intake::Student;
use crate::marking::{ExerciseFacts, Mark, Status};

pub(super) fn class(graded: &Graded, marker: &str, groups: Vec<Group>) -> Value {
    let StaffFiles { assignment, marking, notes, .. } = graded.staff_files;
    let line = |row: usize| {
        let total = &graded.totals[row];
        let is_marked =
            total.decisions.parts.iter().map(|it| it.score.is_some() || !it.markers.is_empty() || it.dispute.is_some());
        json!({
            "label": total.student.identity.label(),
            "name": visible::line(&total.student.identity.label()),
            "work": total.student.sender().label(),
            "total": total.total,
            "is_marked": Vec::from_iter(is_marked),
            "doubts": doubts(graded, row),
        })
    };
    json!({
        "marker": marker,
        "parts": assignment.parts,
        "rubric": rubric(graded.staff_files),
        "students": Vec::from_iter((0..graded.totals.len()).map(line)),
        "absent": absent(graded.staff_files, graded.marks.rows.iter().map(|(student, _)| *student)),
        "groups": groups,
        "earlier_comments": earlier_comments(marking),
        "shares": marking.shares,
        "notes": Vec::from_iter(notes.iter().map(|note| visible::line(note))),
    })
}

/// Lists those in the gradebook who handed in nothing, and so may be somebody's partner.
pub(super) fn absent<'a>(staff_files: &StaffFiles, students: impl Iterator<Item = &'a Student>) -> Vec<String> {
    let Some(roster) = staff_files.gradebook.as_ref().map(|book| book.roster()) else { return Vec::new() };
    let present: HashSet<_> = students.filter_map(|student| student.row).collect();
    (0..roster.people.len()).filter(|row| !present.contains(row)).map(|row| roster.identity(row).label()).collect()
}

/// Lists why a student is in the queue. A part that only waits to be marked is no reason.
fn doubts(graded: &Graded, row: usize) -> Vec<String> {
    let total = &graded.totals[row];
    let marks = &graded.marks.rows[row].1;
    let parts = graded.staff_files.assignment.parts.iter().zip(&total.decisions.parts).enumerate();
    let of_parts = parts.filter_map(|(at, (part, decisions))| {
        let in_review = marks.get(at).filter(|mark| mark.status() == Status::NeedsReview);
        let changed =
            || decisions.is_of_other_work(marks, at).then(|| "the work has changed since it was marked".to_owned());
        Some(format!("{}: {}", part.name, in_review.map(summary::note).or(decisions.dispute.clone()).or_else(changed)?))
    });
    of_parts.chain(total.doubts()).map(|doubt| visible::line(&doubt)).collect()
}

/// The assignment's own items come first. An item on which markers disagree has several versions.
fn rubric(StaffFiles { assignment, marking, .. }: &StaffFiles) -> Vec<Value> {
    let mut ids: Vec<_> = marking.rubric.subjects().collect();
    ids.sort_by_key(|id| assignment.rubric.iter().position(|(known, _)| known == *id).unwrap_or(usize::MAX));
    let item = |id: &String| {
        let mut versions = marking.rubric.standing(id);
        versions.dedup_by_key(|(_, item)| *item);
        let (_, first) = versions.first()?;
        Some(json!({ "id": id, "part": first.part, "versions": versions }))
    };
    ids.into_iter().filter_map(item).collect()
}

/// The commonest comes first.
fn earlier_comments(marking: &Marking) -> Vec<&str> {
    let mut counts = BTreeMap::<&str, usize>::new();
    for (_, comment) in marking.comments.subjects().flat_map(|id| marking.comments.standing(id)) {
        *counts.entry(&comment.text).or_default() += 1;
    }
    let mut texts: Vec<_> = counts.keys().copied().collect();
    texts.sort_by_key(|text| Reverse(counts[text]));
    texts
}

/// `graded` has just the one student.
pub(super) fn student(graded: &Graded) -> Value {
    let StaffFiles { assignment, marking, .. } = graded.staff_files;
    let (student, marks) = &graded.marks.rows[0];
    let total = &graded.totals[0];
    let label = student.identity.label();
    let part = |(at, decisions): (usize, &MarkDecisions)| {
        let part = &assignment.parts[at];
        let subject = PartOfWork { student: student.sender().label(), part: part.name.clone() };
        json!({
            "mark": totals::out_of(total.scores[at], part.max_score),
            "given": marking.marks.standing(&subject),
            "is_of_other_work": decisions.is_of_other_work(marks, at),
        })
    };
    let exercise = |(facts, mark): (&ExerciseFacts, &Mark)| {
        let mut shown = review::exercise(facts, mark, &[]);
        shown["files"] = json!(code::files(facts, mark, &[]));
        let answers = mark.written.answers.iter().map(|(_, text)| markdown::tree(&visible::lines(text)));
        shown["answers"] = json!(Vec::from_iter(answers));
        shown
    };
    json!({
        "label": label,
        "steps": totals::steps(assignment, total, marks),
        "parts": Vec::from_iter(total.decisions.parts.iter().enumerate().map(part)),
        "exercises": Vec::from_iter(graded.marks.facts.exercises.iter().zip(marks).map(exercise)),
        "comments": comments(graded),
        "arrangements": marking.arrangements.standing(&label),
    })
}

/// Lists a student's comments. One from a sheet has no id, and is changed in that sheet.
fn comments(graded: &Graded) -> Vec<Value> {
    let StaffFiles { assignment, marking, .. } = graded.staff_files;
    let (student, marks) = &graded.marks.rows[0];
    let decisions = &graded.totals[0].decisions;
    let names = [student.identity.label(), student.sender().label()];
    let given =
        marking.comments.subjects().flat_map(|id| marking.comments.standing(id).into_iter().map(move |it| (id, it)));
    let mut given: Vec<_> = given.filter(|(_, (_, comment))| names.contains(&comment.student)).collect();
    let places = decisions.parts.iter().enumerate().map(|(at, it)| (Some(at), it)).chain([(None, &decisions.whole)]);
    let mut shown = Vec::new();
    for (at, comment) in places.flat_map(|(at, it)| it.comments.iter().map(move |comment| (at, comment))) {
        let part = at.map(|at| &assignment.parts[at].name);
        let is_it = |it: &GivenComment| it.part.as_ref() == part && it.text == comment.text && it.line == comment.line;
        let source = given.iter().position(|(_, (_, it))| is_it(it)).map(|position| given.remove(position));
        let work = at.and_then(|at| graded.marks.facts.exercises.get(at).zip(marks.get(at)));
        let line =
            comment.line.as_ref().zip(work).and_then(|(it, (_, mark))| Some((&it.file, it.number_in(&mark.sources)?)));
        shown.push(json!({
            "id": source.map(|(id, _)| id),
            "marker": source.map_or("a sheet", |(_, (marker, _))| marker),
            "part": part,
            "line": line,
            "text": comment.text,
            "shown": work.map_or_else(|| visible::lines(&comment.text), |(facts, mark)| code::words(comment, facts, mark)),
        }));
    }
    shown
}
