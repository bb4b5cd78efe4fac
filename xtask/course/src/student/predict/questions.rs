//! Makes the questions, and gets their answers from the keyboard or a file.

use std::io::{IsTerminal, Write};
use std::path::Path;

use anstream::{print, println};
use anyhow::{Context, Result, ensure};
use casebook_engine::declarations::CANDIDATE;
use casebook_engine::exercise::{CaseRef, Exercise, Scope};
use casebook_engine::report::{self, STRONG, failure, visible};
use casebook_engine::table::{Case, Kind, Pin};
use casebook_engine::{text, words};

use super::answer::{self, Answer};
use crate::plumbing::files;

const MAX_ANSWERS_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum About {
    Candidate,
    Contract,
}

impl About {
    pub(crate) fn name(self) -> &'static str {
        if self == Self::Candidate { CANDIDATE } else { "contract" }
    }

    pub(crate) fn prompt(self) -> &'static str {
        if self == Self::Candidate { "the candidate gives" } else { "the contract requires" }
    }
}

/// A question is about one case that tells the candidate from a repair.
pub(crate) struct Question {
    pub at: CaseRef,
    /// The label is the case's id, or `TABLE::ID` where that is not enough.
    pub label: String,
    pub answers: [(About, Option<Answer>); 2],
}

pub(crate) fn all(exercise: &Exercise) -> Vec<Question> {
    let mut cases = exercise.cases(Scope::Public);
    // Only a function's cases are asked about: nobody can predict a test's message or the compiler's.
    let is_asked = |case: &Case| {
        case.kind == Kind::Function && case.pin(CANDIDATE).is_some_and(|it| !matches!(it, Pin::CompileError(_)))
    };
    cases.retain(|at| is_asked(exercise.case(*at)));
    let question = |&at: &CaseRef| {
        let id = &exercise.case(at).id;
        let is_shared = cases.iter().any(|other| *other != at && exercise.case(*other).id == *id);
        let label = if is_shared { exercise.case_name(at) } else { id.clone() };
        Question { at, label, answers: [(About::Candidate, None), (About::Contract, None)] }
    };
    cases.iter().map(question).collect()
}

fn describe_call(exercise: &Exercise, at: CaseRef) -> String {
    let callee = &exercise.table(at).function;
    let case = exercise.case(at);
    // Nothing is cut short, since the answer may turn on any part.
    failure::field(case.kind.key(), callee) + &failure::whole_input(&case.input)
}

pub(crate) fn ask(exercise: &Exercise, questions: &mut [Question]) -> Result<()> {
    println!("{}", answer::FORMS);
    let count = questions.len();
    let mut lines = std::io::stdin().lines();
    for (position, Question { at, label, answers }) in questions.iter_mut().enumerate() {
        print!(
            "\n{STRONG}{}{STRONG:#} ({} of {count})\n{}",
            visible::line(label),
            position + 1,
            describe_call(exercise, *at)
        );
        for (about, answer) in answers {
            *answer = loop {
                print!("{}: ", about.prompt());
                std::io::stdout().flush()?;
                let Some(line) = lines.next().transpose()? else {
                    println!();
                    return Ok(());
                };
                match (Answer::read(&line), std::io::stdin().is_terminal()) {
                    (Ok(answer), true) => break answer,
                    (Err(error), true) => println!("{error}"),
                    (Ok(answer), false) => {
                        // A pipe does not echo the line, as a terminal does.
                        println!("{}", visible::line(&line));
                        break answer;
                    }
                    (Err(error), false) => return Err(error),
                }
            };
        }
    }
    Ok(())
}

/// Gives the text of a file of answers to fill in.
pub(crate) fn blank_file(exercise: &Exercise, questions: &[Question]) -> String {
    let commented = |text: &str| -> String { report::plain(text).lines().map(|line| format!("# {line}\n")).collect() };
    let command = exercise.home.command("predict");
    let mut out = commented(&format!(
        "After `candidate:`, say what the flawed code gives. After `contract:`, say what it should give.\n\
         Then run `{command} --answers FILE`.\n{}",
        answer::FORMS
    ));
    for Question { at, label, answers } in questions {
        out += &format!("\n{}", commented(&describe_call(exercise, *at)));
        for (about, _) in answers {
            out += &format!("{label} {}: \n", about.name());
        }
    }
    out
}

pub(crate) fn read_file(path: &Path, questions: &mut [Question]) -> Result<()> {
    let shown = files::shown(path);
    let text = text::read(path, MAX_ANSWERS_BYTES).with_context(|| format!("cannot read {shown}"))?;
    let text = text::with_lf(&text).replace('\r', "\n");
    let mut blanks: Vec<_> = questions
        .iter_mut()
        .flat_map(|Question { label, answers, .. }| {
            answers.iter_mut().map(move |(about, answer)| (format!("{label} {}", about.name()), answer))
        })
        .collect();
    let labels: Vec<_> = blanks.iter().map(|(label, _)| label.clone()).collect();
    let lines = text.lines().map(str::trim).enumerate().filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    for (index, line) in lines {
        let place = format!("{shown}:{}", index + 1);
        let mut splits = line.match_indices(':').map(|(colon, _)| (&line[..colon], &line[colon + 1..]));
        let is_label = |label: &str, head: &str| head.split_whitespace().eq(label.split_whitespace());
        let found = splits.find_map(|(head, typed)| Some((labels.iter().position(|it| is_label(it, head))?, typed)));
        let (position, typed) = found.with_context(|| {
            let labels: Vec<_> = labels.iter().map(String::as_str).collect();
            let remedy = words::suggest(line.split(": ").next().unwrap_or(line), &labels);
            format!("{place}: a line is `CASE candidate: ANSWER` or `CASE contract: ANSWER`; {remedy}")
        })?;
        let (label, answer) = &mut blanks[position];
        ensure!(answer.is_none(), "{place}: `{label}` is answered twice");
        **answer = Answer::read(typed).context(place)?;
    }
    Ok(())
}
