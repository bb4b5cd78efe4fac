//! Writing a course: new exercises, their pins and transcripts, and the audit of their tables.

pub mod adopt;
pub mod audit;
pub mod bless;
pub mod import;
pub mod init;
pub mod new;
pub mod pin;
pub(crate) mod scaffold;
pub(crate) mod transcripts;
pub(crate) mod variants;
