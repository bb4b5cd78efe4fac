//! Says what to type when cargo cannot read the workspace, and so cannot start `cargo xtask` either.
//!
//! Cargo reads all of a workspace or none of it. So `cargo rescue` builds the xtask in a workspace of its own.

use std::path::Path;

use casebook_engine::hash;
use casebook_engine::home::CourseFile;
use casebook_engine::report::argument;

use super::layout::MANIFEST;

/// This crate is behind `cargo rescue`.
pub const RESCUE_MANIFEST: &str = ".cargo/rescue/Cargo.toml";
const INSTALLED_COMMAND: &str = "cargo casebook";

pub fn recovery_advice(root: &Path, file: &CourseFile, is_update_unfinished: bool) -> String {
    let cargo = if root.join(RESCUE_MANIFEST).exists() { "cargo rescue" } else { INSTALLED_COMMAND };
    let Some(exercises) = &file.handout else {
        return format!(
            "Mend what cargo names. If that is one exercise, `{cargo} grade` can grade another `--week` meanwhile."
        );
    };
    if is_update_unfinished {
        return format!("An update was cut short. In {}, run `{cargo} update` with the new handout.", root.display());
    }
    let is_changed = |path: &str| hash::content_hash_at(&root.join(path)).as_ref() != file.files.get(path);
    let damaged = exercises.iter().filter(|(_, exercise)| {
        let is_gone = |path: &String| !root.join(path).exists();
        is_changed(&format!("{}/{MANIFEST}", exercise.path)) || exercise.sources.iter().any(is_gone)
    });
    let commands: String = damaged.map(|(name, _)| format!("\n    {cargo} reset {}", argument(name))).collect();
    let root = root.display();
    match commands.is_empty() {
        true => format!(
            "Undo your edit to the file that cargo names. Or delete that file and, in {root}, run `{cargo} update` with the handout's folder or zip."
        ),
        false => format!("Undo your edit, or start over with a backup of your work. In {root}, run:{commands}"),
    }
}
