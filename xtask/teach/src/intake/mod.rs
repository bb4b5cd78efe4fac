//! Who is in a download, and what each of them handed in.

mod class;
mod download_folder;
mod edits;
mod misplaced;
mod names;
mod own_table;
mod place;
mod student;
mod submission;
mod work;
mod written;

pub use self::class::Class;
pub use self::edits::is_build_script;
pub use self::own_table::OwnTable;
pub use self::place::Wanted;
pub use self::student::{Shared, Student};
pub use self::work::{Found, Handed, handed_in};
pub use self::written::Written;
