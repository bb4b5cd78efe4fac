//! The `--format` flag that several verbs share.

/// This says whether a verb writes for a reader or for a program.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
}
