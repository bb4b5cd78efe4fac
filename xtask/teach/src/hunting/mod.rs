//! Looks for inputs on which code that meets every case differs from the repair.
//!
//! ```text
//! tables ─▶ inputs ─▶ the repair ─▶ cases ─▶ suspects ─▶ differences ─▶ shrunk, confirmed ─▶ findings, questions
//! ```
//!
//! The tables' inputs show [patterns]. A difference on an input that keeps them is a finding. Any other is only a
//! question for the author, until they answer that the contract covers such inputs.
//!
//! A generated input is one more case: the repair's outcome becomes its expectation, and the usual judge decides.
//! Inputs are made on one thread and findings are chosen in a fixed order, so a seed gives the same findings on any
//! number of processors.

mod answers;
mod authors_code;
mod case_text;
mod class;
mod confirm;
pub mod contract;
mod corpus;
mod faults;
mod hunt;
pub mod inputs;
mod making;
pub mod patterns;
mod questions;
mod reference;
mod report;
mod search;
mod shown;
pub mod shrink;
pub(crate) mod spray;
mod suspect;
mod table;

pub use self::answers::{Answer, parse_answer};
pub use self::hunt::{HuntOptions, hunt};
pub use self::report::Report;
