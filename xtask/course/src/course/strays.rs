//! Finds strays: folders that look like exercises, and that their language's own test command would pass over.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use casebook_engine::conventions::Conventions;
use casebook_engine::paths;

use super::Course;
use crate::language::Language;
use crate::languages;

/// Lists the folders under `folder` that look like an exercise's, whatever a language makes of them.
pub fn exercise_folders(folder: &Path) -> Vec<PathBuf> {
    let walk = walkdir::WalkDir::new(folder).max_depth(4).sort_by_file_name();
    let mut walk = walk.into_iter().filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        entry.file_type().is_dir()
            && !name.starts_with('.')
            && !paths::is_by_product(&name)
            && !languages::BUILD_FOLDERS.contains(&&*name)
    });
    let mut found = Vec::new();
    while let Some(folder) = walk.next() {
        let Ok(folder) = folder else { continue };
        let has = |part: &str| folder.path().join(part).exists();
        let is_like = |it: &&Conventions| {
            has(it.declarations) || (has("cases") && (has(it.manifest) || !it.sources_in(folder.path()).is_empty()))
        };
        if languages::CONVENTIONS.iter().any(is_like) {
            walk.skip_current_dir();
            found.push(folder.into_path());
        }
    }
    found
}

impl Course {
    /// Says what is wrong with each stray.
    pub fn strays(&self) -> Vec<String> {
        self.strays_of("")
    }

    /// Fails if `week` has a stray. It names a folder in `exercises/`, or is `""` for all.
    pub fn refuse_strays(&self, week: &str) -> anyhow::Result<()> {
        let strays = self.strays_of(week);
        anyhow::ensure!(strays.is_empty(), "{}", strays.join("\n"));
        Ok(())
    }

    fn strays_of(&self, week: &str) -> Vec<String> {
        let stray = |dir: PathBuf| {
            let shown = paths::slash_path(&self.root, &dir);
            // The folder is no stray if any language runs it.
            let reasons: Option<Vec<_>> = self.languages.iter().map(|it| it.why_not_run(&dir, &shown)).collect();
            let is_in = |language: &Arc<dyn Language>| !language.conventions().sources_in(&dir).is_empty();
            let likeliest = self.languages.iter().position(is_in).unwrap_or(0);
            reasons.map(|mut reasons| reasons.swap_remove(likeliest))
        };
        exercise_folders(&self.root.join("exercises").join(week)).into_iter().filter_map(stray).collect()
    }
}
