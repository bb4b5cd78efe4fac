//! Lists the languages. A new one is a folder here that implements [`Language`], and an entry in each list below.
//!
//! All but [`in_course`] can be used while no language can read the course, as `reset` and `update` need.

pub mod python;
pub mod rust;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use casebook_engine::conventions::Conventions;
use casebook_engine::home::{CourseFile, HandedOut};

use crate::language::Language;

pub static CONVENTIONS: &[&Conventions] = &[&casebook_rust::CONVENTIONS, &python::CONVENTIONS];

/// A build makes a folder with one of these names, which holds nobody's work.
pub const BUILD_FOLDERS: &[&str] = &[rust::BUILD_FOLDER];

/// A language's tools rewrite these files by themselves, so a difference in one is nobody's edit.
pub const LOCK_FILES: &[&str] = &[rust::LOCK_FILE];

/// Each manifest in a handout's root comes with the place of its copy, from which `reset` restores it.
pub(crate) const ROOT_MANIFESTS: &[(&str, &str)] = &[(rust::MANIFEST, rust::ORIGINAL_MANIFEST)];

/// This command starts Casebook where there is no course.
pub const INSTALLED_COMMAND: &str = "casebook";

/// Messages call an exercise that is in no course by this word.
pub(crate) const LONE_EXERCISE: &str = "crate";

/// Has each language read the course in `root`.
pub fn in_course(root: &Path) -> Result<Vec<Arc<dyn Language>>> {
    let mut languages: Vec<Arc<dyn Language>> = Vec::new();
    // Without a root manifest, cargo would take a workspace from some folder above.
    if root.join(rust::MANIFEST).exists() || root.join(rust::ORIGINAL_MANIFEST).exists() || root.join("xtask").exists()
    {
        languages.push(Arc::new(rust::Workspace::read(root)?));
    }
    let is_passed_over = !languages.is_empty() && !root.join(rust::BRIDGE).exists();
    let folders = python::Folders::read(root, is_passed_over.then_some(rust::NO_BRIDGE));
    if languages.is_empty() || !folders.exercises().is_empty() {
        languages.push(Arc::new(folders));
    }
    Ok(languages)
}

/// Gives the conventions of an exercise in a handout.
pub fn conventions_of(exercise: &HandedOut) -> &'static Conventions {
    let named = CONVENTIONS.iter().find(|it| Some(it.name) == exercise.language.as_deref());
    let conventions = named.unwrap_or(&CONVENTIONS[0]);
    conventions.adopted.filter(|_| exercise.adopted).unwrap_or(conventions)
}

/// Gives the folder that builds most likely go to, without asking any tool.
pub fn usual_build_folder(root: &Path) -> PathBuf {
    rust::usual_build_folder(root)
}

/// Fails if a manifest names a dependency that cannot be had.
pub(crate) fn check_dependencies(root: &Path) -> Result<()> {
    if root.join(rust::MANIFEST).exists() { rust::resolve(root) } else { Ok(()) }
}

/// Sorts a handout's files so that the course stays readable wherever writing them is cut short.
pub fn writing_order(path: &str) -> impl Ord + use<> {
    rust::writing_order(path)
}

/// Says what to type when [`in_course`] fails.
pub fn recovery_advice(root: &Path, file: &CourseFile, is_update_unfinished: bool) -> String {
    rust::recovery_advice(root, file, is_update_unfinished)
}
