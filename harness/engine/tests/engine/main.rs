//! The engine's modules, called directly. Nothing here runs cargo or starts a worker.

mod comparison;
mod conversion;
mod diffs;
mod generate;
#[cfg(unix)]
mod inherited;
mod limits;
mod mistakes;
mod own_tables;
mod pairing;
mod printed_numbers;
mod protocol;
mod sample;
mod saved_files;
mod schema;
mod settings;
mod shown_inputs;
mod syntax;
mod verdicts;
