//! Folders that look like exercises, and that a plain `cargo test` would pass over.

use std::path::{Path, PathBuf};

use casebook_engine::paths;

use super::{Course, test_target};

/// Those under `folder` that look like an exercise's, whatever cargo makes of them.
pub fn exercise_folders(folder: &Path) -> Vec<PathBuf> {
    let walk = walkdir::WalkDir::new(folder).max_depth(4).sort_by_file_name();
    let mut walk = walk.into_iter().filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        entry.file_type().is_dir() && !name.starts_with('.') && !paths::is_litter(&name) && name != "target"
    });
    let mut found = Vec::new();
    while let Some(folder) = walk.next() {
        let Ok(folder) = folder else { continue };
        let has = |part: &str| folder.path().join(part).exists();
        if has("tests/cases.rs") || (has("cases") && (has("Cargo.toml") || has("src"))) {
            walk.skip_current_dir();
            found.push(folder.into_path());
        }
    }
    found
}

impl Course {
    /// What is wrong with each.
    pub fn strays(&self) -> Vec<String> {
        self.strays_of("")
    }

    /// `week` is a folder in `exercises/`, or `""` for all.
    pub fn refuse_strays(&self, week: &str) -> anyhow::Result<()> {
        let strays = self.strays_of(week);
        anyhow::ensure!(strays.is_empty(), "{}", strays.join("\n"));
        Ok(())
    }

    fn strays_of(&self, week: &str) -> Vec<String> {
        let stray = |dir: PathBuf| {
            Some(format!("cargo would not run {}: {}", paths::slash_path(&self.root, &dir), self.why_not_run(&dir)?))
        };
        exercise_folders(&self.root.join("exercises").join(week)).into_iter().filter_map(stray).collect()
    }

    fn why_not_run(&self, dir: &Path) -> Option<&'static str> {
        let manifest = dir.join("Cargo.toml");
        let Some(package) = self.metadata.packages.iter().find(|package| package.manifest_path == manifest) else {
            return Some(match manifest.exists() {
                true => "add it to `members` and `default-members` in the root Cargo.toml",
                false => "it has no Cargo.toml",
            });
        };
        match test_target(package) {
            None => Some("it has no test target `cases`, from tests/cases.rs"),
            Some(target) if !target.test || !target.required_features.is_empty() => {
                Some("remove `test = false` and `required-features` from its test target `cases`")
            }
            _ if !self.metadata.workspace_default_members.contains(&package.id) => {
                Some("add it to `default-members` in the root Cargo.toml")
            }
            _ => None,
        }
    }
}
