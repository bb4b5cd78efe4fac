//! Highlights source code. The page asks for this apart, so that it never holds up the next student.

use std::sync::LazyLock;

use anyhow::Result;
use serde::Deserialize;
use syntect::easy::ScopeRegionIterator;
use syntect::parsing::{ParseState, ScopeStack, SyntaxSet};

/// What lies past these limits is shown without colour.
const MOST_LINES: usize = 2000;
const LONGEST_LINE: usize = 1000;
/// The page has a colour for each of these kinds of scope. The first that holds wins.
const KINDS: [&str; 7] = ["comment", "string", "constant", "storage", "keyword", "entity", "support"];

static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(SyntaxSet::load_defaults_newlines);

#[derive(Deserialize)]
pub(super) struct Source {
    path: String,
    lines: Vec<String>,
}

/// Splits each line into pieces, each with its kind.
pub(super) fn of(source: &Source) -> Result<Vec<Vec<(&'static str, String)>>> {
    let extension = source.path.rsplit('.').next().unwrap_or_default();
    let Some(syntax) = SYNTAXES.find_syntax_by_extension(extension) else { return Ok(Vec::new()) };
    let mut parser = ParseState::new(syntax);
    let mut scopes = ScopeStack::new();
    let mut coloured = Vec::new();
    for line in source.lines.iter().take(MOST_LINES).take_while(|line| line.len() <= LONGEST_LINE) {
        let line = format!("{line}\n");
        let steps = parser.parse_line(&line, &SYNTAXES)?;
        let mut pieces = Vec::new();
        for (text, step) in ScopeRegionIterator::new(&steps, &line) {
            scopes.apply(step)?;
            let names: Vec<_> = scopes.as_slice().iter().map(|scope| scope.build_string()).collect();
            let kind = KINDS.into_iter().find(|kind| names.iter().any(|name| name.starts_with(kind)));
            pieces.push((kind.unwrap_or_default(), text.trim_end_matches('\n').to_owned()));
        }
        pieces.retain(|(_, text)| !text.is_empty());
        coloured.push(pieces);
    }
    Ok(coloured)
}
