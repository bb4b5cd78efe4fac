//! Shows the errors in tables as a compiler would show them.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::visible;
use crate::table::TableError;
use crate::text::boundary_before;
use crate::words::counted;

const MOST_SHOWN: usize = 200;
/// How much of a long line is kept on each side of an error, in bytes.
const CONTEXT_BYTES: usize = 400;

/// Shows all the errors, in the order of their files.
pub fn all(exercise: &str, errors: &[TableError]) -> String {
    let mut sorted: Vec<_> = errors.iter().collect();
    sorted.sort_by_key(|error| error.place.as_ref().map(|(source, span)| (&source.path, span.start)));
    let mut parts: Vec<_> = sorted.into_iter().take(MOST_SHOWN).map(one).collect();
    let cut = if errors.len() > MOST_SHOWN { format!(" (the first {MOST_SHOWN} are shown)") } else { String::new() };
    parts.push(format!("{exercise}: {}{cut}, so no case was run", counted(errors.len(), "mistake")));
    parts.join("\n\n")
}

pub fn one(error: &TableError) -> String {
    let clean = |text: &str| visible::short_line(text, 500);
    let mut group = Group::with_title(Level::ERROR.primary_title(clean(&error.problem)));
    let mut counted_from_cut = String::new();
    let mut true_place = String::new();
    if let Some((source, span)) = &error.place {
        let (number, line) = source.line_at(span.start);
        let start = span.start.min(line.end);
        let text = &source.text;
        let end = boundary_before(text, span.end.min(line.end).min(start + CONTEXT_BYTES));
        let to = boundary_before(text, line.end.min(end + CONTEXT_BYTES));
        let from = boundary_before(text, line.start.max(start.saturating_sub(CONTEXT_BYTES)));
        let label = error.case.as_ref().map(|id| format!("in case `{}`", clean(id)));
        let mark = AnnotationKind::Primary.span(start - from..end - from).label(label);
        // The renderer replaces ASCII's controls only. Both characters are two bytes long, so the mark stays put.
        let shown = text[from..to].replace(|c: char| c.is_control() && !c.is_ascii(), "¿");
        let path = visible::line(&source.path);
        let place = |from: usize| format!("{path}:{number}:{}", 1 + text[from..start].chars().count());
        counted_from_cut = place(from);
        true_place = place(line.start);
        group = group.element(Snippet::source(shown).line_start(number).path(path).annotation(mark));
    }
    let rendered = Renderer::styled().render(&[group.element(Level::HELP.message(clean(&error.remedy)))]);
    // The renderer takes time for all of a line, so it is given a part, and counts columns from there.
    rendered.replacen(&counted_from_cut, &true_place, 1)
}
