//! Reads rustc's messages in JSON.

use std::path::Path;

use casebook_engine::diagnostics::{CompilerError, Diagnostics};
use casebook_engine::tree::name_in;
use serde::Deserialize;

/// Rustc gives this for a `mod` line whose file it cannot find.
const MISSING_MODULE: &str = "E0583";

/// One of rustc's messages.
#[derive(Clone, Deserialize)]
pub(crate) struct Message {
    level: String,
    code: Option<Code>,
    pub message: String,
    spans: Vec<Span>,
    #[serde(default)]
    pub children: Vec<Message>,
    pub rendered: Option<String>,
}

#[derive(Clone, Deserialize)]
struct Code {
    code: String,
}

#[derive(Clone, Deserialize)]
pub(crate) struct Span {
    file_name: String,
    pub line_start: usize,
    pub byte_start: usize,
    is_primary: bool,
    expansion: Option<Box<Expansion>>,
}

#[derive(Clone, Deserialize)]
struct Expansion {
    #[serde(default)]
    macro_decl_name: String,
    span: Span,
}

impl Message {
    /// Gives an error's code, or a lint's name.
    pub(crate) fn code(&self) -> &str {
        self.code.as_ref().map_or("", |it| &it.code)
    }

    /// Lists the places that it points at, each followed by the macro calls that it came from.
    pub(crate) fn places(&self) -> impl Iterator<Item = &Span> {
        let mut places = Vec::new();
        for span in self.spans.iter().filter(|span| span.is_primary) {
            places.extend(std::iter::successors(Some(span), |span| span.expansion.as_ref().map(|it| &it.span)));
        }
        places.into_iter()
    }

    /// Says whether it is about code that a `derive` wrote.
    pub(crate) fn is_of_a_derive(&self) -> bool {
        self.places().filter_map(|span| span.expansion.as_ref()).any(|it| it.macro_decl_name.starts_with("#[derive("))
    }
}

impl Span {
    /// Gives the file as a tree has it.
    pub(crate) fn file(&self) -> String {
        name_in(Path::new(""), Path::new(&self.file_name))
    }
}

pub(crate) fn errors_among(messages: impl IntoIterator<Item = Message>) -> Diagnostics {
    Diagnostics::new(messages.into_iter().filter(|it| it.level.starts_with("error")).map(error).collect())
}

/// Reads what `rustc --error-format=json` printed.
pub(crate) fn all_in(stderr: &[u8]) -> Vec<Message> {
    stderr.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()).collect()
}

fn error(message: Message) -> CompilerError {
    // A lint's name stands where a code does.
    let code = Some(message.code().to_owned()).filter(|code| code.starts_with('E'));
    CompilerError {
        files: message.places().map(|span| span.file_name.clone()).collect(),
        is_about_a_missing_file: code.as_deref() == Some(MISSING_MODULE),
        code,
        message: message.message,
        rendered: message.rendered.unwrap_or_default(),
    }
}
