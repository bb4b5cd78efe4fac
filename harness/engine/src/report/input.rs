//! Shows what a case gives to the code that it calls.

use super::phrases::{WIDTH, field};
use super::{diff, json, program, visible};
use crate::program::Input;
use crate::rule::Rule;
use crate::table::{Case, Kind};
use crate::value::Value;

/// The most texts of several lines that are shown a second time.
const MOST_TEXTS: usize = 4;

/// Shows what a case gives to the function, the program or the file of tests that it calls.
pub fn call(callee: &str, case: &Case) -> String {
    match (case.kind, Input::read(&case.input)) {
        (Kind::Test, _) => field("test", &visible::line(&format!("{}, in {callee}", case.id))),
        (Kind::Rule, _) => field("rule", &visible::line(&Rule::read(&case.input).unwrap_or_default().words())),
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
