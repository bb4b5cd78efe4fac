//! Keeps the cases of a student's own table, whatever becomes of the rest of it.

use casebook_engine::text;
use casebook_engine::value::{self, Node, Span, Value};

use crate::plumbing::files;

/// Puts the cases of `present` into `given`, which is the table as handed out.
///
/// The result is `present` itself if its other keys are as given, or if its cases cannot be told from the rest.
pub fn with_cases_of(given: &[u8], present: &[u8]) -> Vec<u8> {
    let spliced = || {
        let new = text::decode(given).ok()?;
        let old = text::decode(present).ok()?;
        let place = cases_in(&new)?;
        let cases = text::with_lf(&old[cases_in(&old)?]);
        let text = [&new[..place.start], &cases, &new[place.end..]].concat();
        (Value::parse(&text).ok()? != Value::parse(&old).ok()?)
            .then(|| files::encoded_like(present, &files::with_line_ends_of(&old, &text)))
    };
    spliced().unwrap_or_else(|| present.to_owned())
}

fn cases_in(table: &str) -> Option<Span> {
    value::parse(table).ok()?.get("cases").map(|cases: &Node| cases.span.clone())
}
