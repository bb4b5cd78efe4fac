//! Checks a refund decision before anything acts on it. The contract is in `README.md`.

pub mod candidate;
pub mod cleaned_first;
pub mod repaired;
pub mod too_strict;
pub mod types_only;

/// The decisions that an output may give.
pub const DECISIONS: &[&str] = &["eligible", "not_eligible", "unknown"];

// The problems that an output can have, in the order in which they are reported.
pub const NOT_JSON: &str = "not valid JSON";
pub const NOT_OBJECT: &str = "not a JSON object";
pub const BAD_DECISION: &str = "decision not in the allowed set";
pub const BAD_DAYS: &str = "days_elapsed missing or not an integer";
pub const NO_POLICY_LINE: &str = "no policy line quoted";

/// What to hand to whoever produces the output, whether a person or a program.
pub fn description() -> String {
    format!(
        "Reply with one JSON object and nothing else. Its keys:\n\
         - decision: one of {DECISIONS:?}\n\
         - days_elapsed: the days since the purchase, as an integer\n\
         - policy_line: the line of the policy that decides the case, quoted as a string\n"
    )
}
