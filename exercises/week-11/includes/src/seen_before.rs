use std::collections::BTreeSet;

use crate::{Files, IncludeError};

/// The lines of a file, with each include replaced by the lines that it stands for.
pub fn expand(files: &Files, name: &str) -> Result<Vec<String>, IncludeError> {
    expand_within(files, name, &mut BTreeSet::new())
}

fn expand_within(files: &Files, name: &str, seen: &mut BTreeSet<String>) -> Result<Vec<String>, IncludeError> {
    if !seen.insert(name.to_owned()) {
        return Err(IncludeError::Cycle(name.to_owned()));
    }
    let lines = files.get(name).ok_or_else(|| IncludeError::Missing(name.to_owned()))?;
    let mut expanded = Vec::new();
    for line in lines {
        match line.strip_prefix("include ") {
            Some(included) => expanded.extend(expand_within(files, included, seen)?),
            None => expanded.push(line.clone()),
        }
    }
    Ok(expanded)
}
