//! Finds the ways in which some code could have a say in what a test's assertion means.
//!
//! It only chooses the submissions that get controls, so a wrong yes costs time and no mark.

use std::collections::BTreeSet;

use casebook_course::tree::Tree;
use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::languages::Influence;

/// No implementation of a comparison, and no macro that a test could get, can be written without one of these.
const WORDS: [&str; 3] = ["PartialEq", "PartialOrd", "macro_export"];

/// A test inside a crate gets every macro of that crate, so one with such a name takes the usual one's place.
const ASSERTIONS: [&str; 5] = ["assert_eq", "assert_ne", "assert", "matches", "panic"];
/// Each of these declares the name that follows it.
const DECLARES: [&str; 5] = ["struct", "enum", "union", "trait", "type"];

pub(crate) fn of(work: &Tree, repair: &Tree) -> Influence {
    let work = Signs::of(work);
    let repair = Signs::of(repair);
    let mut own_results = work.declared.intersection(&work.exposed);
    Influence {
        calls_for_controls: !work.words.is_empty() || own_results.any(|name| !repair.declared.contains(name)),
        own_word: work.words.difference(&repair.words).next().copied(),
    }
}

#[derive(Default)]
struct Signs {
    /// These are the [`WORDS`] that stand outside a `derive`.
    words: BTreeSet<&'static str>,
    declared: BTreeSet<String>,
    /// These names stand in the results of public functions.
    exposed: BTreeSet<String>,
}

impl Signs {
    fn of(sources: &Tree) -> Self {
        let mut signs = Self::default();
        // Any file may be included as code, whatever its name.
        for tokens in sources.values().filter_map(|bytes| String::from_utf8_lossy(bytes).parse().ok()) {
            signs.read(tokens, false);
        }
        signs
    }

    fn read(&mut self, tokens: TokenStream, is_in_derive: bool) {
        let mut previous = String::new();
        let mut is_after_a_definition = false;
        let mut is_public = false;
        let mut is_in_result = false;
        for token in tokens {
            match &token {
                TokenTree::Group(group) => {
                    if is_in_result && group.delimiter() != Delimiter::Brace {
                        self.exposed.extend(names_in(group.stream()));
                    }
                    if group.delimiter() == Delimiter::Brace {
                        is_public = false;
                        is_in_result = false;
                    }
                    self.read(group.stream(), previous == "derive");
                }
                TokenTree::Ident(name) => {
                    self.words.extend(WORDS.iter().filter(|word| !is_in_derive && name.to_string().ends_with(*word)));
                    if is_after_a_definition {
                        self.words.extend(
                            ASSERTIONS.iter().filter(|word| name.to_string().trim_start_matches("r#") == **word),
                        );
                    }
                    is_after_a_definition = name == "macro_rules" || name == "as";
                    self.declared.extend(DECLARES.contains(&previous.as_str()).then(|| name.to_string()));
                    self.exposed.extend(is_in_result.then(|| name.to_string()));
                    is_public |= name == "pub";
                }
                TokenTree::Punct(sign) => is_in_result |= is_public && previous == "-" && sign.as_char() == '>',
                TokenTree::Literal(_) => {}
            }
            previous = if matches!(token, TokenTree::Group(_)) { String::new() } else { token.to_string() };
        }
    }
}

fn names_in(tokens: TokenStream) -> Vec<String> {
    let names = |token| match token {
        TokenTree::Group(group) => names_in(group.stream()),
        TokenTree::Ident(name) => vec![name.to_string()],
        _ => Vec::new(),
    };
    tokens.into_iter().flat_map(names).collect()
}
