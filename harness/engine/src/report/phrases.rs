//! Gives the pieces that an account of a case is made of: labelled fields, and outcomes in words.

use super::{diff, visible};
use crate::outcome::{Crash, Outcome};
use crate::table::{Expectation, Limits, Pin, TextPattern};
use crate::words::counted;

const LABEL_WIDTH: usize = 10;
const MOST_PRINTED_LINES: usize = 40;
pub(super) const WIDTH: usize = 300;

/// Writes a label, and text that lines up beside it.
pub fn field(label: &str, text: &str) -> String {
    let label = if label.is_empty() { String::new() } else { format!("{label}:") };
    format!("{label:<LABEL_WIDTH$}{}\n", text.replace('\n', &format!("\n{:LABEL_WIDTH$}", "")))
}

pub fn what_is_expected(expectation: &Expectation) -> String {
    let worded = |kind: &str, pattern: &TextPattern| match pattern {
        TextPattern::Containing(part) if part.is_empty() => format!("{kind}, with any message"),
        TextPattern::Containing(part) => format!("{kind} whose message contains {}", message_text(part)),
        TextPattern::Exactly(whole) => format!("{kind} whose message is {}", message_text(whole)),
    };
    match expectation {
        Expectation::Returns(value) => format!("returns {}", diff::show(value)),
        Expectation::Error(pattern) => worded("an error", pattern),
        Expectation::Panics(pattern) => worded("a panic", pattern),
    }
}

pub fn what_is_pinned(pin: &Pin) -> String {
    match pin {
        Pin::Finishes(expectation) => what_is_expected(expectation),
        Pin::Timeout => "a timeout".to_owned(),
        Pin::Crash => "a crash".to_owned(),
        Pin::CompileError(cause) => format!("the compiler's error {}", visible::string(cause)),
    }
}

pub fn what_happened(outcome: &Outcome, limits: Option<Limits>) -> String {
    match (outcome, limits) {
        (Outcome::Returns(value), _) => format!("returns {}", diff::show(value)),
        (Outcome::Error(message), _) => format!("the error {}", message_text(message)),
        (Outcome::Panics { message, location: None }, _) => format!("a panic: {}", message_text(message)),
        (Outcome::Panics { message, location: Some(location) }, _) => {
            format!("a panic at {}: {}", visible::short_line(location, WIDTH), message_text(message))
        }
        (Outcome::Timeout, Some(limits)) => {
            format!("a timeout: no answer in {} ms; it may loop, sleep or wait forever", limits.timeout.as_millis())
        }
        (Outcome::Timeout, None) => "a timeout".to_owned(),
        (Outcome::Crash(crash @ Crash::OutOfMemory), Some(limits)) => {
            format!("a crash: {crash}; the limit is {} MB", limits.memory_mb)
        }
        (Outcome::Crash(crash), _) => format!("a crash: {crash}"),
        (Outcome::DoesNotCompile(errors), _) => {
            let first = errors.errors().first().map(|it| super::plain(&it.rendered)).unwrap_or_default();
            let others = errors.errors().iter().skip(1).filter(|it| !it.files.is_empty()).count();
            let more = if others > 0 { format!("\n… and {}", counted(others, "more error")) } else { String::new() };
            format!("it does not compile\n{}{more}", visible::lines(first.trim_end()))
        }
        (Outcome::Refused(reason), _) => {
            format!("a result that cannot be compared: {}", visible::short_line(reason, WIDTH))
        }
        (Outcome::Misfit(misfit), _) => {
            format!("no call, since the input does not fit: {}", visible::short_line(&misfit.to_string(), WIDTH))
        }
    }
}

fn message_text(message: &str) -> String {
    if message.contains('\n') {
        diff::show(&message.into())
    } else {
        visible::window(&visible::string(message), 0, WIDTH)
    }
}

/// Each line is marked, so that none can pass for the harness's own.
pub fn printed(prints: &str) -> String {
    let mut lines: Vec<_> = prints.lines().map(|line| format!("| {}", visible::short_line(line, WIDTH))).collect();
    if lines.len() > MOST_PRINTED_LINES {
        let left_out = MOST_PRINTED_LINES / 2..lines.len() - MOST_PRINTED_LINES / 2;
        lines.splice(left_out, ["… more lines, left out".to_owned()]);
    }
    lines.join("\n")
}
