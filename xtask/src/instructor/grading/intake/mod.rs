//! Who is in a download, and what each of them handed in.

mod class;
mod names;
mod place;
mod work;

pub use class::{Class, Student};
pub use names::{Identity, Platform};
pub use place::Wanted;
pub use work::{Found, Handed};
