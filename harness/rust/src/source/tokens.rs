//! Splits a source into tokens that know their places, and edits it without moving any line.

use std::ops::Range;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// A submission must not overflow the grader's stack.
const DEEPEST: usize = 200;

#[derive(Clone, Debug)]
pub(crate) struct Token {
    /// For a pair of brackets, this is the opening one.
    pub text: String,
    pub range: Range<usize>,
    /// What stands between a pair of brackets.
    pub inner: Vec<Token>,
    pub is_literal: bool,
}

impl Token {
    pub(crate) fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub(crate) fn is_word(&self) -> bool {
        !self.is_literal && self.text.starts_with(|c: char| c.is_alphabetic() || c == '_')
    }

    /// Gives a word as the compiler compares it.
    pub(crate) fn name(&self) -> &str {
        self.text.trim_start_matches("r#")
    }
}

/// Gives nothing for a text whose brackets or quotes do not pair up.
pub(crate) fn lex(text: &str) -> Option<Vec<Token>> {
    // A byte-order mark has three bytes, and the places have to count them.
    let stream = match text.strip_prefix('\u{feff}') {
        Some(rest) => format!("   {rest}").parse(),
        None => text.parse(),
    };
    tokens_of(stream.ok()?, 0)
}

fn tokens_of(stream: TokenStream, depth: usize) -> Option<Vec<Token>> {
    let token = |tree: TokenTree| {
        let (text, inner) = match &tree {
            TokenTree::Group(_) if depth == DEEPEST => return None,
            TokenTree::Group(group) => (opening(group.delimiter()).to_owned(), tokens_of(group.stream(), depth + 1)?),
            other => (other.to_string(), Vec::new()),
        };
        let is_literal = matches!(tree, TokenTree::Literal(_));
        Some(Token { text, range: tree.span().byte_range(), inner, is_literal })
    };
    stream.into_iter().map(token).collect()
}

fn opening(delimiter: Delimiter) -> &'static str {
    match delimiter {
        Delimiter::Brace => "{",
        Delimiter::Bracket => "[",
        Delimiter::Parenthesis | Delimiter::None => "(",
    }
}

/// Lists `tokens` and all that is inside them, in the order of the text.
pub(crate) fn flattened(tokens: &[Token]) -> Vec<&Token> {
    let mut all = Vec::new();
    for token in tokens {
        all.push(token);
        all.append(&mut flattened(&token.inner));
    }
    all
}

/// Gives the number of the line that holds the byte at `offset`.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count()
}

/// Puts spaces in the place of `ranges`, so that all else keeps its line and its offset.
pub(crate) fn blanked(text: &str, ranges: impl IntoIterator<Item = Range<usize>>) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for range in ranges {
        for byte in bytes[range].iter_mut().filter(|byte| **byte != b'\n') {
            *byte = b' ';
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Replaces each `word` of the code by `other`, which must be no longer.
pub(crate) fn renamed(text: &str, tokens: &[Token], word: &str, other: &str) -> String {
    let mut text = text.to_owned();
    for token in flattened(tokens).into_iter().filter(|token| token.is_word() && token.name() == word) {
        text.replace_range(token.range.clone(), &format!("{other:width$}", width = token.range.len()));
    }
    text
}
