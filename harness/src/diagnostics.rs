//! The compiler's errors, from its JSON.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text::boundary_before;

/// No reader gets further, and a macro can make errors without end.
const MOST_TEXT_BYTES: usize = 64 << 10;

/// Why sources do not compile.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnostics(Vec<CompilerError>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CompilerError {
    /// As in `E0308`.
    pub code: Option<String>,
    pub message: String,
    /// The files that it points at, and those of the macro calls that it came from. Its notes' files are not among them.
    pub files: Vec<String>,
    /// As rustc prints it, with colour.
    pub rendered: String,
}

/// One of rustc's messages.
#[derive(Deserialize)]
pub struct Message {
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

impl Diagnostics {
    /// The errors among `messages`.
    pub fn of(messages: impl IntoIterator<Item = Message>) -> Self {
        let errors = messages.into_iter().filter(|it| it.level.starts_with("error"));
        let error = |it: Message| CompilerError {
            files: it.spans.iter().filter(|span| span.is_primary).flat_map(files_behind).collect(),
            code: it.code.map(|code| code.code),
            message: it.message,
            rendered: it.rendered.unwrap_or_default(),
        };
        let (mut all, mut room) = (errors.map(error).collect::<Vec<_>>(), MOST_TEXT_BYTES);
        for CompilerError { rendered, .. } in &mut all {
            rendered.truncate(boundary_before(rendered, room));
            room -= rendered.len();
        }
        Self(all)
    }

    /// Of what `rustc --error-format=json` printed.
    pub fn read(stderr: &[u8]) -> Self {
        Self::of(stderr.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()))
    }

    /// Whether any error points at a source. A full disk or a missing linker gives only errors that point nowhere.
    pub fn blame_a_source(&self) -> bool {
        self.0.iter().any(|error| !error.files.is_empty())
    }

    pub fn errors(&self) -> &[CompilerError] {
        &self.0
    }

    /// What a pin names: the first error's code, or its words if it has none.
    pub fn cause(&self) -> &str {
        self.0.first().map_or("", |first| first.number().unwrap_or(first.first_line()))
    }
}

fn files_behind(span: &Span) -> impl Iterator<Item = String> {
    std::iter::successors(Some(span), |span| span.expansion.as_ref().map(|it| &it.span)).map(|it| it.file_name.clone())
}

impl CompilerError {
    /// Its first line, without colour.
    pub fn headline(&self) -> String {
        let code = self.number().map(|code| format!("[{code}]"));
        format!("error{}: {}", code.unwrap_or_default(), self.first_line())
    }

    /// A lint's name stands where a code does.
    fn number(&self) -> Option<&str> {
        self.code.as_deref().filter(|code| code.starts_with('E'))
    }

    fn first_line(&self) -> &str {
        self.message.lines().next().unwrap_or_default()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|error| out.write_str(&error.rendered))
    }
}
