//! What to type when cargo cannot read the workspace, and so cannot start `cargo xtask` either.

use std::path::Path;

use casebook_engine::hash;
use casebook_engine::home::CourseFile;
use casebook_engine::report::argument;

/// This file exists in a handout from before a merge's first change until after its last.
pub const UNFINISHED: &str = ".unfinished-handout.json";

/// The crate behind `cargo rescue`, which starts the xtask without reading the workspace.
pub const RESCUE_MANIFEST: &str = ".cargo/rescue/Cargo.toml";
pub const CUT_SHORT: &str = "an `update` or `handout` was cut short here; run it again to finish it";

pub fn of(root: &Path, file: &CourseFile) -> String {
    let cargo = if root.join(RESCUE_MANIFEST).exists() { "cargo rescue" } else { "cargo casebook" };
    let Some(exercises) = &file.handout else {
        return format!(
            "Mend what cargo names. If that is one exercise, `{cargo} grade` can grade another `--week` meanwhile."
        );
    };
    if root.join(UNFINISHED).exists() {
        return format!("An update was cut short. In {}, run `{cargo} update` with the new handout.", root.display());
    }
    let is_changed = |path: &str| hash::content_hash_at(&root.join(path)).as_ref() != file.files.get(path);
    let damaged = exercises.iter().filter(|(_, exercise)| {
        let is_gone = |path: &String| !root.join(path).exists();
        is_changed(&format!("{}/Cargo.toml", exercise.path)) || exercise.sources.iter().any(is_gone)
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
