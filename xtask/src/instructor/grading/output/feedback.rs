//! For a student: one page with their total, how it was reached, and each of their marks.

use anyhow::Result;
use casebook::report::visible;
use serde_json::json;

use super::page::{self, Pages};
use super::{Graded, totals};
use crate::instructor::grading::platforms::Page;

/// Where the sign of a diff's line stands, after the labels.
const DIFF_INDENT: &str = "          ";

pub fn render(pages: &Pages, graded: &Graded, row: usize) -> Result<Page> {
    let (assignment, total, (student, marks)) =
        (&graded.papers.assignment, &graded.totals[row], &graded.marks.rows[row]);
    let comments = |comments: &[String]| Vec::from_iter(comments.iter().map(|comment| visible::lines(comment)));
    let parts = assignment.parts.iter().zip(&total.given.parts).enumerate();
    let parts = parts.filter(|(_, (part, given))| !part.is_by_hand || !given.comments.is_empty());
    let parts = parts.map(|(at, (part, given))| {
        let texts = marks.get(at).map(|mark| {
            let revealed = mark.repair().map(|(_, repair)| repair.hidden_failures.told(assignment.reveal));
            [mark.feedback(), revealed.unwrap_or_default(), mark.lessons().to_owned()]
        });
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
            "name": visible::line(&part.name),
            "mark": totals::out_of(total.scores[at], part.max_score),
            // The reason is for staff, and may speak of hidden cases.
            "adjusted": !part.is_by_hand && given.score.is_some(),
            "comments": comments(&given.comments),
            "lines": lines.collect::<Vec<_>>(),
        })
    });
    let steps = totals::steps(assignment, total, marks);
    let values = json!({
        "title": format!("Feedback for {}", visible::line(&student.identity.label())),
        "shares": student.shares.as_ref().map(|shared| visible::line(&shared.from.name)),
        "has_earlier_attempts": student.earlier_attempts > 0,
        // One plain mark is its own total.
        "steps": (steps.len() > 2 || !total.given.parts[0].changes.is_empty()).then_some(steps),
        "comments": comments(&total.given.whole.comments),
        "parts": parts.collect::<Vec<_>>(),
        "rule": graded.marks.rule(),
    });
    Ok(Page { html: pages.render(page::FEEDBACK, &values)?, text: pages.render(page::FEEDBACK_AS_TEXT, &values)? })
}
