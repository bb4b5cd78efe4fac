//! The page from which staff mark one student's answers and code.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use anyhow::Result;
use casebook_course::tree::Tree;
use casebook_engine::report::{self, visible};
use casebook_engine::text;
use serde_json::{Value, json};
use similar::{Algorithm, DiffTag};

use super::templates;
use super::templates::Pages;
use crate::gradebooks::results::{Graded, totals};
use crate::gradebooks::summary;
use crate::marking::{Mark, Marker, Reveal, Status};

const CONTEXT_LINES: usize = 8;
const MOST_OTHERS: usize = 20;
/// After this time, a diff is longer than it need be, and still true.
const DEADLINE: Duration = Duration::from_secs(1);

pub(crate) fn render(pages: &Pages, graded: &Graded, row: usize) -> Result<String> {
    let rows = &graded.marks.rows;
    let (student, marks) = &graded.marks.rows[row];
    let link = |(way, at): (&str, usize)| {
        let student = visible::line(&rows.get(at)?.0.identity.label());
        Some(json!({ "way": way, "student": student, "file": graded.file_names[at] }))
    };
    let values = json!({
        "title": visible::line(&student.identity.label()),
        "file": graded.file_names[row],
        "links": Vec::from_iter([("Previous", row.wrapping_sub(1)), ("Next", row + 1)].into_iter().filter_map(link)),
        "shares": student.shares.as_ref().map(|shared| visible::line(&shared.from.label())),
        "earlier_attempts": student.earlier_attempts,
        "steps": totals::steps(&graded.staff_files.assignment, &graded.totals[row], marks),
        "exercises": Vec::from_iter(graded.marks.markers.iter().zip(marks).map(|(marker, mark)| exercise(marker, mark))),
    });
    pages.render(templates::REVIEW, &values)
}

fn exercise(marker: &Marker, mark: &Mark) -> Value {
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
    let paths: BTreeSet<_> =
        marker.student_sources.start.keys().filter(|_| !mark.sources.is_empty()).chain(mark.sources.keys()).collect();
    let diffs = paths.into_iter().filter_map(|path| {
        let lines = diff(&lines_of(&marker.student_sources.start, path), &lines_of(&mark.sources, path));
        let path = visible::line(
            path.trim_start_matches(&format!("{}/", marker.entry.path(marker.entry.home.conventions.source_folder))),
        );
        (!lines.is_empty()).then(|| json!({ "path": path, "lines": lines }))
    });
    let parts = mark.all_parts();
    let hidden_failures = parts.iter().filter_map(|part| part.hidden_failures);
    let hidden_failures: String = hidden_failures.map(|failures| failures.told(Reveal::All)).collect();
    json!({
        "name": marker.entry.name(),
        "mark": totals::out_of(mark.score(), mark.max_score),
        "note": visible::line(&summary::note(mark)),
        "answers": answers.collect::<Vec<_>>(),
        "no_answers": written.lack,
        "others": report::some_of(&written.others, MOST_OTHERS),
        "predictions": predictions.collect::<Vec<_>>(),
        "diffs": diffs.collect::<Vec<_>>(),
        "has_sources": !mark.sources.is_empty(),
        "warnings": visible::lines(mark.assessment.warnings.trim_end()),
        "is_open": mark.assessment.status == Status::CompileError,
        "feedback": format!("{}\n{hidden_failures}", mark.feedback()).trim_end(),
    })
}

fn lines_of(tree: &Tree, path: &str) -> Vec<String> {
    let text = tree.get(path).map(|it| text::decode(it).unwrap_or_else(|_| String::from_utf8_lossy(it).into()));
    text.unwrap_or_default().lines().map(visible::line).collect()
}

/// Every change is shown, since a mark may rest on it.
fn diff(old: &[String], new: &[String]) -> Vec<Value> {
    let changes = similar::capture_diff_slices_deadline(Algorithm::Patience, old, new, Some(Instant::now() + DEADLINE));
    let mut lines = Vec::new();
    let mut add = |class: &str, sign: char, texts: &[String]| {
        lines.extend(texts.iter().map(|text| json!({ "class": class, "text": format!("{sign} {text}") })));
    };
    for group in similar::group_diff_ops(changes, CONTEXT_LINES) {
        let first = group.first().map_or(0, |change| change.new_range().start);
        add("faint", '…', &Vec::from_iter((first > 0).then(|| format!("line {}", first + 1))));
        for (tag, removed, added) in group.iter().map(|change| change.as_tag_tuple()) {
            if tag == DiffTag::Equal {
                add("", ' ', &old[removed]);
            } else {
                add("old", '-', &old[removed]);
                add("new", '+', &new[added]);
            }
        }
    }
    lines
}
