//! Keeps `include ` with no name after it as text.
//! Shown by `expand` on: {"files": {"a": ["include "]}, "name": "a"}

use crate::{Files, IncludeError};

pub fn expand(files: &Files, name: &str) -> Result<Vec<String>, IncludeError> {
    let mut out = Vec::new();
    visit(files, name, &mut Vec::new(), &mut out)?;
    Ok(out)
}

fn visit(files: &Files, name: &str, open: &mut Vec<String>, out: &mut Vec<String>) -> Result<(), IncludeError> {
    let Some(lines) = files.get(name) else {
        return Err(IncludeError::Missing(name.to_string()));
    };
    if open.iter().any(|other| other == name) {
        return Err(IncludeError::Cycle(name.to_string()));
    }
    open.push(name.to_string());
    for line in lines {
        if let Some(target) = line.strip_prefix("include ").filter(|target| !target.is_empty()) {
            visit(files, target, open, out)?;
        } else {
            out.push(line.clone());
        }
    }
    open.pop();
    Ok(())
}
