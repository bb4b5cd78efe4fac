//! A student's page: their total, how it was reached, and each of their marks.

use anyhow::Result;
use casebook_engine::report::visible;
use serde_json::{Value, json};

use super::templates;
use super::templates::Pages;
use crate::gradebooks::adjustments::MarkDecisions;
use crate::gradebooks::results::{Graded, totals};
use crate::marking::{Change, Mark};
use crate::platforms::Page;

/// The sign of a diff's line stands this far in, after the labels.
const DIFF_INDENT: &str = "          ";

pub(crate) fn render(pages: &Pages, graded: &Graded, row: usize) -> Result<Page> {
    let assignment = &graded.staff_files.assignment;
    let total = &graded.totals[row];
    let (student, marks) = &graded.marks.rows[row];
    let parts = assignment.parts.iter().zip(&total.decisions.parts).enumerate();
    let parts = parts.filter(|(_, (part, decisions))| !part.is_by_hand || !decisions.comments.is_empty());
    let parts = parts.map(|(at, (part, decisions))| {
        part_of_page(graded, at, marks.get(at), decisions, totals::out_of(total.scores[at], part.max_score))
    });
    let steps = totals::steps(assignment, total, marks);
    let values = json!({
        "title": format!("Feedback for {}", visible::line(&student.identity.label())),
        "shares": student.shares.as_ref().map(|shared| visible::line(&shared.from.name)),
        "has_earlier_attempts": student.earlier_attempts > 0,
        // One plain mark is its own total.
        "steps": (steps.len() > 2 || !total.decisions.parts[0].changes.is_empty()).then_some(steps),
        "comments": comments(&total.decisions.whole),
        "parts": parts.collect::<Vec<_>>(),
        "rule": graded.marks.rule(),
    });
    in_both_forms(pages, &values)
}

/// Makes a page that all of a group may read. It has the work of the first of `rows`, and what staff gave them all.
pub(crate) fn render_for_group(pages: &Pages, graded: &Graded, rows: &[usize]) -> Result<Page> {
    let (student, marks) = &graded.marks.rows[rows[0]];
    let common = graded.staff_files.adjustments.common_to(rows.iter().map(|row| graded.marks.rows[*row].0));
    let parts = graded.staff_files.assignment.parts.iter().zip(&common).enumerate().map(|(at, (part, decisions))| {
        let score = decisions.score.as_ref().map(|it| it.score).or_else(|| marks.get(at)?.computed_score());
        let mark = match score {
            Some(score) => {
                let changed =
                    totals::out_of(Some(Change::apply(&decisions.changes, score, part.max_score)), part.max_score);
                match Change::listed(&decisions.changes) {
                    changes if changes.is_empty() => changed,
                    changes => format!("{changed} ({score}, changed by {changes})"),
                }
            }
            None => "marked for each of you".to_owned(),
        };
        part_of_page(graded, at, marks.get(at), decisions, mark)
    });
    let values = json!({
        "title": "Feedback on your work",
        "is_for_group": true,
        "has_earlier_attempts": student.earlier_attempts > 0,
        "comments": [],
        "parts": parts.collect::<Vec<_>>(),
        "rule": graded.marks.rule(),
    });
    in_both_forms(pages, &values)
}

/// A part that staff mark has no `mark` of the grader's.
fn part_of_page(graded: &Graded, at: usize, mark: Option<&Mark>, decisions: &MarkDecisions, points: String) -> Value {
    let assignment = &graded.staff_files.assignment;
    let texts = mark.map(|mark| [mark.feedback(), mark.revealed(assignment.reveal), mark.lessons()]);
    let texts: Vec<_> = texts.iter().flatten().map(|text| text.trim_end()).filter(|it| !it.is_empty()).collect();
    let text = texts.join("\n\n");
    let lines = text.lines().map(|text| {
        let class = match text.strip_prefix(DIFF_INDENT).and_then(|rest| rest.get(..2)) {
            Some("+ ") => "added",
            Some("- ") => "removed",
            _ => "",
        };
        json!({ "text": text, "class": class })
    });
    json!({
        "name": visible::line(&assignment.parts[at].name),
        "mark": points,
        // The reason is for staff, and may speak of hidden cases.
        "adjusted": mark.is_some() && decisions.score.is_some(),
        "comments": comments(decisions),
        "lines": lines.collect::<Vec<_>>(),
    })
}

fn comments(decisions: &MarkDecisions) -> Vec<String> {
    decisions.comments.iter().map(|comment| visible::lines(comment)).collect()
}

fn in_both_forms(pages: &Pages, values: &Value) -> Result<Page> {
    Ok(Page {
        html: pages.render(templates::FEEDBACK, values)?,
        text: pages.render(templates::FEEDBACK_AS_TEXT, values)?,
    })
}
