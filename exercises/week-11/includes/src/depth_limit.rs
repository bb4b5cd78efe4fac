use crate::{Files, IncludeError};

const MAX_DEPTH: usize = 32;

/// The lines of a file, with each include replaced by the lines that it stands for.
pub fn expand(files: &Files, name: &str) -> Result<Vec<String>, IncludeError> {
    expand_within(files, name, 0)
}

fn expand_within(files: &Files, name: &str, depth: usize) -> Result<Vec<String>, IncludeError> {
    if depth >= MAX_DEPTH {
        return Err(IncludeError::Cycle(name.to_owned()));
    }
    let lines = files.get(name).ok_or_else(|| IncludeError::Missing(name.to_owned()))?;
    let mut expanded = Vec::new();
    for line in lines {
        match line.strip_prefix("include ") {
            Some(included) => expanded.extend(expand_within(files, included, depth + 1)?),
            None => expanded.push(line.clone()),
        }
    }
    Ok(expanded)
}
