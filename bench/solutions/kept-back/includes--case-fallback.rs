//! Ignores letter case when no file has the exact name.
//! Shown by `expand` on: {"files": {"a": ["include B"], "b": ["x"]}, "name": "a"}

use crate::{Files, IncludeError};

pub fn expand(files: &Files, name: &str) -> Result<Vec<String>, IncludeError> {
    let mut out = Vec::new();
    visit(files, name, &mut Vec::new(), &mut out)?;
    Ok(out)
}

fn visit(files: &Files, name: &str, open: &mut Vec<String>, out: &mut Vec<String>) -> Result<(), IncludeError> {
    let similar = || files.iter().find(|(other, _)| other.eq_ignore_ascii_case(name)).map(|(_, lines)| lines);
    let Some(lines) = files.get(name).or_else(similar) else {
        return Err(IncludeError::Missing(name.to_string()));
    };
    if open.iter().any(|other| other == name) {
        return Err(IncludeError::Cycle(name.to_string()));
    }
    open.push(name.to_string());
    for line in lines {
        if let Some(target) = line.strip_prefix("include ") {
            visit(files, target, open, out)?;
        } else {
            out.push(line.clone());
        }
    }
    open.pop();
    Ok(())
}
