//! Looks for inputs on which code that meets every case differs from the repair.
//!
//! ```text
//! tables ─▶ inputs ─▶ the repair ─▶ cases ─▶ suspects ─▶ differences ─▶ shrunk, confirmed ─▶ findings
//! ```
//!
//! A generated input is one more case: the repair's outcome becomes its expectation, and the usual judge decides.
//! Inputs are made on one thread and findings are chosen in a fixed order, so a seed gives the same findings on any
//! number of processors.

mod authors_code;
mod case_text;
mod class;
pub mod contract;
mod corpus;
mod faults;
mod hunt;
pub mod inputs;
mod reference;
mod report;
mod search;
mod shown;
pub mod shrink;
mod suspect;
mod table;

pub use self::hunt::{HuntOptions, hunt};
pub use self::report::Report;
