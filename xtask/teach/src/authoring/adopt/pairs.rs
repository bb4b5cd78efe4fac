//! Finds the pairs in a tree of starters and a tree of solutions. The two of a pair have the same path in them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use casebook_course::files;
use casebook_course::languages::BUILD_FOLDERS;
use casebook_engine::paths;
use casebook_engine::report::{NOTICE, visible};
use walkdir::WalkDir;

use crate::languages::rust::adoption::{self, Pair};

/// One pair that is to be adopted.
pub(super) struct Found {
    pub week: String,
    /// In a tree, nobody has chosen one.
    pub name: Option<String>,
    /// A refusal calls it this.
    pub shown: String,
    pub pair: Pair,
}

impl Found {
    /// In a tree, the README of a folder of exercises is its week's reading.
    pub(super) fn reading(&self) -> Option<PathBuf> {
        let folder = self.pair.starter.parent().filter(|folder| self.name.is_none() && folder.ends_with(&self.week))?;
        Some(folder.join("README.md")).filter(|path| path.is_file())
    }
}

/// Lists the crates and the single files under `top`, by their paths from it. It does not look into `other`.
fn originals_in(top: &Path, other: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    let mut walk = WalkDir::new(top).min_depth(1).sort_by_file_name().into_iter().filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        !name.starts_with('.')
            && !paths::is_by_product(&name)
            && !BUILD_FOLDERS.contains(&&*name)
            && entry.path() != other
    });
    while let Some(entry) = walk.next() {
        let entry = entry?;
        if adoption::is_original(entry.path()) {
            if entry.file_type().is_dir() {
                walk.skip_current_dir();
            }
            found.push(entry.path().strip_prefix(top)?.to_owned());
        }
    }
    Ok(found)
}

/// Each goes into `week`, or else into a week that is named after its folder. `tell` hears of what is no pair.
pub(super) fn in_trees(trees: &Pair, week: Option<&str>, tell: &impl Fn(&str)) -> Result<Vec<Found>> {
    ensure!(trees.hidden.is_empty(), "`--hidden` names the tests of one exercise, so it cannot go with a tree");
    let starters = files::resolved(&trees.starter);
    let solutions = files::resolved(&trees.solution);
    let all = originals_in(&starters, &solutions)?;
    ensure!(!all.is_empty(), "{} is no crate and no .rs file, and holds none", trees.starter.display());
    let note = |path: &Path, words: &str| {
        tell(&format!("{NOTICE}note{NOTICE:#}: {} {words}", visible::line(&paths::slash_path(Path::new(""), path))));
    };
    for path in originals_in(&solutions, &starters)?.iter().filter(|path| !all.contains(path)) {
        note(path, "is left out, since it is a solution without a starter");
    }
    let helpers: BTreeSet<_> = all.iter().flat_map(|path| adoption::path_dependencies(&starters.join(path))).collect();
    let mut found = Vec::new();
    for path in all {
        let starter = starters.join(&path);
        if helpers.contains(&starter) {
            note(&path, "is no exercise, since others depend on it");
            continue;
        }
        let folder = path.parent().and_then(Path::file_name).or(path.file_stem()).unwrap_or_default();
        found.push(Found {
            week: week.map_or_else(|| folder.to_string_lossy().into_owned(), str::to_owned),
            name: None,
            shown: paths::slash_path(Path::new(""), &path),
            pair: Pair { starter, solution: solutions.join(&path), hidden: Vec::new(), edition: trees.edition.clone() },
        });
    }
    Ok(found)
}
