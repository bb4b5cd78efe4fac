//! Cuts text into the rows of a screen.

use casebook_engine::report;
use textwrap::core::Word;
use textwrap::{Options, WordSeparator, WordSplitter};

/// Breaks lines between words. Each goes on under its own indent.
pub(crate) fn prose(text: &str, columns: usize) -> Vec<String> {
    rows(text, columns, WordSeparator::AsciiSpace)
}

/// Breaks lines anywhere, since a space that a break swallowed may be the very difference.
pub(crate) fn data(text: &str, columns: usize) -> Vec<String> {
    let whole = WordSeparator::Custom(|line| Box::new(std::iter::once(Word::from(line))));
    let is_prose = |line: &str| report::plain(line).starts_with("why:");
    text.lines()
        .flat_map(|line| if is_prose(line) { prose(line, columns) } else { rows(line, columns, whole) })
        .collect()
}

fn rows(text: &str, columns: usize, separator: WordSeparator) -> Vec<String> {
    let of_line = |line: &str| {
        let plain = report::plain(line);
        let words = plain.strip_prefix("why:").unwrap_or(&plain).trim_start_matches(' ');
        let indent = " ".repeat((plain.len() - words.len()).min(columns / 4));
        let options = Options::new(columns).word_separator(separator).word_splitter(WordSplitter::NoHyphenation);
        textwrap::wrap(line, options.subsequent_indent(&indent)).into_iter().map(String::from).collect::<Vec<_>>()
    };
    text.lines().flat_map(of_line).collect()
}
