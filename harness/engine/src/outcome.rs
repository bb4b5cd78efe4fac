//! Describes what a call did.

use std::fmt;

use crate::diagnostics::Diagnostics;
use crate::protocol::NOTE_MARK;
use crate::value::{Misfit, Rules, Value};

/// The code can print the mark of a note too.
const MOST_NOTES: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Returns(Value),
    Error(String),
    Panics {
        message: String,
        location: Option<String>,
    },
    Timeout,
    Crash(Crash),
    /// The implementation, or the file of tests with it, was rejected, so no call was made.
    DoesNotCompile(Diagnostics),
    /// The call returned something that JSON cannot hold, or too much. This matches no pin.
    Refused(String),
    /// The input did not fit the parameters, so no call was made.
    Misfit(Misfit),
}

/// How a worker ended in the middle of a call.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Crash {
    StackOverflow,
    OutOfMemory,
    Aborted,
    Exited(i32),
    Killed(String),
    /// `SIGKILL` ended the worker, which is also how a machine that is short of memory ends a process.
    Terminated,
    /// A file grew past the system's limit.
    FileTooLarge,
    /// The worker wrote something to the runner that is no reply.
    Garbled,
}

impl fmt::Display for Crash {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StackOverflow => out.write_str("it overflowed its stack, as endless recursion does"),
            Self::OutOfMemory => out.write_str("it ran out of memory"),
            Self::Aborted => out.write_str("it aborted the process"),
            Self::Exited(code) => write!(out, "it exited the process with status {code} instead of returning"),
            Self::Killed(cause) => write!(out, "the process was ended by {cause}"),
            Self::Terminated => out.write_str("the process was ended by signal 9"),
            Self::FileTooLarge => out.write_str("it wrote a file that is larger than the system allows"),
            Self::Garbled => out.write_str("it wrote to the runner's own channel"),
        }
    }
}

impl Outcome {
    /// Says whether `rules` see no difference between the two.
    pub fn is_like(&self, other: &Self, rules: &Rules) -> bool {
        match (self, other) {
            (Self::Returns(one), Self::Returns(other)) => rules.equal(one, other),
            _ => self.to_value() == other.to_value(),
        }
    }

    /// Gives the outcome in the form of a pin, as records hold it.
    pub fn to_value(&self) -> Value {
        let tagged = |tag, value| Value::object([(tag, value)]);
        match self {
            Self::Returns(value) => tagged("returns", value.clone()),
            Self::Error(message) => tagged("error", message.as_str().into()),
            Self::Panics { message, .. } => tagged("panics", message.as_str().into()),
            Self::Timeout => "timeout".into(),
            Self::Crash(_) => "crash".into(),
            Self::DoesNotCompile(errors) => tagged("compile_error", errors.cause().into()),
            Self::Refused(reason) => tagged("refused", reason.as_str().into()),
            Self::Misfit(misfit) => tagged("misfit", misfit.to_string().as_str().into()),
        }
    }
}

/// An outcome with what the code printed on the way.
#[derive(Clone, Debug)]
pub struct Call {
    pub outcome: Outcome,
    pub prints: String,
    /// What a sandbox or the machine put in the call's way. A failure then says nothing of the code.
    pub obstacle: Option<String>,
}

impl From<Outcome> for Call {
    fn from(outcome: Outcome) -> Self {
        Self::new(outcome, String::new())
    }
}

impl Call {
    pub fn new(outcome: Outcome, prints: String) -> Self {
        Self { outcome, prints, obstacle: None }
    }

    /// Parts what the code printed from the notes that its worker added.
    pub fn prints_and_notes(&self) -> (String, Vec<&str>) {
        let mut prints = String::new();
        let mut notes = Vec::new();
        for line in self.prints.split_inclusive('\n') {
            match line.split_once(NOTE_MARK).filter(|_| notes.len() < MOST_NOTES) {
                Some((printed, note)) => {
                    prints += printed;
                    notes.push(note.trim_end());
                }
                None => prints += line,
            }
        }
        (prints, notes)
    }
}
