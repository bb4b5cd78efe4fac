//! A student's page: their total and how it was reached, what staff wrote, their code, and then what failed.

use anyhow::Result;
use casebook_engine::report::visible;
use serde_json::{Value, json};

use super::templates::{self, Pages};
use super::{code, outcome};
use crate::gradebooks::adjustments::MarkDecisions;
use crate::gradebooks::adjustments::comment::Comment;
use crate::gradebooks::results::{Graded, totals};
use crate::marking::{Change, Mark};
use crate::platforms::Page;

pub(crate) fn render(pages: &Pages, graded: &Graded, row: usize) -> Result<Page> {
    let assignment = &graded.staff_files.assignment;
    let total = &graded.totals[row];
    let (student, marks) = &graded.marks.rows[row];
    let points: Vec<_> = assignment
        .parts
        .iter()
        .zip(&total.scores)
        .map(|(part, score)| totals::out_of(*score, part.max_score))
        .collect();
    let mut steps = totals::steps(assignment, total, marks);
    for (step, mark) in steps.iter_mut().zip(marks).filter(|(_, mark)| mark.adjustment.is_none()) {
        let account = outcome::account(mark, graded.marks.facts.scoring);
        step.how = format!("{account} {}", step.how).trim().to_owned();
    }
    let mut values = work(graded, marks, &total.decisions.parts, &points);
    values["title"] = format!("Feedback for {}", visible::line(&student.identity.label())).into();
    values["total"] = totals::out_of(total.total, assignment.max_score()).into();
    values["steps"] = json!(steps);
    values["shares"] = json!(student.shares.as_ref().map(|shared| visible::line(&shared.from.name)));
    values["has_earlier_attempts"] = (student.earlier_attempts > 0).into();
    values["comments"] = total.decisions.whole.comments.iter().map(|it| visible::lines(&it.text)).collect();
    in_both_forms(pages, &values)
}

/// Makes a page that all of a group may read. It has the work of the first of `rows`, and what staff gave them all.
pub(crate) fn render_for_group(pages: &Pages, graded: &Graded, rows: &[usize]) -> Result<Page> {
    let (student, marks) = &graded.marks.rows[rows[0]];
    let common = graded.staff_files.adjustments.common_to(rows.iter().map(|row| graded.marks.rows[*row].0));
    let points = graded.staff_files.assignment.parts.iter().zip(&common).enumerate().map(|(at, (part, decisions))| {
        let score = match marks.get(at) {
            Some(mark) => decisions.score.as_ref().map(|it| it.score).or(mark.computed_score()),
            None => decisions.start_by_hand(part.max_score),
        };
        let Some(score) = score else { return "marked for each of you".to_owned() };
        let changed = totals::out_of(Some(Change::apply(&decisions.changes, score, part.max_score)), part.max_score);
        match Change::listed(&decisions.changes) {
            changes if changes.is_empty() => changed,
            changes => format!("{changed} ({score}, changed by {changes})"),
        }
    });
    let mut values = work(graded, marks, &common, &points.collect::<Vec<_>>());
    values["title"] = "Feedback on your work".into();
    values["is_for_group"] = true.into();
    values["has_earlier_attempts"] = (student.earlier_attempts > 0).into();
    values["comments"] = json!([]);
    in_both_forms(pages, &values)
}

/// Gives all of a page that is about the work, and not about one person. `points` has each part's mark in words.
fn work(graded: &Graded, marks: &[Mark], decisions: &[MarkDecisions], points: &[String]) -> Value {
    let parts = (0..decisions.len()).map(|at| part(graded, at, marks.get(at), &decisions[at], &points[at]));
    json!({
        "parts": parts.collect::<Vec<_>>(),
        "written": written_work(graded, marks, points),
        "rule": graded.marks.facts.rule(),
    })
}

/// A part that only staff mark has no `mark` of the grader's.
fn part(graded: &Graded, at: usize, mark: Option<&Mark>, decisions: &MarkDecisions, points: &str) -> Value {
    let exercise = graded.marks.facts.exercises.get(at).zip(mark);
    let files = exercise.map(|(exercise, mark)| code::files_of_note(exercise, mark, &decisions.comments, false));
    let pieces = mark.map(|mark| outcome::pieces(mark, graded.staff_files.assignment.reveal));
    let mut values = from_staff(graded, at, mark, decisions, points);
    values["is_adjusted"] = (mark.is_some() && decisions.score.is_some()).into();
    values["files"] = json!(files.unwrap_or_default());
    values["pieces"] = json!(pieces.unwrap_or_default());
    values
}

/// Gives the items and the comments of a part, but for those comments that are shown in the code.
pub(super) fn from_staff(
    graded: &Graded,
    at: usize,
    mark: Option<&Mark>,
    decisions: &MarkDecisions,
    points: &str,
) -> Value {
    let exercise = graded.marks.facts.exercises.get(at).zip(mark);
    // Any other change has a reason that is for staff, and may speak of hidden cases.
    let items = decisions.changes.iter().filter(|change| change.item.is_some());
    let items = items.map(|change| json!({ "points": change.to_string(), "text": visible::lines(&change.reason) }));
    let items: Vec<_> = items.collect();
    let words = |comment: &Comment| match exercise {
        Some((_, mark)) if code::is_at_a_line(comment, mark) => None,
        Some((exercise, mark)) => Some(code::words(comment, exercise, mark)),
        None => Some(visible::lines(&comment.text)),
    };
    let comments: Vec<_> = decisions.comments.iter().filter_map(words).collect();
    json!({
        "has_words": !items.is_empty() || !decisions.comments.is_empty(),
        "name": visible::line(&graded.staff_files.assignment.parts[at].name),
        "mark": points,
        "rubric": items,
        "comments_at_lines": decisions.comments.len() - comments.len(),
        "comments": comments,
    })
}

/// Says what written answers and predictions earned, or that they do not count.
fn written_work(graded: &Graded, marks: &[Mark], points: &[String]) -> Vec<String> {
    let parts = graded.staff_files.assignment.parts.iter().zip(points).filter(|(part, _)| part.is_by_hand);
    let by_hand: Vec<_> = parts.map(|(part, points)| format!("{} ({points})", visible::line(&part.name))).collect();
    let mut sentences = Vec::new();
    if marks.iter().any(|mark| !mark.written.answers.is_empty()) {
        sentences.push(match by_hand.is_empty() {
            true => "Your written answers do not count towards this mark.".to_owned(),
            false => format!("Your written answers count where staff mark by hand: {}.", by_hand.join(", ")),
        });
    }
    let predictions = marks.iter().flat_map(|mark| &mark.written.predictions).flat_map(|it| &it.predictions);
    let compared: Vec<_> = predictions.filter_map(|prediction| prediction.agrees).collect();
    if !compared.is_empty() {
        let agreed = compared.iter().filter(|agrees| **agrees).count();
        sentences.push(format!(
            "Your predictions do not count towards this mark. Of {}, {agreed} came true.",
            compared.len()
        ));
    }
    sentences
}

fn in_both_forms(pages: &Pages, values: &Value) -> Result<Page> {
    Ok(Page {
        html: pages.render(templates::FEEDBACK, values)?,
        text: pages.render(templates::FEEDBACK_AS_TEXT, values)?,
    })
}
