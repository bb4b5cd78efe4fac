//! For a student: one page with each of their marks.

use anyhow::Result;
use casebook::report::visible;
use serde_json::json;

use super::page::{self, Pages};
use crate::instructor::grading::intake::Student;
use crate::instructor::grading::marks::{Mark, Marks};

/// Where the sign of a diff's line stands, after the labels.
const DIFF_INDENT: &str = "          ";

pub fn render(pages: &Pages, marks: &Marks, student: &Student, row: &[Mark]) -> Result<String> {
    let exercises = marks.markers.iter().zip(row).map(|(marker, mark)| {
        let text = format!("{}\n\n{}", mark.feedback().trim_end(), mark.lessons());
        let lines = text.trim_end().lines().map(|text| {
            let class = match text.strip_prefix(DIFF_INDENT).and_then(|rest| rest.get(..2)) {
                Some("+ ") => "added",
                Some("- ") => "removed",
                _ => "",
            };
            json!({ "text": text, "class": class })
        });
        json!({
            "name": marker.entry.name(),
            "mark": mark.score().map_or("no mark yet".to_owned(), |score| format!("{score} of {}", mark.max_score)),
            // The reason is for staff, and may speak of hidden cases.
            "adjusted": mark.adjustment.is_some(),
            "lines": lines.collect::<Vec<_>>(),
        })
    });
    let title = format!("Feedback for {}", visible::line(&student.identity.label()));
    let values = json!({ "title": title, "exercises": exercises.collect::<Vec<_>>(), "rule": marks.rule() });
    pages.render(page::FEEDBACK, &values)
}
