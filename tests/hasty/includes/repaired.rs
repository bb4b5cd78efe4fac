//! Takes a depth of ten for a cycle, so it refuses deep handbooks and can name the wrong file.

use crate::{Files, IncludeError};

/// The lines of a file, with each include replaced by the lines that it stands for.
pub fn expand(files: &Files, name: &str) -> Result<Vec<String>, IncludeError> {
    expand_at(files, name, 0)
}

fn expand_at(files: &Files, name: &str, depth: usize) -> Result<Vec<String>, IncludeError> {
    if depth >= 10 {
        return Err(IncludeError::Cycle(name.to_owned()));
    }
    let lines = files.get(name).ok_or_else(|| IncludeError::Missing(name.to_owned()))?;
    let mut expanded = Vec::new();
    for line in lines {
        match line.strip_prefix("include ") {
            Some(included) if included == name => return Err(IncludeError::Cycle(name.to_owned())),
            Some(included) => expanded.extend(expand_at(files, included, depth + 1)?),
            None => expanded.push(line.clone()),
        }
    }
    Ok(expanded)
}
