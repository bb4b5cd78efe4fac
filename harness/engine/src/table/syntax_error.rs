//! Explains a JSON syntax error by its likely cause.

use std::sync::Arc;

use super::{Source, TableError};
use crate::conventions::Conventions;
use crate::value::{MAX_DEPTH, SyntaxError};

impl TableError {
    /// Names the habit behind a syntax error, where the text shows one.
    pub fn syntax(source: &Arc<Source>, error: SyntaxError, conventions: &Conventions) -> Self {
        let text = &source.text;
        let mut start = error.offset.min(text.len());
        let rest = &text[start..];
        let before = text[..start].trim_end();
        let shallower = format!("keep each value within {MAX_DEPTH} levels");
        let as_a_string = format!("write it as a string, and parse that in {}", conventions.declarations);
        let (problem, remedy) = if text.trim().is_empty() {
            ("the file is empty", "write its JSON, or remove it")
        } else if error.message.contains("nests more") {
            (&*error.message, &*shallower)
        } else if error.message.starts_with("this ") {
            (&*error.message, &*as_a_string)
        } else if error.message.ends_with("is repeated") {
            (&*error.message, "keep one of them")
        } else if text.contains('\0') {
            ("the file holds NUL bytes, as UTF-16 without a byte-order mark does", "save it as UTF-8")
        } else if error.message.contains("control character") {
            ("a string holds a raw line end or tab", r"close the string, or write \n or \t")
        } else if error.message.contains("escape") {
            (&*error.message, r"a backslash is written \\, and a character as \u and four hex digits")
        } else if rest.starts_with([']', '}']) && before.ends_with(',') {
            start = before.len() - 1;
            ("JSON allows no comma after the last item", "remove this comma")
        } else if ["//", "/*", "#"].iter().any(|mark| rest.starts_with(mark)) {
            ("JSON has no comments", "remove it, or move the text to `why` or `description`")
        } else if let Some(fence) = text.find("```").filter(|&fence| before.is_empty() || fence == start) {
            start = fence;
            ("the JSON is wrapped in a Markdown code fence", "keep only what stands between the ``` lines")
        } else if ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|mark| rest.starts_with(mark)) {
            ("the file holds an unresolved merge conflict", "keep one side, and remove the markers")
        } else if rest.starts_with(['\'', '“', '”', '‘', '’']) {
            ("JSON quotes text with plain double quotes", "use \" here")
        } else if rest.starts_with(|c: char| (c.is_whitespace() && !c.is_ascii()) || c == '\u{feff}' || c == '\u{200b}')
        {
            ("an invisible character stands here, such as a no-break space", "replace it with a plain space")
        } else if ["NaN", "Infinity"].iter().any(|word| rest.starts_with(word)) {
            ("JSON has no such number", r#"write the string "NaN", "Infinity" or "-Infinity""#)
        } else if error.message.starts_with("expected `,`") {
            (&*error.message, "is a comma missing before this?")
        } else if error.message.starts_with("EOF") {
            ("the file ends before the JSON does", "close every string, array and object")
        } else if error.message.starts_with("key must be") {
            (&*error.message, "put the key in double quotes")
        } else if error.message.starts_with("expected value") || error.message.starts_with("expected ident") {
            ("this is no JSON value", "put text in double quotes; the only bare words are true, false and null")
        } else if error.message.starts_with("invalid number") {
            (&*error.message, "write it as in 7, -0.5 or 1e9, with no leading zero")
        } else if error.message.starts_with("trailing characters") {
            ("the JSON ends before the file does", "remove the rest, or a closing bracket that comes too early")
        } else {
            (&*error.message, "correct the JSON here")
        };
        let span = start..(start + 1..text.len()).find(|&at| text.is_char_boundary(at)).unwrap_or(text.len());
        Self { case: error.enclosing_id, ..Self::at(source, &span, problem.to_owned(), remedy) }
    }
}
