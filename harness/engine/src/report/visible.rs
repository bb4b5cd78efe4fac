//! Makes text from tables and from exercise code safe for a terminal and impossible to misread.

use std::fmt::Write;

/// These letters are blank, though Unicode counts them as printable.
const BLANK_LETTERS: [char; 5] = ['\u{115f}', '\u{1160}', '\u{2800}', '\u{3164}', '\u{ffa0}'];
/// What stands for a trailing space, a tab and a carriage return in multi-line text.
const MARKS: [char; 3] = ['·', '→', '␍'];

pub(super) fn is_invisible(c: char) -> bool {
    if c.is_ascii() { c.is_ascii_control() } else { c.escape_debug().len() > 1 || BLANK_LETTERS.contains(&c) }
}

fn push_escaped(out: &mut String, c: char) {
    let _ = write!(out, "{}", c.escape_unicode());
}

/// Most strings need no escape, and a large value has very many.
fn is_plain(text: &str) -> bool {
    let mut rest = text.as_bytes();
    while let [b' ' | b'!' | b'#'..=b'[' | b']'..=b'~', after @ ..] = rest {
        rest = after;
    }
    rest.is_empty()
}

/// Shows a string as a value: quoted, and with nothing hidden.
pub fn string(text: &str) -> String {
    if is_plain(text) {
        return format!("\"{text}\"");
    }
    let mut out = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' | '\n' | '\r' | '\t' => out.extend(c.escape_default()),
            _ if is_invisible(c) => push_escaped(&mut out, c),
            _ => out.push(c),
        }
    }
    out + "\""
}

/// Shows one line of a multi-line value.
pub(crate) fn text_line(line: &str) -> String {
    let trailing = line.trim_end_matches([' ', '\t', '\r']).len();
    let mut out = String::new();
    for (offset, c) in line.char_indices() {
        match c {
            ' ' if offset >= trailing => out.push(MARKS[0]),
            '\t' => out.push(MARKS[1]),
            '\r' => out.push(MARKS[2]),
            '\\' if line[offset..].starts_with("\\u{") => push_escaped(&mut out, c),
            _ if is_invisible(c) || MARKS.contains(&c) => push_escaped(&mut out, c),
            _ => out.push(c),
        }
    }
    out
}

/// Shows prose or a name on one line: only what could steer a terminal is escaped.
pub fn line(text: &str) -> String {
    let mut out = String::new();
    for c in text.chars() {
        let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}');
        if (c.is_control() && c != '\t') || reorders { out.extend(c.escape_default()) } else { out.push(c) }
    }
    out
}

/// Escapes text as [`line()`] does, but keeps the line ends.
pub fn lines(text: &str) -> String {
    text.lines().map(line).collect::<Vec<_>>().join("\n")
}

/// Escapes text as [`line()`] does, and cuts it short after `width` characters.
pub fn short_line(text: &str, width: usize) -> String {
    window(&line(text), 0, width)
}

/// Shows at most `width` characters of `text`, starting a little before the character at `focus`.
pub fn window(text: &str, focus: usize, width: usize) -> String {
    let length = text.chars().count();
    if length <= width {
        return text.to_owned();
    }
    let start = if focus < width * 3 / 4 { 0 } else { focus - width / 2 };
    let shown: String = text.chars().skip(start).take(width).collect();
    let before = if start > 0 { format!("[{start} characters] ") } else { String::new() };
    let after = length.saturating_sub(start + width);
    format!("{before}{shown}{}", if after > 0 { format!(" [{after} more characters]") } else { String::new() })
}
