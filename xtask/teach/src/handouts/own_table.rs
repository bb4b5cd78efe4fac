//! The table that students fill, as they get it.

use anyhow::{Context, Result};
use casebook_engine::exercise::{Exercise, Scope};
use casebook_engine::table::Table;
use casebook_engine::value::{self, Node, Number, Value};

use casebook_course::table_text::Draft;

const DESCRIPTION: &str = "Your own cases. The verb `add-case` writes one for you. Or copy the example between the \
                           brackets of `cases`, and give it your own id, input and answer. Put a comma between two \
                           cases. Only the first `max_cases` count.";
/// These keys tell of the targets, or of the model answer.
const WITHHELD: [&str; 3] = ["cases", "fails", "mistakes"];

/// Writes the table without cases. Its keys are the author's, and nothing in it depends on the model answer.
pub(crate) fn empty(exercise: &Exercise, table: &Table) -> Result<String> {
    let text = &table.source.text;
    let root = parsed(table)?;
    let kept = root.members().iter().filter(|member| !WITHHELD.contains(&member.key.as_str()));
    let mut keys: Vec<_> = kept.map(|member| (member.key.as_str(), Draft::as_written(&member.node, text))).collect();
    if root.get("description").is_none() {
        keys.insert(usize::from(keys[0].0 == "$schema"), ("description", Draft::text(DESCRIPTION)));
    }
    if let Some(own) = table.own.as_ref().filter(|_| root.get("max_cases").is_none()) {
        let count = Number::Integer { negative: false, magnitude: own.max_cases as u128 };
        keys.push(("max_cases", Draft::of(&Value::Number(count))));
    }
    if root.get("example").is_none() {
        keys.push(("example", example(exercise, table)?));
    }
    keys.push(("cases", Draft::Array(Vec::new())));
    Ok(Draft::object(keys).on_lines("", "  ") + "\n")
}

/// Picks a short public case of the same function, and one with an answer if there is any.
fn example(exercise: &Exercise, own: &Table) -> Result<Draft> {
    let public = exercise.cases(Scope::Public).into_iter().filter(|at| exercise.table(*at).function == own.function);
    let is_plain = |at| exercise.case(at).expectation.as_ref().is_some_and(|it| it.returned().is_some());
    let mut keys = vec![("id", Draft::text("what-it-shows"))];
    // The first cases of an exercise are its most ordinary.
    let Some(at) = public.take(4).min_by_key(|at| (!is_plain(*at), exercise.case(*at).input_span.len())) else {
        keys.extend([("input", Draft::text("the parameters")), ("expected", Draft::text("the answer"))]);
        return Ok(Draft::object(keys));
    };
    let table = exercise.table(at);
    let root = parsed(exercise.table(at))?;
    let case =
        root.get("cases").and_then(|cases| cases.items().get(at.case)).context("a table changed during the run")?;
    let shown = case.members().iter().filter(|it| ["input", "expected", "error", "panics"].contains(&it.key.as_str()));
    keys.extend(shown.map(|member| (member.key.as_str(), Draft::as_written(&member.node, &table.source.text))));
    Ok(Draft::object(keys))
}

fn parsed(table: &Table) -> Result<Node> {
    value::parse(&table.source.text).ok().with_context(|| format!("cannot read {}", table.source.path))
}
