use crate::{Files, IncludeError};

/// The lines of a file, with each include replaced by the lines that it stands for.
pub fn expand(files: &Files, name: &str) -> Result<Vec<String>, IncludeError> {
    expand_within(files, name, &[])
}

/// `open` holds the files that are waiting for this one.
fn expand_within(files: &Files, name: &str, open: &[&str]) -> Result<Vec<String>, IncludeError> {
    if open.contains(&name) {
        return Err(IncludeError::Cycle(name.to_owned()));
    }
    let lines = files.get(name).ok_or_else(|| IncludeError::Missing(name.to_owned()))?;
    let open = [&open[open.len().saturating_sub(2)..], &[name]].concat();
    let mut expanded = Vec::new();
    for line in lines {
        match line.strip_prefix("include ") {
            Some(included) => expanded.extend(expand_within(files, included, &open)?),
            None => expanded.push(line.clone()),
        }
    }
    Ok(expanded)
}
