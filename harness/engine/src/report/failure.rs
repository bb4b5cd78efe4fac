//! Says why one test failed.

pub use super::comparison::against_case;
use super::comparison::against_pin;
pub use super::input::{call, input, whole_input};
use super::phrases::WIDTH;
pub use super::phrases::{field, printed, what_happened, what_is_expected, what_is_pinned};
use super::{STRONG, argument, errors, visible};
use crate::declarations::{CANDIDATE, Declarations, REPAIRED};
use crate::exercise::{Exercise, Scope, Slot};
use crate::home::Home;
use crate::judge::{Checked, Conformance};
use crate::outcome::Outcome;
use crate::runner::Observation;
use crate::table::{self, Case, Kind, Pin, TableError};

const MOST_PROBLEMS: usize = 20;

const CHANGED_LINE_ENDS: &str =
    r#"a `$file` of this case has \r\n line ends, which were taken as \n; "exact": true keeps them"#;

/// Gives the whole message for an outcome that is not as declared.
pub fn message(exercise: &Exercise, slot: Slot, observation: &Observation) -> String {
    let one_test = exercise.home.conventions.words.one_test;
    let command = format!("{} {one_test} {}", exercise.home.test_command(), argument(&exercise.test_name(slot)));
    let hint = if exercise.implementation(slot) == REPAIRED { hint(exercise.case(slot.at)) } else { String::new() };
    format!("{}{hint}{}", account(exercise, slot, observation), field("rerun", &command).trim_end())
}

/// Gives the case's hint as a field, if it has one.
pub fn hint(case: &Case) -> String {
    case.hint.as_ref().map(|hint| field("hint", &visible::lines(hint))).unwrap_or_default()
}

/// Finds the hint that the tables give for an exercise that cannot be run, because its starter does not compile yet.
pub fn hint_for_compiling(home: &Home) -> Option<String> {
    let exercise =
        Exercise { home: home.clone(), declarations: Declarations::default(), tables: table::load(home, None).0 };
    let mut cases = exercise.cases(Scope::Public).into_iter().map(|at| exercise.case(at));
    let hint =
        cases.find_map(|it| it.hint.as_ref().filter(|_| matches!(it.pin(CANDIDATE), Some(Pin::CompileError(_)))));
    hint.map(|hint| visible::lines(hint))
}

/// Says what happened, without advice on what to do next.
pub fn account(exercise: &Exercise, slot: Slot, observation: &Observation) -> String {
    let table = exercise.table(slot.at);
    let case = exercise.case(slot.at);
    let name = exercise.implementation(slot);
    let outcome = &observation.call.outcome;
    let conventions = exercise.home.conventions;
    let misfit =
        |target: String, misfit| errors::one(&TableError::misfit(table, case, &target, misfit, conventions)) + "\n";
    match (outcome, &observation.checked) {
        (Outcome::Misfit(cause), _) => return misfit(format!("`{}`", table.function), cause),
        (_, Checked::Broken { check, outcome: Outcome::Misfit(cause) }) => {
            return misfit(format!("the check `{check}`"), cause);
        }
        (_, Checked::Outside) => return errors::one(&TableError::outside(table, case, conventions)) + "\n",
        _ => {}
    }
    let mut out = format!("{STRONG}{}{STRONG:#}\n", headline(exercise.home.label(name), name == REPAIRED, observation));
    let (line, _) = table.source.line_at(case.id_span.start);
    out += &field("case", &visible::line(&format!("{}, at {}:{line}", case.id, table.source.path)));
    if let Some(why) = &case.why {
        out += &field("why", &visible::lines(why));
    }
    // The compiler's word is on the code, whatever the input.
    if !matches!(outcome, Outcome::DoesNotCompile(_)) {
        out += &call(&table.function, case);
    }
    out += &match (&observation.checked, case.pin(name)) {
        (Checked::Broken { outcome, .. }, _) => field("check", &what_happened(outcome, None)),
        (_, Some(pin)) => against_pin(pin, outcome, case),
        (_, None) => against_case(case, outcome),
    };
    if let Some(other) = &observation.another_time {
        out += &field("also", &what_happened(other, Some(case.limits)));
        out += &field("note", exercise.home.conventions.words.why_outcomes_vary);
    }
    if let Checked::Problems(problems) = &observation.checked {
        for problem in problems.iter().take(MOST_PROBLEMS) {
            out += &field("problem", &visible::short_line(problem, WIDTH));
        }
        if problems.len() > MOST_PROBLEMS {
            out += &field("", &format!("and {} more", problems.len() - MOST_PROBLEMS));
        }
    }
    let shows_stderr =
        matches!(outcome, Outcome::Returns(it) if case.kind == Kind::Program && it.get("stderr").is_some());
    let (prints, notes) = observation.call.prints_and_notes();
    if !prints.is_empty() && !shows_stderr {
        out += &field(if case.kind == Kind::Rule { "where" } else { "printed" }, &printed(&prints));
    }
    if !notes.is_empty() {
        out += &field("note", &notes.iter().map(|note| visible::line(note)).collect::<Vec<_>>().join("\n"));
    }
    if case.is_gate && name == REPAIRED && matches!(outcome, Outcome::Error(_)) {
        out += &field("note", "this rule is a gate: while it is broken, the whole exercise earns 0");
    }
    if case.has_changed_line_ends && case.kind == Kind::Program {
        out += &field("note", CHANGED_LINE_ENDS);
    }
    out
}

fn headline(name: &str, is_the_repair: bool, observation: &Observation) -> String {
    match (observation.verdict.conformance, &observation.checked) {
        (_, Checked::Broken { check, .. }) => {
            format!("the check `{check}` gave no answer; that is its author's fault, not {name}'s")
        }
        (_, Checked::Outside) => "the input is outside the contract; that is the table's fault".to_owned(),
        (Conformance::Undecided, _) => "the input does not fit the function; that is the table's fault".to_owned(),
        _ if observation.another_time.is_some() => format!("{name} gave two different outcomes for this one input"),
        (Conformance::Passes, _) => format!("{name} meets this case"),
        (Conformance::FailsAsDeclared, _) => format!("{name} fails this case as declared"),
        (Conformance::Fails, _) if is_the_repair => format!("{name} does not meet this case"),
        (Conformance::Fails, _) => format!("{name} does not meet this case, and no pin declares that"),
        (Conformance::PassesDespitePin, _) => format!("{name} is declared to fail this case, but passes it"),
        (Conformance::FailsOtherwise, _) => format!("{name} fails this case, but not in the way declared"),
    }
}
