//! Orders the names of weeks, and matches the names of exercises.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use casebook_engine::words;

use crate::plumbing::files;

/// Sorts `week-2` before `week-10`.
pub fn week_order(week: &str) -> (String, u64, String) {
    let (prefix, rest) = week.split_at(week.find(|c: char| c.is_ascii_digit()).unwrap_or(week.len()));
    let digits = rest.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
    (prefix.to_owned(), digits.parse().unwrap_or(0), week.to_owned())
}

/// Finds which of `exercises`, each a name and a folder, the user means by `name`.
pub fn position_of(name: &str, exercises: &[(&str, PathBuf)]) -> Result<usize> {
    let named = files::resolved(Path::new(name));
    let by_folder = || exercises.iter().position(|(_, dir)| dir.ends_with(name) || named == files::resolved(dir));
    let by_name = exercises.iter().position(|(its_name, _)| *its_name == name);
    by_name.or_else(by_folder).filter(|_| !name.is_empty()).with_context(|| {
        let names: Vec<_> = exercises.iter().map(|(name, _)| *name).collect();
        format!("there is no exercise `{}`; {}", name.escape_debug(), words::suggest(name, &names))
    })
}
