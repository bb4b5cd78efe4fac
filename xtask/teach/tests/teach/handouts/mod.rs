//! What goes into a handout, and how one that cargo cannot read is still read.

mod choosing;
#[allow(dead_code, reason = "the course crate's tests use the rest")]
#[path = "../../../../course/tests/course/editions.rs"]
mod editions;
mod readable_course;

#[track_caller]
fn has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

#[track_caller]
fn refusal<T>(result: Result<T, impl std::fmt::Display>) -> String {
    format!("{:#}", result.err().expect("a refusal"))
}
