//! The list of languages. A new one is a folder here that implements [`Language`], and an entry in each list below.

pub mod rust;

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use casebook_engine::conventions::Conventions;

use crate::language::Language;

/// This serves the verbs that have to work while no language can read the course, such as `reset` and `update`.
pub static CONVENTIONS: &[&Conventions] = &[&casebook_rust::CONVENTIONS];

/// Has each language read the course in `root`.
pub fn in_course(root: &Path) -> Result<Vec<Arc<dyn Language>>> {
    Ok(vec![Arc::new(rust::Workspace::read(root)?)])
}

/// Says whether `path` belongs to an implementation of the exercise in `folder`, whatever its language.
pub fn belongs_to(path: &str, folder: &str, implementation: &str) -> bool {
    CONVENTIONS.iter().any(|conventions| conventions.belongs_to(path, folder, implementation))
}
