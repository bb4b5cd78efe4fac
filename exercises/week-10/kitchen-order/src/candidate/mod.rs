//! Reads the kitchen's files, works out what the menu needs, and prints what to order.

pub mod amount;
pub mod cli;
pub mod entry;
pub mod error;
pub mod index;
pub mod kitchen;
pub mod order;
pub mod plan;
pub mod recipe;
pub mod report;

use std::process::ExitCode;

use self::kitchen::Kitchen;

pub fn main() -> ExitCode {
    cli::run(|options| report::text(&Kitchen::read(&options.folder)?, options.view))
}
