//! Reading and editing the sources and manifests of Rust.

pub mod manifests;
pub mod student_sources;
pub mod syntax;
