//! Who is in a download, and what each of them handed in.

mod class;
mod doubts;
mod edits;
mod level;
mod names;
mod own_table;
mod place;
mod submission;
mod work;
mod written;

pub use class::{Class, Shared, Student};
pub use edits::is_build_script;
pub use own_table::OwnTable;
pub use place::Wanted;
pub use work::{Found, Handed, handed_in};
pub use written::Written;
