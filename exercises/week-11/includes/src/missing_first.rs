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
    let mut names = lines.iter().filter_map(|line| line.strip_prefix("include "));
    if let Some(missing) = names.find(|included| !files.contains_key(*included)) {
        return Err(IncludeError::Missing(missing.to_owned()));
    }
    let open = [open, &[name]].concat();
    let mut expanded = Vec::new();
    for line in lines {
        match line.strip_prefix("include ") {
            Some(included) => expanded.extend(expand_within(files, included, &open)?),
            None => expanded.push(line.clone()),
        }
    }
    Ok(expanded)
}
