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

// The hidden modules serve the macro's expansion and the xtask of the same version. They are no stable API.
// Each imports only from those above it.

#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod value;
#[doc(hidden)]
pub mod words;

#[doc(hidden)]
pub mod diagnostics;

#[doc(hidden)]
pub mod outcome;
mod platform;

#[doc(hidden)]
pub mod hash;
#[doc(hidden)]
pub mod paths;

#[doc(hidden)]
pub mod home;
#[doc(hidden)]
pub mod shape;

pub mod program;
mod protocol;
#[doc(hidden)]
pub mod sources;
#[doc(hidden)]
pub mod table;

#[doc(hidden)]
pub mod freshness;

#[doc(hidden)]
pub mod build;
#[doc(hidden)]
pub mod judge;

#[doc(hidden)]
pub mod runner;
#[doc(hidden)]
pub mod worker;

#[doc(hidden)]
pub mod exercise;

#[doc(hidden)]
pub mod diagnosis;

#[doc(hidden)]
pub mod report;

mod libtest;
mod macros;

#[doc(hidden)]
pub use libtest::main as run_tests;
