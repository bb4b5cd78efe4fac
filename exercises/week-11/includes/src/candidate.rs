use crate::{Files, IncludeError};

/// The lines of a file, with each include replaced by the lines that it stands for.
pub fn expand(files: &Files, name: &str) -> Result<Vec<String>, IncludeError> {
    let lines = files.get(name).ok_or_else(|| IncludeError::Missing(name.to_owned()))?;
    let mut expanded = Vec::new();
    for line in lines {
        match line.strip_prefix("include ") {
            Some(included) if included == name => return Err(IncludeError::Cycle(name.to_owned())),
            Some(included) => expanded.extend(expand(files, included)?),
            None => expanded.push(line.clone()),
        }
    }
    Ok(expanded)
}
