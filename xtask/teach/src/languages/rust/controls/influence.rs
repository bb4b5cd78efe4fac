//! Finds the ways in which some code could have a say in what a test's assertion means.
//!
//! It only chooses the submissions that get controls, so a wrong yes costs time and no mark.

use std::collections::BTreeSet;

use casebook_course::tree::Tree;
use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};

use crate::languages::Influence;

/// No implementation of a comparison, and no macro that a test could get, can be written without one of these.
const WORDS: [&str; 3] = ["PartialEq", "PartialOrd", "macro_export"];

/// A test inside a crate gets every macro of that crate, so one with such a name takes the usual one's place.
const ASSERTIONS: [&str; 5] = ["assert_eq", "assert_ne", "assert", "matches", "panic"];
/// Each of these declares the name that follows it.
const DECLARES: [&str; 5] = ["struct", "enum", "union", "trait", "type"];
/// Each of these gives a name to something that is no type.
const NAMES: [&str; 5] = ["fn", "const", "static", "mod", "as"];

pub(crate) fn of(work: &Tree, repair: &Tree, tests: &[&Tree]) -> Influence {
    let work = Signs::of(work);
    let repair = Signs::of(repair);
    let in_tests: BTreeSet<_> = tests.iter().flat_map(|sources| tokens_of(sources)).flat_map(names_in).collect();
    let own_types = || work.declared.difference(&repair.declared);
    let returns_own_type = own_types().any(|name| work.exposed.contains(name));
    // A test that imports all of the code gets such a name, as it would an own `Some`, in place of the usual one.
    let shadows = own_types().chain(work.named.difference(&repair.named)).any(|name| in_tests.contains(name));
    Influence {
        calls_for_controls: !work.words.is_empty() || work.has_a_macro || returns_own_type || shadows,
        own_word: work.words.difference(&repair.words).next().copied(),
    }
}

#[derive(Default)]
struct Signs {
    /// These are the [`WORDS`] that stand outside a `derive`.
    words: BTreeSet<&'static str>,
    declared: BTreeSet<String>,
    /// These names follow one of [`NAMES`].
    named: BTreeSet<String>,
    /// A macro can take the place of `vec!`, or declare any name.
    has_a_macro: bool,
    /// These names stand in the results of public functions.
    exposed: BTreeSet<String>,
}

impl Signs {
    fn of(sources: &Tree) -> Self {
        let mut signs = Self::default();
        for tokens in tokens_of(sources) {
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
                    let name = plain(name);
                    self.words.extend(WORDS.iter().filter(|word| !is_in_derive && name.ends_with(*word)));
                    if is_after_a_definition {
                        self.words.extend(ASSERTIONS.iter().filter(|word| name == **word));
                    }
                    self.has_a_macro |= name == "macro_rules";
                    self.named.extend(NAMES.contains(&previous.as_str()).then(|| name.clone()));
                    is_after_a_definition = name == "macro_rules" || name == "as";
                    self.declared.extend(DECLARES.contains(&previous.as_str()).then(|| name.clone()));
                    self.exposed.extend(is_in_result.then(|| name.clone()));
                    is_public |= name == "pub";
                }
                TokenTree::Punct(sign) => is_in_result |= is_public && previous == "-" && sign.as_char() == '>',
                TokenTree::Literal(_) => {}
            }
            previous = if matches!(token, TokenTree::Group(_)) { String::new() } else { token.to_string() };
        }
    }
}

/// Any file may be included as code, whatever its name.
fn tokens_of(sources: &Tree) -> impl Iterator<Item = TokenStream> {
    sources.values().filter_map(|bytes| String::from_utf8_lossy(bytes).parse().ok())
}

fn plain(name: &Ident) -> String {
    name.to_string().trim_start_matches("r#").to_owned()
}

fn names_in(tokens: TokenStream) -> Vec<String> {
    let names = |token| match token {
        TokenTree::Group(group) => names_in(group.stream()),
        TokenTree::Ident(name) => vec![plain(&name)],
        _ => Vec::new(),
    };
    tokens.into_iter().flat_map(names).collect()
}
