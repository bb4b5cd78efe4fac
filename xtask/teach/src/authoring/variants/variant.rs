//! One small wrong version of the repair.

use std::collections::HashSet;

use anyhow::Result;
use casebook_course::tree::{self, Tree};
use casebook_engine::text;
use serde::Serialize;

use crate::languages::{Edit, Teaching};
use casebook_course::language::Recipe;

#[derive(Serialize)]
pub(crate) struct Variant {
    /// This path is from the course's root.
    pub file: String,
    pub line: usize,
    pub(crate) function: String,
    pub kind: &'static str,
    /// These are the whole lines that change, before and after.
    pub from: String,
    pub(crate) to: String,
    /// This is all of the changed file.
    #[serde(skip)]
    pub text: String,
}

/// Makes every variant of the sources in `repair`, in the order of the text. No two are alike.
pub(crate) fn all(language: &dyn Teaching, recipe: &dyn Recipe, repair: &Tree) -> Result<Vec<Variant>> {
    let mut variants = Vec::new();
    for file in repair.keys().filter(|file| file.ends_with(language.conventions().extension)) {
        let text = text::with_lf(&tree::text_of(repair, file)?);
        let mut edits = language.edits(recipe, file, &text)?;
        edits.sort_by_key(|edit| edit.span.start);
        let squeezed = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut seen = HashSet::from([squeezed(&text)]);
        let made = edits.into_iter().map(|edit| apply(file, &text, edit));
        variants.extend(made.filter(|variant| seen.insert(squeezed(&variant.text))));
    }
    Ok(variants)
}

fn apply(file: &str, text: &str, Edit { kind, function, span, replacement }: Edit) -> Variant {
    let start = text[..span.start].rfind('\n').map_or(0, |end| end + 1);
    let end = text[span.end..].find('\n').map_or(text.len(), |length| span.end + length);
    let to = format!("{}{replacement}{}", &text[start..span.start], &text[span.end..end]);
    Variant {
        file: file.to_owned(),
        line: 1 + text[..start].matches('\n').count(),
        function,
        kind,
        from: text[start..end].to_owned(),
        text: format!("{}{to}{}", &text[..start], &text[end..]),
        to,
    }
}
