//! Reads Rust sources as tokens. A starter need not parse, and students do not compile a parser.

mod items;
mod tokens;

pub(crate) use self::items::{Item, items};
pub(crate) use self::tokens::{Token, blanked, flattened, lex, line_at, renamed};

/// Gives the modules from a crate's root down to the file at `path`, which is from the source folder.
pub fn modules_of(path: &str) -> Vec<&str> {
    let mut parts: Vec<_> = path.trim_end_matches(".rs").split('/').collect();
    if let ["bin", _, ..] = parts[..] {
        parts.drain(..2);
    }
    match parts[..] {
        ["lib" | "main"] => Vec::new(),
        [ref outer @ .., "mod"] => outer.to_vec(),
        _ => parts,
    }
}
