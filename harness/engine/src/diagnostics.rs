//! Holds a compiler's errors as data.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::report::visible;
use crate::text::boundary_before;

/// A worker gives this code when a source names a part of the code that is not there.
const MISSING_FILE: &str = "MissingFile";

/// No reader gets further, and a macro can make errors without end.
const MOST_TEXT_BYTES: usize = 64 << 10;

/// Why sources do not compile.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnostics(Vec<CompilerError>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CompilerError {
    /// The compiler's code for this kind of error, such as `E0308`.
    pub code: Option<String>,
    /// Whether a source names a part of the code that is not there.
    pub is_about_a_missing_file: bool,
    pub message: String,
    /// The files that it points at, and those of the macro calls that it came from. Its notes' files are not among
    /// them.
    pub files: Vec<String>,
    /// The error as the compiler prints it, with colour.
    pub rendered: String,
}

impl Diagnostics {
    pub fn new(mut errors: Vec<CompilerError>) -> Self {
        let mut room = MOST_TEXT_BYTES;
        for CompilerError { rendered, .. } in &mut errors {
            rendered.truncate(boundary_before(rendered, room));
            room -= rendered.len();
        }
        Self(errors)
    }

    /// Says whether any error points at a source. A full disk or a missing linker gives only errors that point nowhere.
    pub fn blame_a_source(&self) -> bool {
        self.0.iter().any(|error| !error.files.is_empty())
    }

    pub fn errors(&self) -> &[CompilerError] {
        &self.0
    }

    /// Gives what a pin names: the first error's code, or its words if it has none.
    pub fn cause(&self) -> &str {
        self.0.first().map_or("", |first| first.code.as_deref().unwrap_or(first.first_line()))
    }
}

impl CompilerError {
    /// Makes an error that points at one file. Its words may be the code's own, so they are made harmless.
    pub fn in_file(code: &str, message: &str, file: &str, rendered: &str) -> Self {
        Self {
            code: Some(visible::line(code)),
            is_about_a_missing_file: code == MISSING_FILE,
            message: visible::line(message),
            files: vec![file.to_owned()],
            rendered: visible::lines(rendered.trim_end()) + "\n",
        }
    }

    /// Gives the error's first line, without colour.
    pub fn headline(&self) -> String {
        let code = self.code.as_ref().map(|code| format!("[{code}]"));
        format!("error{}: {}", code.unwrap_or_default(), self.first_line())
    }

    fn first_line(&self) -> &str {
        self.message.lines().next().unwrap_or_default()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for error in &self.0 {
            out.write_str(&error.rendered)?;
        }
        Ok(())
    }
}
