//! Looks for inputs on which code that meets every case differs from the repair.
//!
//! ```text
//! tables ─▶ inputs ─▶ the repair ─▶ cases ─▶ suspects ─▶ differences ─▶ shrunk, confirmed ─▶ findings
//! ```

pub mod contract;
pub mod hunt;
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

pub use self::authors_code::{AuthorsCode, run_the_repair};
pub use self::class::Roll;
pub use self::corpus::Corpus;
pub use self::faults::faults_of_the_repair;
pub use self::reference::Reference;
pub use self::report::Report;
pub use self::search::Search;
pub use self::suspect::Suspect;
pub use self::table::NewTables;
