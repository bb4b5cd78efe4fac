//! Reads the errors among rustc's messages in JSON.

use casebook_engine::diagnostics::{CompilerError, Diagnostics};
use serde::Deserialize;

/// Rustc gives this for a `mod` line whose file it cannot find.
const MISSING_MODULE: &str = "E0583";

/// One of rustc's messages.
#[derive(Deserialize)]
pub(crate) struct Message {
    level: String,
    code: Option<Code>,
    message: String,
    spans: Vec<Span>,
    rendered: Option<String>,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    is_primary: bool,
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

pub(crate) fn errors_among(messages: impl IntoIterator<Item = Message>) -> Diagnostics {
    Diagnostics::new(messages.into_iter().filter(|it| it.level.starts_with("error")).map(error).collect())
}

/// Reads what `rustc --error-format=json` printed.
pub(crate) fn errors_in(stderr: &[u8]) -> Diagnostics {
    errors_among(stderr.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()))
}

fn error(message: Message) -> CompilerError {
    // A lint's name stands where a code does.
    let code = message.code.map(|it| it.code).filter(|code| code.starts_with('E'));
    CompilerError {
        files: message.spans.iter().filter(|span| span.is_primary).flat_map(files_behind).collect(),
        is_about_a_missing_file: code.as_deref() == Some(MISSING_MODULE),
        code,
        message: message.message,
        rendered: message.rendered.unwrap_or_default(),
    }
}

fn files_behind(span: &Span) -> impl Iterator<Item = String> {
    std::iter::successors(Some(span), |span| span.expansion.as_ref().map(|it| &it.span)).map(|it| it.file_name.clone())
}
