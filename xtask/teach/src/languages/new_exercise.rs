//! The choices that `new` offers, in any language.

/// Each template has this one function.
pub const SAMPLE_FUNCTION: &str = "count_words";

#[derive(Clone, Copy, Default, PartialEq)]
pub enum ExerciseKind {
    #[default]
    Function,
    Program,
    Tests,
    /// The starter does not compile.
    Compile,
}

/// What sort of exercise to start, and what its students do besides the repair.
#[derive(Clone, Copy, Default)]
pub struct Template {
    pub kind: ExerciseKind,
    pub own_cases: bool,
    pub proposals: bool,
}
