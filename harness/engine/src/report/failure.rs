//! Says why one test failed.

use super::phrases::WIDTH;
pub use super::phrases::{field, printed, what_happened, what_is_expected, what_is_pinned};
use super::{STRONG, argument, diff, errors, json, program, visible};
use crate::declarations::{CANDIDATE, Declarations, REPAIRED};
use crate::exercise::{Exercise, Scope, Slot};
use crate::home::Home;
use crate::judge::{Checked, Standing};
use crate::outcome::Outcome;
use crate::program::Input;
use crate::runner::Observation;
use crate::table::{self, Case, Expectation, Kind, Pin, TableError, TextPattern};
use crate::value::{Rules, Value};

const MOST_PROBLEMS: usize = 20;
const MOST_TEXTS: usize = 4;

/// Gives the whole message for an outcome that is not as declared.
pub fn message(exercise: &Exercise, slot: Slot, observation: &Observation) -> String {
    let command = format!("{} -- --exact {}", exercise.home.test_command(), argument(&exercise.test_name(slot)));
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
    let mut out = format!("{STRONG}{}{STRONG:#}\n", headline(name, observation));
    let (line, _) = table.source.line_at(case.id_span.start);
    out += &field("case", &visible::line(&format!("{}, at {}:{line}", case.id, table.source.path)));
    out += &case.why.as_ref().map(|why| field("why", &visible::lines(why))).unwrap_or_default();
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
    if !observation.call.prints.is_empty() && !shows_stderr {
        out += &field("printed", &printed(&observation.call.prints));
    }
    out
}

pub fn headline(name: &str, observation: &Observation) -> String {
    match (observation.verdict.standing, &observation.checked) {
        (_, Checked::Broken { check, .. }) => {
            format!("the check `{check}` gave no answer; that is its author's fault, not {name}'s")
        }
        (_, Checked::Outside) => "the input is outside the contract; that is the table's fault".to_owned(),
        (Standing::Undecided, _) => "the input does not fit the function; that is the table's fault".to_owned(),
        _ if observation.another_time.is_some() => format!("{name} gave two different outcomes for this one input"),
        (Standing::Passes, _) => format!("{name} meets this case"),
        (Standing::FailsAsDeclared, _) => format!("{name} fails this case as declared"),
        (Standing::Fails, _) if name == REPAIRED => format!("{name} does not meet this case"),
        (Standing::Fails, _) => format!("{name} does not meet this case, and no pin declares that"),
        (Standing::PassesDespitePin, _) => format!("{name} is declared to fail this case, but passes it"),
        (Standing::FailsOtherwise, _) => format!("{name} fails this case, but not in the way declared"),
    }
}

/// Shows what a case gives to the function, the program or the file of tests that it calls.
pub fn call(callee: &str, case: &Case) -> String {
    match (case.kind, Input::read(&case.input)) {
        (Kind::Test, _) => field("test", &visible::line(&format!("{}, in {callee}", case.id))),
        (Kind::Program, Ok(input)) => program::given(callee, &input) + &field("input", &json::show(&case.input)),
        _ => input(&case.input),
    }
}

/// Shows an input as JSON, which can be pasted into a table.
pub fn input(input: &Value) -> String {
    let shown = json::show(input);
    let mut out = field("input", &shown);
    let spelled = json::escaped(&shown, |c| !c.is_ascii());
    // A short input with a look-alike in it, such as the Kelvin sign, would otherwise be a riddle.
    if spelled != shown && !shown.contains('\n') && spelled.len() <= 100 {
        out += &field("that is", &spelled);
    }
    out + &as_lines(input, MOST_TEXTS, diff::show)
}

/// Shows an input as [`input`] does, with nothing cut short.
pub fn whole_input(input: &Value) -> String {
    field("input", &json::show_whole(input)) + &as_lines(input, usize::MAX, diff::show_whole)
}

/// Shows the input's texts of several lines once more, as a reader would see them in a file.
fn as_lines(input: &Value, most: usize, show: fn(&Value) -> String) -> String {
    let texts = json::long_texts(input, &[]).into_iter().take(most);
    let shown = texts.map(|(path, text)| match &*path {
        "" => field("that is", &show(text)),
        _ => field("with", &format!("at {}, {}", visible::short_line(&path, WIDTH), show(text))),
    });
    shown.collect()
}

/// Shows the case's expectation beside an outcome.
pub fn against_case(case: &Case, outcome: &Outcome) -> String {
    match &case.expectation {
        _ if case.kind == Kind::Test || matches!(outcome, Outcome::DoesNotCompile(_)) => actual(outcome, case),
        Some(expectation) => beside("expected", expectation, outcome, case) + &wrapped_result(expectation, outcome),
        None => field("expected", "a value that passes the check") + &actual(outcome, case),
    }
}

/// Gives a note for an author who wrote `Ok` or `Err` itself into the expected value.
fn wrapped_result(expectation: &Expectation, outcome: &Outcome) -> String {
    let Expectation::Returns(Value::Object(members)) = expectation else { return String::new() };
    match (&members[..], outcome) {
        ([(key, _)], Outcome::Error(_)) if key == "Err" => {
            field("note", "a table expects an `Err` with the key `error`")
        }
        ([(key, inner)], Outcome::Returns(actual)) if key == "Ok" && inner == actual => {
            field("note", "a table expects an `Ok` by the value inside it")
        }
        _ => String::new(),
    }
}

fn actual(outcome: &Outcome, case: &Case) -> String {
    field("actual", &what_happened(outcome, Some(case.limits)))
}

fn against_pin(pin: &Pin, outcome: &Outcome, case: &Case) -> String {
    match pin {
        Pin::Finishes(expectation) => beside("declared", expectation, outcome, case),
        _ => field("declared", &what_is_pinned(pin)) + &actual(outcome, case),
    }
}

fn beside(label: &str, expectation: &Expectation, outcome: &Outcome, case: &Case) -> String {
    let messages = |expected: &str, actual: &str| {
        diff::values([label, "actual"], &expected.into(), &actual.into(), &Rules::default())
    };
    match (expectation, outcome) {
        (Expectation::Returns(expected), Outcome::Returns(actual))
            if case.kind == Kind::Program && !case.rules.equal(expected, actual) =>
        {
            program::differences(label, expected, &case.rules.align(expected, actual)) + &leeway(&case.rules)
        }
        (Expectation::Returns(expected), Outcome::Returns(actual)) if !case.rules.equal(expected, actual) => {
            field("output", &diff::values([label, "actual"], expected, actual, &case.rules)) + &leeway(&case.rules)
        }
        (Expectation::Error(TextPattern::Exactly(expected)), Outcome::Error(actual)) if expected != actual => {
            field("error", &messages(expected, actual))
        }
        (Expectation::Panics(TextPattern::Exactly(expected)), Outcome::Panics { message, .. })
            if expected != message =>
        {
            field("panic", &messages(expected, message)) + &field("actual", &what_happened(outcome, None))
        }
        _ => field(label, &what_is_expected(expectation)) + &actual(outcome, case),
    }
}

fn leeway(rules: &Rules) -> String {
    let bounds = [(rules.tolerance.absolute, ""), (rules.tolerance.relative, " times the expected one")];
    let bounds: Vec<_> =
        bounds.iter().filter(|(bound, _)| *bound > 0.0).map(|(bound, of)| format!("{bound:?}{of}")).collect();
    let number = if rules.is_for_a_program { "a printed number" } else { "a number" };
    let tolerance =
        (!bounds.is_empty()).then(|| field("note", &format!("{number} may be off by {}", bounds.join(" or by "))));
    let order =
        (!rules.unordered.is_empty()).then(|| field("note", "unordered arrays are shown in the expected order"));
    tolerance.into_iter().chain(order).collect()
}
