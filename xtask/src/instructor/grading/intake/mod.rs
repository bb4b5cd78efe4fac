//! Who is in a download, and what each of them handed in.

mod class;
mod names;
mod work;

pub use class::{Class, Student};
pub use names::{Identity, Platform};
pub use work::{Found, Handed, Wanted};
