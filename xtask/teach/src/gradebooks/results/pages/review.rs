//! The page on which staff read one student's answers and code.

use anyhow::Result;
use casebook_engine::report::{self, visible};
use serde_json::{Value, json};

use super::templates;
use super::templates::Pages;
use super::{code, feedback, outcome};
use crate::gradebooks::adjustments::MarkDecisions;
use crate::gradebooks::adjustments::comment::Comment;
use crate::gradebooks::results::{Graded, totals};
use crate::gradebooks::summary;
use crate::marking::ExerciseFacts;
use crate::marking::{Mark, Reveal};

const MOST_OTHERS: usize = 20;

pub(crate) fn render(pages: &Pages, graded: &Graded, row: usize) -> Result<String> {
    let rows = &graded.marks.rows;
    let (student, marks) = &graded.marks.rows[row];
    let link = |(way, at): (&str, usize)| {
        let student = visible::line(&rows.get(at)?.0.identity.label());
        Some(json!({ "way": way, "student": student, "file": graded.file_names[at] }))
    };
    let total = &graded.totals[row];
    let part = |(at, decisions): (usize, &MarkDecisions)| {
        let markers = decisions.note_of_markers().unwrap_or_default();
        feedback::from_staff(graded, at, marks.get(at), decisions, &visible::line(&markers))
    };
    let exercises = graded.marks.facts.exercises.iter().zip(marks).zip(&total.decisions.parts);
    let values = json!({
        "title": visible::line(&student.identity.label()),
        "file": graded.file_names[row],
        "links": Vec::from_iter([("Previous", row.wrapping_sub(1)), ("Next", row + 1)].into_iter().filter_map(link)),
        "shares": student.shares.as_ref().map(|shared| visible::line(&shared.from.label())),
        "earlier_attempts": student.earlier_attempts,
        "steps": totals::steps(&graded.staff_files.assignment, &graded.totals[row], marks),
        "comments": Vec::from_iter(total.decisions.whole.comments.iter().map(|it| visible::lines(&it.text))),
        "parts": Vec::from_iter(total.decisions.parts.iter().enumerate().map(part)),
        "exercises": Vec::from_iter(exercises.map(|((facts, mark), decisions)| exercise(facts, mark, &decisions.comments))),
    });
    pages.render(templates::REVIEW, &values)
}

/// Gives all that staff see of one exercise.
pub(crate) fn exercise(facts: &ExerciseFacts, mark: &Mark, comments: &[Comment]) -> Value {
    let written = &mark.written;
    let answers =
        written.answers.iter().map(|(path, text)| json!({ "path": visible::line(path), "text": visible::lines(text) }));
    let predictions = written.predictions.iter().flat_map(|it| &it.predictions).map(|it| {
        json!({
            "case": visible::line(&format!("{}::{}", it.table, it.id)),
            "about": visible::line(&it.about),
            "answer": visible::line(&it.answer),
            "result": it.agrees.map_or("cannot be compared", |agrees| if agrees { "agrees" } else { "differs" }),
        })
    });
    json!({
        "name": facts.name,
        "mark": totals::out_of(mark.score(), mark.max_score),
        "note": visible::line(&summary::note(mark)),
        "answers": answers.collect::<Vec<_>>(),
        "no_answers": written.lack,
        "others": report::some_of(&written.others, MOST_OTHERS),
        "predictions": predictions.collect::<Vec<_>>(),
        "files": code::files_of_note(facts, mark, comments, true),
        "has_sources": !mark.sources.is_empty(),
        "warnings": visible::lines(mark.assessment.warnings.trim_end()),
        "pieces": outcome::pieces(mark, Reveal::All),
    })
}
