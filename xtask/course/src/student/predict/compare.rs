//! Compares a student's answers with what the candidate gives and what the contract requires.

use anstream::println;
use anyhow::Result;
use casebook_engine::declarations::{CANDIDATE, REPAIRED};
use casebook_engine::exercise::Exercise;
use casebook_engine::outcome::{Call, Outcome};
use casebook_engine::report::{BAD, GOOD, NOTICE, STRONG, failure, visible};
use casebook_engine::runner::Runner;
use casebook_engine::table::{Case, Pin};

use super::answer::Answer;
use super::questions::{About, Question};
use crate::running::record::Prediction;
use crate::running::run::Run;

/// Shows each answer beside the run, which has one outcome for each question, or else beside the tables.
pub(crate) fn compare(
    exercise: &Exercise,
    questions: &[Question],
    run: Option<(&Run, &Runner)>,
) -> Result<Vec<Prediction>> {
    let mut predictions = Vec::new();
    for (position, Question { at, label, answers }) in questions.iter().enumerate() {
        let case = exercise.case(*at);
        println!("\n{STRONG}{}{STRONG:#}", visible::line(label));
        for (about, answer) in answers.iter().filter_map(|(about, answer)| Some((*about, answer.as_ref()?))) {
            let (source, truth, agrees) = match (about, run, case.pin(CANDIDATE)) {
                (About::Candidate, Some((run, _)), _) => {
                    let outcome = &run.seen[position].1.call.outcome;
                    ("observed", failure::what_happened(outcome, None), Some(answer.describes(outcome, &case.rules)))
                }
                (About::Candidate, None, Some(pin)) => {
                    ("table", failure::what_is_pinned(pin), answer.describes_reference(pin, &case.rules))
                }
                _ => {
                    let required = case.expectation.as_ref().map(failure::what_is_expected);
                    let agrees = meets_contract(case, answer, run.map(|(_, runner)| runner))?;
                    ("table", required.unwrap_or("any value that passes the check".to_owned()), agrees)
                }
            };
            let mark = match agrees {
                Some(true) => format!("{GOOD}agrees{GOOD:#}"),
                Some(false) => format!("{BAD}differs{BAD:#}"),
                None => format!("{NOTICE}cannot be compared{NOTICE:#}"),
            };
            let lines = failure::field("you", &visible::line(&answer.typed)) + &failure::field(source, &truth);
            println!("  what {}: {mark}\n    {}", about.prompt(), lines.trim_end().replace('\n', "\n    "));
            let table = exercise.table(*at).name.clone();
            let id = case.id.clone();
            predictions.push(Prediction {
                table,
                id,
                about: about.name().to_owned(),
                answer: answer.typed.clone(),
                agrees,
            });
        }
        if let Some(why) = &case.why {
            println!("  why: {}", visible::line(why));
        }
    }
    Ok(predictions)
}

fn meets_contract(case: &Case, answer: &Answer, runner: Option<&Runner>) -> Result<Option<bool>> {
    if let Some(expectation) = &case.expectation {
        return Ok(answer.describes_reference(&Pin::Finishes(expectation.clone()), &case.rules));
    }
    let (Some(runner), Some(values)) = (runner, answer.whole_values()) else { return Ok(None) };
    for value in values {
        let call = Call::from(Outcome::Returns(value.clone()));
        if runner.assess(REPAIRED, case, vec![call])?.verdict.passed() {
            return Ok(Some(true));
        }
    }
    Ok(Some(false))
}
