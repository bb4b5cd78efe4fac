//! Puts results into words, as no other module does. Text may hold colour, which `anstream` strips where it must.

mod comparison;
pub mod diagnosis;
pub mod diff;
pub mod errors;
pub mod failure;
mod input;
mod json;
mod layout;
pub mod notes;
pub mod own;
mod phrases;
mod program;
pub mod summary;
pub mod transcript;
pub mod visible;
pub mod why;

use anstyle::{AnsiColor, Style};

pub const BAD: Style = AnsiColor::Red.on_default();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const NOTICE: Style = AnsiColor::Yellow.on_default();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

/// Gives `text` without colour.
pub fn plain(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

/// Lists the first few of `names`, and how many more there are.
pub fn some_of(names: &[String], most: usize) -> String {
    let shown: Vec<_> = names.iter().take(most).map(|name| visible::line(name)).collect();
    match names.len().saturating_sub(most) {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// Quotes `word` as one argument of a command that the reader will paste.
pub fn argument(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || "-_:./".contains(c));
    if is_plain && !word.is_empty() { word.to_owned() } else { crate::platform::quote_for_shell(word) }
}
