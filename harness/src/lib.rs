//! A test harness for exercises in repairing code. It runs JSON case tables against each
//! implementation in a separate process, holds flawed code to its declared failures, and diffs
//! full outputs.
//!
//! An exercise needs only [`harness!`], in a test target with `harness = false`, and tables in
//! `cases/NAME.json`:
//!
//! ```json
//! {
//!   "function": "status_label",
//!   "cases": [
//!     {
//!       "id": "padded-ok",
//!       "input": " OK ",
//!       "expected": "passed",
//!       "fails": { "candidate": { "returns": "unknown" } }
//!     }
//!   ]
//! }
//! ```
//!
//! This crate is the macro, the worker that it builds, and the front end for `cargo test`. It must not know of verbs or
//! marks. Tables, the runner and the judge are in `casebook-engine`.

mod macros;
mod test_binary;
/// Only what `harness!` expands to uses this.
#[doc(hidden)]
pub mod worker;

/// What a whole program is given, and what it gives. A check or an `assume` of a `program` takes these.
pub mod program {
    pub use casebook_engine::bytes::bytes;
    pub use casebook_engine::program::{Input, Output};
}

#[doc(hidden)]
pub use self::test_binary::main as run_tests;
