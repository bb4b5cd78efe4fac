//! Finds where code uses an item, by having clippy disallow its path.

use std::collections::{BTreeMap, BTreeSet};

use casebook_engine::rule::Place;

use super::clippy::{Failure, Linter, SETTINGS};
use crate::Recipe;
use crate::rustc_messages::Message;
use crate::source::{Token, flattened};

/// Each list of clippy's settings has a lint of the same name.
pub(super) const LISTS: [&str; 3] = ["disallowed-methods", "disallowed-types", "disallowed-macros"];

pub(super) const STANDARD_CRATES: [&str; 3] = ["std", "core", "alloc"];

#[rustfmt::skip]
const PRIMITIVES: &[&str] = &[
    "array", "bool", "char", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "pointer", "slice", "str", "u8",
    "u16", "u32", "u64", "u128", "usize",
];

/// The modules of a module are followed this far down.
const DEEPEST_MODULE: usize = 4;

/// A path in clippy's settings.
#[derive(Clone)]
pub(super) struct Entry {
    pub path: String,
    /// Clippy gives this number back with each use.
    pub label: usize,
    pub is_a_macro: bool,
}

/// Gives the full paths that an author may mean by `name`.
pub(super) fn spellings(recipe: &Recipe, name: &str, label: usize) -> Vec<Entry> {
    let path = name.trim_start_matches("::").trim_end_matches('!').replace('-', "_");
    let root = path.split("::").next().unwrap_or_default();
    let paths = match path.strip_prefix("crate::") {
        Some(rest) => vec![format!("{}::{rest}", recipe.library)],
        None if PRIMITIVES.contains(&root) || is_a_crate(recipe, root) => vec![path],
        None => vec![format!("std::prelude::rust_2021::{path}"), format!("std::{path}")],
    };
    paths.into_iter().map(|path| Entry { path, label, is_a_macro: name.ends_with('!') }).collect()
}

pub(super) fn is_a_crate(recipe: &Recipe, name: &str) -> bool {
    let is_a_dependency = recipe.externs.iter().any(|used| used.name == name && !used.only_for_tests);
    is_a_dependency || name == recipe.library || STANDARD_CRATES.contains(&name)
}

/// Writes clippy's settings. Each list has a line for every entry, so a line's number tells its entry.
pub(super) fn settings(entries: &[Entry]) -> String {
    let mut text = String::new();
    for list in LISTS {
        text += &format!("{list} = [\n");
        for Entry { path, label, is_a_macro } in entries {
            if !is_a_macro || list.ends_with("macros") {
                text += &format!("{{ path = \"{path}\", reason = \"#{label}\" }},");
            }
            text.push('\n');
        }
        text += "]\n";
    }
    text
}

/// Lists clippy's complaints about its settings, each with the position of its entry.
pub(super) fn complaints(messages: &[Message], entries: usize) -> impl Iterator<Item = (usize, &str)> {
    messages.iter().filter_map(move |message| {
        let line = message.places().find(|span| span.file().ends_with(SETTINGS))?.line_start;
        Some((line.checked_sub(2)? % (entries + 2), message.message.as_str()))
    })
}

pub(super) fn is_about_a_module(complaint: &str) -> bool {
    complaint.ends_with("found a module")
}

/// Clippy complains of its settings only while warnings are shown.
pub(super) fn flags() -> Vec<String> {
    LISTS.iter().map(|list| format!("--force-warn=clippy::{list}")).chain(["--cap-lints=warn".to_owned()]).collect()
}

/// Gives the label of the entry whose use a message reports.
pub(super) fn label_of(message: &Message) -> Option<usize> {
    let notes = message.children.iter().filter(|_| message.code().starts_with("clippy::disallowed_"));
    notes.filter_map(|note| note.message.strip_prefix('#')?.parse().ok()).next()
}

/// Finds the uses of each of `names`.
///
/// Clippy cannot disallow a module. But whatever an item is renamed to, its own name stands somewhere in the code, so
/// each word of the code is looked up in the module.
pub(super) fn uses<'n>(linter: &Linter, names: &[&'n str]) -> Result<BTreeMap<&'n str, Vec<Place>>, Failure> {
    let mut words = BTreeSet::new();
    for source in linter.sources.values() {
        words.extend(flattened(&source.tokens).into_iter().filter(|token| token.is_word()).map(Token::name));
    }
    let within = |module: &Entry| {
        let words = words.iter().filter(|word| !["self", "super", "crate"].contains(word));
        words.map(|word| Entry { path: format!("{}::{word}", module.path), ..module.clone() }).collect::<Vec<_>>()
    };
    let mut uses = BTreeMap::<_, Vec<_>>::new();
    let mut entries = Vec::new();
    for (label, name) in names.iter().enumerate() {
        for entry in spellings(linter.recipe, name, label) {
            if is_a_crate(linter.recipe, &entry.path) {
                uses.entry(*name).or_default().extend(paths_from(linter, &entry.path));
                entries.extend(within(&entry));
            } else {
                entries.push(entry);
            }
        }
    }
    for _ in 0..DEEPEST_MODULE {
        if entries.is_empty() {
            break;
        }
        let messages = linter.run(&flags(), &|_| settings(&entries))?;
        // The student wrote none of what a `derive` calls.
        let written = messages.iter().filter(|it| !it.is_of_a_derive() || it.code().ends_with("macros"));
        for (label, place) in written.filter_map(|it| label_of(it).zip(linter.place_of(it))) {
            uses.entry(names[label]).or_default().push(place);
        }
        let modules = complaints(&messages, entries.len()).filter(|(_, words)| is_about_a_module(words));
        let modules: BTreeSet<_> = modules.map(|(position, _)| position).collect();
        entries = modules.into_iter().filter_map(|position| entries.get(position)).flat_map(within).collect();
    }
    Ok(uses)
}

/// Finds the paths that start at a crate. A glob of its traits names none of its items.
fn paths_from(linter: &Linter, name: &str) -> Vec<Place> {
    let is_shadowed = |tokens: &[Token]| flattened(tokens).windows(2).any(|it| it[0].is("mod") && it[1].name() == name);
    if linter.sources.values().any(|source| is_shadowed(&source.tokens)) {
        return Vec::new();
    }
    linter.places_of(|tokens| {
        let all = flattened(tokens);
        let is_imported = |it: &[&Token]| (it[0].is("use") || it[0].is("crate")) && it[1].name() == name;
        let starts_a_path = |it: &[&Token]| !it[0].is(":") && it[1].name() == name && it[2].is(":") && it[3].is(":");
        all.windows(4).filter(|it| is_imported(it) || starts_a_path(it)).map(|it| it[1]).collect()
    })
}
