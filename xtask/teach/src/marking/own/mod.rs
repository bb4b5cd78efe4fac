//! Marks a student's own cases, whoever handed them in.

mod mark;
mod trial;
mod words;

use std::collections::BTreeSet;

use anyhow::{Result, anyhow, ensure};
use casebook_engine::exercise::Exercise;
use casebook_engine::hash;
use casebook_engine::report::{self, errors};
use casebook_engine::runner::Runner;
use casebook_engine::table::{HandedIn, Targets};

pub use self::mark::OwnMark;
pub use self::trial::{Invalid, TriedCase};

impl OwnMark {
    /// `runner` has all the implementations of `exercise`. An error is the grader's failure.
    pub fn of(exercise: &Exercise, runner: &Runner, table: &[u8]) -> Result<Self> {
        let mark = match HandedIn::read(&exercise.home, &exercise.tables, table) {
            Ok(handed) => Self::of_cases(exercise, runner, handed)?,
            Err(error) => Self {
                note: error.problem.clone(),
                ..Self::nothing(exercise, &format!("they could not be read\n{}", errors::one(&error)))
            },
        };
        Ok(Self { sha256: Some(hash::sha256(table)), ..mark })
    }

    /// Refuses unless the model answer earns full marks when it is taken as a student's.
    pub(crate) fn prove_model(exercise: &Exercise, runner: &Runner) -> Result<()> {
        let Some(table) = exercise.own_table().map(|(position, _)| &exercise.tables[position]) else { return Ok(()) };
        let model = HandedIn::model(&exercise.home, table).map_err(|error| anyhow!("{}", errors::one(&error)))?;
        let Self { share, feedback, missed, .. } = Self::of_cases(exercise, runner, model)?;
        ensure!(
            share == Some(1.0),
            "the model answer in {} would not get full marks from a student, whose cases have only the table's own limits and rules\n{feedback}  not caught: {}",
            table.source.path,
            missed.join(", ")
        );
        Ok(())
    }

    pub(crate) fn nothing(exercise: &Exercise, reason: &str) -> Self {
        let missed =
            Targets::of(&exercise.tables, &exercise.declarations).wrong.into_iter().map(str::to_owned).collect();
        let note = reason.lines().next().unwrap_or_default().to_owned();
        let mark = Self { share: Some(0.0), missed, note, feedback: words::without_cases(reason), ..Self::default() };
        Self { lessons: words::lessons(exercise, &mark), ..mark }
    }

    pub(crate) fn unclear(reason: &str) -> Self {
        let feedback = words::without_cases(&format!("they have no mark yet, and staff will look at them: {reason}"));
        Self { note: reason.to_owned(), is_unclear: true, feedback, ..Self::default() }
    }

    /// The cause may tell of a target, so the student is not given it.
    pub(crate) fn grader_failed(error: &anyhow::Error) -> Self {
        let feedback = words::without_cases("the grader could not finish them, and staff will look at them");
        Self { note: report::plain(&format!("{error:#}")), feedback, ..Self::default() }
    }

    fn of_cases(exercise: &Exercise, runner: &Runner, handed: HandedIn) -> Result<Self> {
        let targets = Targets::of(&exercise.tables, &exercise.declarations);
        let left_out = handed.table.own.as_ref().map(|own| own.left_out.clone()).unwrap_or_default();
        let cases = trial::all(exercise, runner, &targets, handed)?;
        if cases.is_empty() {
            return Ok(Self::nothing(exercise, "the table has none"));
        }
        let counted = caught(&cases);
        let (caught, missed) = targets.wrong.iter().map(|it| (*it).to_owned()).partition(|it| counted.contains(it));
        let mut mark = Self { caught, missed, cases, ..Self::default() };
        let earned = mark.caught.len().saturating_sub(mark.invalid().count());
        mark.share = Some(earned as f64 / targets.wrong.len() as f64);
        mark.feedback = words::feedback(&mark, &left_out);
        mark.lessons = words::lessons(exercise, &mark);
        Ok(mark)
    }
}

/// Trying several answers to one input is no evidence, so such an input catches no more than its wrong answers cost.
pub fn caught(cases: &[TriedCase]) -> BTreeSet<String> {
    let call = |case: &TriedCase| case.input.as_ref().map(|input| input.0.without_nulls());
    let with_input_of = |case: &TriedCase| {
        let input = call(case);
        cases.iter().filter(move |other| call(other) == input)
    };
    let wrong_answers = |case: &TriedCase| with_input_of(case).filter(|other| other.invalid.is_some()).count();
    let (sure, hedged): (Vec<_>, Vec<_>) = cases.iter().partition(|case| wrong_answers(case) == 0);
    let mut caught: BTreeSet<_> = sure.iter().flat_map(|case| case.catches.clone()).collect();
    for (position, case) in hedged.iter().enumerate() {
        if hedged[..position].iter().all(|earlier| call(earlier) != call(case)) {
            let new: BTreeSet<_> =
                with_input_of(case).flat_map(|it| &it.catches).filter(|it| !caught.contains(*it)).cloned().collect();
            caught.extend(new.into_iter().take(wrong_answers(case)));
        }
    }
    caught
}
