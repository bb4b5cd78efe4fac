//! Reads Python that may not parse, as a starter's or a student's may not.

use std::collections::BTreeSet;

const QUOTES: [&str; 4] = [r#"""""#, "'''", "\"", "'"];

#[derive(Debug, PartialEq)]
pub(super) enum Token<'a> {
    Word(&'a str),
    Number(&'a str),
    /// This is what stands between the quotes.
    Text(&'a str),
    /// This is text in three quotes, which is most often a docstring.
    LongText(&'a str),
    Mark(char),
}

/// Splits a source into tokens. Comments and whitespace give none.
pub(super) fn of(source: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        let up_to = |is_past: fn(char) -> bool| rest.find(is_past).unwrap_or(rest.len());
        let length = if let Some(quote) = QUOTES.iter().find(|quote| rest.starts_with(**quote)) {
            let inside = up_to_the_quote(&rest[quote.len()..], quote);
            tokens.push(if quote.len() == 1 { Token::Text(inside) } else { Token::LongText(inside) });
            let end = quote.len() + inside.len();
            end + if rest[end..].starts_with(quote) { quote.len() } else { 0 }
        } else if first == '#' {
            up_to(|c| c == '\n')
        } else if first.is_ascii_digit() {
            let length = up_to(|c| !is_in_a_name(c) && c != '.');
            tokens.push(Token::Number(&rest[..length]));
            length
        } else if is_in_a_name(first) {
            let length = up_to(|c| !is_in_a_name(c));
            tokens.push(Token::Word(&rest[..length]));
            length
        } else {
            tokens.push(Token::Mark(first));
            first.len_utf8()
        };
        rest = rest[length..].trim_start();
    }
    tokens
}

fn is_in_a_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// A text in single quotes that is not closed ends with its line.
fn up_to_the_quote<'a>(rest: &'a str, quote: &str) -> &'a str {
    let mut characters = rest.char_indices();
    while let Some((at, character)) = characters.next() {
        if rest[at..].starts_with(quote) || character == '\n' && quote.len() == 1 {
            return &rest[..at];
        }
        if character == '\\' {
            characters.next();
        }
    }
    rest
}

/// Names each function and method that does not start with `_`.
pub(super) fn public_functions(source: &str) -> Vec<String> {
    let name = |pair: &[Token]| match pair {
        [Token::Word("def"), Token::Word(name)] if !name.starts_with('_') => Some(name.to_string()),
        _ => None,
    };
    of(source).windows(2).filter_map(name).collect()
}

pub(super) fn literals(source: &str) -> BTreeSet<String> {
    let literal = |token| match token {
        Token::Number(digits) => Some(digits.replace('_', "")).filter(|digits| digits.parse::<f64>().is_ok()),
        // Python's usual escapes are JSON's too.
        Token::Text(text) => Some(serde_json::from_str(&format!("\"{text}\"")).unwrap_or_else(|_| text.to_owned())),
        _ => None,
    };
    of(source).into_iter().filter_map(literal).collect()
}
