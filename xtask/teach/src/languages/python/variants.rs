//! Has Python's own parser find the small changes that would each make a source wrong.

use std::io::Write;
use std::process::Stdio;

use anyhow::{Context, Result};
use casebook_course::languages::python::{Interpreter, answer_in};

use crate::languages::Edit;

/// The script gives each edit's kind as its position here.
const KINDS: [&str; 8] = [
    "return a constant",
    "negate a condition",
    "change an operator",
    "change a literal",
    "drop a call",
    "swap a method",
    "delete a statement",
    "change a jump",
];

pub(super) fn edits(interpreter: &Interpreter, path: &str, text: &str) -> Result<Vec<Edit>> {
    let run = || {
        let mut command = interpreter.script(include_str!("variants.py"));
        let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        // The script reads all of its input before it writes anything.
        child.stdin.take().map_or(Ok(()), |mut input| input.write_all(text.as_bytes()))?;
        child.wait_with_output()
    };
    let found: Vec<(usize, String, usize, usize, String)> =
        answer_in(run()).with_context(|| format!("cannot make variants of {path}"))?;
    let edit = |(kind, function, start, end, replacement)| {
        let kind: usize = kind;
        Edit { kind: KINDS[kind], function, span: start..end, replacement }
    };
    Ok(found.into_iter().map(edit).collect())
}
