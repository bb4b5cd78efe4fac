//! Serves the page on which staff mark by hand. It reads only a folder of results, and runs no student's code.
//!
//! [`Desk`] is one marker's view of the results, and [`Server`] puts it on the loopback address. The page itself is in
//! `page/`. What markers save, and how it adds up, is in `gradebooks::by_staff`.

mod actions;
mod colours;
mod desk;
mod groups;
mod markdown;
mod server;
mod views;

pub use self::desk::Desk;
pub use self::server::Server;
pub use crate::gradebooks::regather::update;
