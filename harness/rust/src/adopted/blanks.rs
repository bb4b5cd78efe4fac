//! Checks an exercise whose task is to put a value in the place of each `todo!()` in its tests.
//!
//! Here the student's copy of the tests is what runs. That is sound only while all else is as it was handed out, and
//! each blank holds a plain value: a call could ask the code for the answer, and a `return` could skip the assertion.

use casebook_engine::diagnostics::{CompilerError, Diagnostics};
use casebook_engine::tree::Tree;

use super::authors_tests::tests_alone;
use crate::source::{Token, flattened, lex, line_at};

const RULE: &str = "the task is to put a plain value, such as `8` or `\"text\"`, in the place of each `todo!()`";

fn lexed(bytes: &[u8]) -> Option<Vec<Token>> {
    lex(str::from_utf8(bytes).ok()?)
}

/// Says whether the tests among these sources have a `todo!()`.
pub fn has_blanks(starter: &Tree) -> bool {
    let is_blank = |pair: &[&Token]| pair[0].is("todo") && pair[1].is("!");
    tests_alone(starter).values().filter_map(|it| lexed(it)).any(|it| flattened(&it).windows(2).any(is_blank))
}

pub fn differs_only_in_blanks(work: &Tree, starter: &Tree) -> bool {
    first_other_change(work, starter).is_none()
}

/// Refuses work with any other change, as the compiler would. The sources are in `folder`, from the root.
pub(crate) fn check(work: &Tree, starter: &Tree, folder: &str) -> Result<(), Diagnostics> {
    let Some((path, line)) = first_other_change(work, starter) else { return Ok(()) };
    let file = format!("{folder}{path}");
    let message = "more than the blanks was changed".to_owned();
    let rendered = format!("error: {message}\n --> {file}:{line}\n  = note: {RULE}\n\n");
    let error = CompilerError { code: None, is_about_a_missing_file: false, message, files: vec![file], rendered };
    Err(Diagnostics::new(vec![error]))
}

/// Gives the file and the line of the first change that is no filled blank.
fn first_other_change<'a>(work: &Tree, starter: &'a Tree) -> Option<(&'a String, usize)> {
    starter.iter().filter(|(path, _)| path.ends_with(".rs")).find_map(|(path, given)| {
        let Some(bytes) = work.get(path) else { return Some((path, 1)) };
        let Some((own, given)) = lexed(bytes).zip(lexed(given)) else { return Some((path, 1)) };
        let offset = compare(&own, &given, 0).err()?;
        Some((path, line_at(&String::from_utf8_lossy(bytes), offset)))
    })
}

/// An error is the offset of the first token that differs, or else `start`.
fn compare(own: &[Token], given: &[Token], start: usize) -> Result<(), usize> {
    let own = significant(own);
    let given = significant(given);
    let mut own = own.as_slice();
    let mut given = given.as_slice();
    loop {
        let value_length = own.iter().take_while(|token| is_of_a_value(token)).count();
        (own, given) = match (own, given) {
            ([], []) => return Ok(()),
            (_, [todo, bang, _, rest @ ..]) if todo.is("todo") && bang.is("!") && value_length > 0 => {
                (&own[value_length..], rest)
            }
            ([first, own @ ..], [other, given @ ..]) if first.text == other.text => {
                compare(&first.inner, &other.inner, first.range.start)?;
                (own, given)
            }
            _ => return Err(own.first().map_or(start, |token| token.range.start)),
        };
    }
}

/// Leaves out doc comments, and the last comma, which a formatter adds and removes.
fn significant(mut tokens: &[Token]) -> Vec<&Token> {
    let is_doc = |token: &Token| token.is("[") && token.inner.first().is_some_and(|first| first.is("doc"));
    let mut kept = Vec::new();
    loop {
        tokens = match tokens {
            [hash, doc, rest @ ..] | [hash, _, doc, rest @ ..] if hash.is("#") && is_doc(doc) => rest,
            [comma] if comma.is(",") => return kept,
            [first, rest @ ..] => {
                kept.push(first);
                rest
            }
            [] => return kept,
        };
    }
}

/// A value may be worked out, as in `3 * 8`.
fn is_of_a_value(token: &Token) -> bool {
    let is_grouping = token.is("(") && token.inner.iter().all(is_of_a_value);
    token.is_literal || is_grouping || ["true", "false", "+", "-", "*", "/"].contains(&token.text.as_str())
}
