//! Reads Rust that may not parse, as a starter's or a student's may not.

use std::collections::BTreeSet;

use proc_macro2::{TokenStream, TokenTree};
use syn::Lit;

pub(crate) fn literals(source: &str) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    let mut pending = Vec::from_iter(source.parse::<TokenStream>().ok());
    while let Some(tokens) = pending.pop() {
        let mut is_attribute = false;
        for token in tokens {
            match &token {
                TokenTree::Group(group) if !is_attribute => pending.push(group.stream()),
                TokenTree::Literal(literal) => found.extend(match Lit::new(literal.clone()) {
                    Lit::Str(text) => Some(text.value()),
                    Lit::ByteStr(bytes) => String::from_utf8(bytes.value()).ok(),
                    Lit::Char(character) => Some(character.value().into()),
                    Lit::Byte(byte) => Some(char::from(byte.value()).into()),
                    Lit::Int(number) => Some(number.base10_digits().to_owned()),
                    Lit::Float(number) => Some(number.base10_digits().to_owned()),
                    _ => None,
                }),
                _ => {}
            }
            // A doc comment arrives as an attribute.
            is_attribute = match &token {
                TokenTree::Punct(mark) => mark.as_char() == '#' || (is_attribute && mark.as_char() == '!'),
                _ => false,
            };
        }
    }
    found
}

/// Gives `fn NAME` for each function, method and function in a macro.
pub(crate) fn function_heads(source: &str) -> Vec<String> {
    let words: Vec<_> = match source.parse() {
        Ok(tokens) => flattened(tokens),
        // A starter's task may be to mend its brackets, and then it has no tokens.
        Err(_) => source.split(|c: char| !is_in_a_name(c)).filter(|word| !word.is_empty()).map(Into::into).collect(),
    };
    let head = |(position, _)| match &words[position..] {
        [_, dollar, name, ..] if dollar == "$" => Some(format!("fn ${name}")),
        [_, name, ..] if name.starts_with(is_in_a_name) => Some(format!("fn {name}")),
        _ => None,
    };
    words.iter().enumerate().filter(|(_, word)| *word == "fn").filter_map(head).collect()
}

fn is_in_a_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Spells out each token. A group is its opening bracket, and then what it holds.
fn flattened(tokens: TokenStream) -> Vec<String> {
    let words = |token| match token {
        TokenTree::Group(group) => [vec!["(".to_owned()], flattened(group.stream())].concat(),
        other => vec![other.to_string()],
    };
    tokens.into_iter().flat_map(words).collect()
}

/// Keeps, roughly, what neither a formatter nor a comment changes.
pub(crate) fn without_layout(source: &str) -> impl Iterator<Item = char> {
    let lines = source.lines().filter_map(|line| line.split("//").next());
    lines.flat_map(str::chars).filter(|c| !c.is_whitespace() && *c != ',')
}
