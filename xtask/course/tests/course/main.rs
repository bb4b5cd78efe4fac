//! Tests merging and resetting handouts on disk. Nothing here builds an exercise.

mod answers;
mod editions;
mod killed;
mod own_cases;
mod reset;
mod update;

#[track_caller]
fn has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

#[track_caller]
fn refusal<T>(result: Result<T, impl std::fmt::Display>) -> String {
    format!("{:#}", result.err().expect("a refusal"))
}
