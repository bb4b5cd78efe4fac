//! Looks for inputs on which code that meets every case differs from the repair.
//!
//! ```text
//! tables ─▶ inputs ─▶ the repair ─▶ cases ─▶ suspects ─▶ differences ─▶ shrunk, confirmed ─▶ findings
//! ```

pub mod contract;
pub mod inputs;
pub mod shrink;

mod authors_code;
mod reference;

mod corpus;
mod suspect;

mod faults;
mod search;

mod class;
mod table;

mod shown;

mod report;

pub(super) use self::authors_code::{AuthorsCode, run_the_repair};
pub(super) use self::class::Roll;
pub(super) use self::corpus::Corpus;
pub(super) use self::faults::faults_of_the_repair;
pub(super) use self::reference::Reference;
pub(super) use self::report::Report;
pub(super) use self::search::Search;
pub(super) use self::suspect::Suspect;
pub(super) use self::table::NewTables;
