//! A student's code as pages show it: numbered, with their changes marked and comments at their lines.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use casebook_engine::report::visible;
use serde::Serialize;
use similar::{Algorithm, DiffTag};

use crate::gradebooks::adjustments::comment::{Anchor, Comment, lines_of};
use crate::marking::{ExerciseFacts, Mark};

/// After this time, a diff is longer than it need be, and still true.
const DEADLINE: Duration = Duration::from_secs(1);
/// A longer file is shown only around its changes and its comments.
const MOST_LINES_WHOLE: usize = 400;
const CONTEXT_LINES: usize = 8;

#[derive(Serialize)]
pub(crate) struct ShownFile {
    /// This is a path from the course's root.
    pub(crate) path: String,
    name: String,
    pub(crate) is_changed: bool,
    pub(crate) lines: Vec<ShownLine>,
}

#[derive(Serialize)]
pub(crate) struct ShownLine {
    /// A line of the starter that is gone has none.
    number: Option<usize>,
    /// This is `same`, `new` or `old`.
    class: &'static str,
    text: String,
    pub(crate) comments: Vec<String>,
    /// Lines before this one are left out.
    follows_a_gap: bool,
}

/// Lists the files of a piece of work, the changed ones first.
pub(crate) fn files(exercise: &ExerciseFacts, mark: &Mark, comments: &[Comment]) -> Vec<ShownFile> {
    let starter = exercise.starter.keys().filter(|_| !mark.sources.is_empty());
    let file = |path: &String| {
        let mut lines = diff(&lines_of(&exercise.starter, path), &lines_of(&mark.sources, path));
        for comment in comments {
            let anchor = comment.line.as_ref().filter(|anchor| anchor.file == *path);
            let Some(number) = anchor.and_then(|anchor| anchor.number_in(&mark.sources)) else { continue };
            if let Some(line) = lines.iter_mut().find(|line| line.number == Some(number)) {
                line.comments.push(words(comment, exercise, mark));
            }
        }
        let is_changed = lines.iter().any(|line| line.class != "same");
        ShownFile { path: path.clone(), name: visible::line(exercise.short(path)), is_changed, lines }
    };
    let mut files: Vec<_> = BTreeSet::from_iter(starter.chain(mark.sources.keys())).into_iter().map(file).collect();
    files.sort_by_key(|file| !file.is_changed);
    files
}

/// Lists the files that have a change or a comment. What is gone from the starter is there only `with_removed`.
pub(crate) fn files_of_note(
    exercise: &ExerciseFacts,
    mark: &Mark,
    comments: &[Comment],
    with_removed: bool,
) -> Vec<ShownFile> {
    let mut files = files(exercise, mark, comments);
    files.retain(|file| file.is_changed || file.lines.iter().any(|line| !line.comments.is_empty()));
    for file in &mut files {
        file.lines.retain(|line| with_removed || line.number.is_some());
        if file.lines.len() > MOST_LINES_WHOLE {
            file.lines = excerpt(std::mem::take(&mut file.lines));
        }
    }
    files
}

/// Gives a comment as a page shows it, which says so if the code under it has changed.
pub(crate) fn words(comment: &Comment, exercise: &ExerciseFacts, mark: &Mark) -> String {
    let text = visible::lines(&comment.text);
    match comment.line.as_ref().filter(|anchor| anchor.has_changed_in(&mark.sources)) {
        Some(Anchor { file, number, code, .. }) => {
            let place = visible::line(&format!("line {number} of {}: {}", exercise.short(file), code.trim()));
            format!("{text}\n(The code has changed since this was written. It was about {place})")
        }
        None => text,
    }
}

/// Says whether a comment is shown at a line of the code.
pub(crate) fn is_at_a_line(comment: &Comment, mark: &Mark) -> bool {
    comment.line.as_ref().is_some_and(|anchor| anchor.number_in(&mark.sources).is_some())
}

fn excerpt(lines: Vec<ShownLine>) -> Vec<ShownLine> {
    let is_of_note: Vec<_> = lines.iter().map(|line| line.class != "same" || !line.comments.is_empty()).collect();
    let is_kept = |at: usize| {
        is_of_note[at.saturating_sub(CONTEXT_LINES)..is_of_note.len().min(at + CONTEXT_LINES + 1)].contains(&true)
    };
    let kept = lines.into_iter().enumerate().filter(|(at, _)| is_kept(*at));
    kept.map(|(at, line)| ShownLine { follows_a_gap: at > 0 && !is_kept(at - 1), ..line }).collect()
}

fn diff(old: &[String], new: &[String]) -> Vec<ShownLine> {
    let changes = similar::capture_diff_slices_deadline(Algorithm::Patience, old, new, Some(Instant::now() + DEADLINE));
    let line = |class, number, text: &String| ShownLine {
        number,
        class,
        text: text.clone(),
        comments: Vec::new(),
        follows_a_gap: false,
    };
    let mut lines = Vec::new();
    for (tag, removed, added) in changes.iter().map(|change| change.as_tag_tuple()) {
        if tag != DiffTag::Equal {
            lines.extend(old[removed].iter().map(|text| line("old", None, text)));
        }
        let class = if tag == DiffTag::Equal { "same" } else { "new" };
        lines.extend(added.map(|at| line(class, Some(at + 1), &new[at])));
    }
    lines
}
