//! Defines what a runner and a worker say to each other.
//!
//! A message is a list of strings. On the wire each string, and the list, follows its length.
//!
//! No request holds an expectation, so exercise code cannot find the answer in its own process. Replies come on a
//! private channel and prints on another pipe, so nothing printed can count as a result.

use crate::diagnostics::{CompilerError, Diagnostics};
use crate::outcome::{Crash, Outcome};
use crate::value::{MAX_VALUE_BYTES, Misfit, Value};

/// This number is raised whenever a message changes.
pub const VERSION: u32 = 2;
/// The argument that makes an exercise's executable a worker.
pub const WORKER_FLAG: &str = "--casebook-worker";
/// The variable that does the same, for a program, whose arguments are its case's alone.
pub const WORKER_VARIABLE: &str = "CASEBOOK_WORKER";
/// An `assume` is sent as a check, whose name is this followed by the function's name.
pub const ASSUME: &str = "assume ";
/// What a worker prints after this, up to the end of the line, is a note for the code's author.
pub const NOTE_MARK: char = '\u{1e}';

/// The longest reply: a value, and room for its wrapping.
pub const MAX_REPLY_BYTES: usize = MAX_VALUE_BYTES + 4096;

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Describe,
    Call {
        implementation: String,
        function: String,
        input: String,
        memory_mb: u64,
    },
    /// Makes one call after another, for a first look. It returns an array with each outcome as a pin has it, or with
    /// `null` for one that is no return, error or panic.
    Calls {
        implementation: String,
        function: String,
        inputs: Vec<String>,
        memory_mb: u64,
    },
    /// Reads the input as the function's parameters, and calls nothing.
    Fit {
        function: String,
        input: String,
    },
    /// Makes this folder before a program is called, and moves into it with the input's files and stdin.
    Prepare {
        folder: String,
        input: String,
    },
    Check {
        name: String,
        input: String,
        output: String,
        memory_mb: u64,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Hello {
        version: String,
    },
    /// The call returned this JSON text.
    Returns(String),
    Error(String),
    Panics {
        message: String,
        location: String,
    },
    Refused(String),
    Misfit(Misfit),
    /// A language that has no compiler finds out only now that the code cannot be called.
    Uncompiled(CompilerError),
    OutOfMemory,
}

/// What a request left behind in its worker, as far as the worker could see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trace {
    None,
    /// The request changed a thread-local. The next request gets a new thread.
    InThread,
    /// The request may have changed what a later call would see.
    InProcess,
    /// The request left nothing, and the code has no source of chance. So no other process could answer otherwise.
    Settled,
    /// The request left nothing, and the code may use chance that is drawn once for each worker.
    VariesByWorker,
}

impl Trace {
    /// This byte follows each reply but the greeting.
    pub fn encode(self) -> u8 {
        self as u8
    }

    pub fn decode(byte: u8) -> Option<Self> {
        let all = [Self::None, Self::InThread, Self::InProcess, Self::Settled, Self::VariesByWorker];
        all.into_iter().find(|trace| trace.encode() == byte)
    }
}

fn frame(fields: &[&str]) -> Vec<u8> {
    let size: usize = fields.iter().map(|field| 4 + field.len()).sum();
    let mut bytes = Vec::with_capacity(4 + size);
    bytes.extend_from_slice(&(size as u32).to_le_bytes());
    for field in fields {
        bytes.extend_from_slice(&(field.len() as u32).to_le_bytes());
        bytes.extend_from_slice(field.as_bytes());
    }
    bytes
}

/// Gives the length of the whole message that `bytes` begin, once they say it.
pub fn announced_length(bytes: &[u8]) -> Option<usize> {
    bytes.first_chunk().map(|size| (u32::from_le_bytes(*size) as usize).saturating_add(4))
}

fn fields(message: &[u8]) -> Option<Vec<&str>> {
    let mut rest = message.get(4..).filter(|_| announced_length(message) == Some(message.len()))?;
    let mut fields = Vec::new();
    while !rest.is_empty() {
        let (field, after) = rest.split_at_checked(announced_length(rest)?)?;
        fields.push(str::from_utf8(&field[4..]).ok()?);
        rest = after;
    }
    Some(fields)
}

impl Request {
    pub fn encode(&self) -> Vec<u8> {
        match self {
            Self::Describe => frame(&["describe"]),
            Self::Call { implementation, function, input, memory_mb } => {
                frame(&["call", implementation, function, input, &memory_mb.to_string()])
            }
            Self::Calls { implementation, function, inputs, memory_mb } => {
                let memory_mb = memory_mb.to_string();
                let head = ["calls", implementation, function, &memory_mb];
                frame(&Vec::from_iter(head.into_iter().chain(inputs.iter().map(String::as_str))))
            }
            Self::Fit { function, input } => frame(&["fit", function, input]),
            Self::Prepare { folder, input } => frame(&["prepare", folder, input]),
            Self::Check { name, input, output, memory_mb } => {
                frame(&["check", name, input, output, &memory_mb.to_string()])
            }
        }
    }

    pub fn decode(message: &[u8]) -> Option<Self> {
        Some(match fields(message)?[..] {
            ["describe"] => Self::Describe,
            ["call", implementation, function, input, memory_mb] => Self::Call {
                implementation: implementation.into(),
                function: function.into(),
                input: input.into(),
                memory_mb: memory_mb.parse().ok()?,
            },
            ["calls", implementation, function, memory_mb, ref inputs @ ..] => Self::Calls {
                implementation: implementation.into(),
                function: function.into(),
                inputs: inputs.iter().map(|&input| input.into()).collect(),
                memory_mb: memory_mb.parse().ok()?,
            },
            ["fit", function, input] => Self::Fit { function: function.into(), input: input.into() },
            ["prepare", folder, input] => Self::Prepare { folder: folder.into(), input: input.into() },
            ["check", name, input, output, memory_mb] => Self::Check {
                name: name.into(),
                input: input.into(),
                output: output.into(),
                memory_mb: memory_mb.parse().ok()?,
            },
            _ => return None,
        })
    }

    /// Gives the bytes that a worker may use: the case's limit, and room for the worker's own stack and
    /// buffers and for the parsed input.
    pub fn memory_allowance(&self) -> Option<u64> {
        let (limit, carried) = match self {
            Self::Call { input, memory_mb, .. } => (memory_mb, input.len()),
            Self::Calls { inputs, memory_mb, .. } => (memory_mb, inputs.iter().map(String::len).sum()),
            Self::Check { input, output, memory_mb, .. } => (memory_mb, input.len() + output.len()),
            Self::Describe | Self::Fit { .. } | Self::Prepare { .. } => return None,
        };
        Some((limit + 40 + ((carried as u64 * 128) >> 20)) << 20)
    }
}

impl Reply {
    pub fn encode(&self) -> Vec<u8> {
        match self {
            Self::Hello { version } => frame(&["casebook", version]),
            Self::Returns(json) => frame(&["returns", json]),
            Self::Error(message) => frame(&["error", message]),
            Self::Panics { message, location } => frame(&["panics", message, location]),
            Self::Refused(reason) => frame(&["refused", reason]),
            Self::Uncompiled(CompilerError { code, message, files, rendered, .. }) => {
                frame(&["uncompiled", code.as_deref().unwrap_or_default(), message, &files.concat(), rendered])
            }
            Self::OutOfMemory => frame(&["out-of-memory"]),
            Self::Misfit(misfit) => {
                let mut all = vec!["misfit", &misfit.message];
                all.extend(misfit.path.iter().map(String::as_str));
                frame(&all)
            }
        }
    }

    pub fn decode(message: &[u8]) -> Option<Self> {
        Some(match fields(message)?[..] {
            ["casebook", version, ..] => Self::Hello { version: version.into() },
            ["returns", json] => Self::Returns(json.into()),
            ["error", message] => Self::Error(message.into()),
            ["panics", message, location] => Self::Panics { message: message.into(), location: location.into() },
            ["refused", reason] => Self::Refused(reason.into()),
            ["uncompiled", code, message, file, rendered] => {
                Self::Uncompiled(CompilerError::in_file(code, message, file, rendered))
            }
            ["out-of-memory"] => Self::OutOfMemory,
            ["misfit", message, ref path @ ..] => Self::Misfit(Misfit {
                message: message.into(),
                path: path.iter().map(|&segment| segment.into()).collect(),
            }),
            _ => return None,
        })
    }

    /// Gives the outcome of a call, if this reply answers one.
    pub fn into_outcome(self) -> Option<Outcome> {
        Some(match self {
            Self::Hello { .. } => return None,
            Self::Returns(json) => {
                Value::parse(&json).map_or_else(|error| Outcome::Refused(error.message), Outcome::Returns)
            }
            Self::Error(message) => Outcome::Error(message),
            Self::Panics { message, location } => {
                Outcome::Panics { message, location: Some(location).filter(|location| !location.is_empty()) }
            }
            Self::Refused(reason) => Outcome::Refused(reason),
            Self::Misfit(misfit) => Outcome::Misfit(misfit),
            Self::Uncompiled(error) => Outcome::DoesNotCompile(Diagnostics::new(vec![error])),
            Self::OutOfMemory => Outcome::Crash(Crash::OutOfMemory),
        })
    }
}
