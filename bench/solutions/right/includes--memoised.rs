//! Expands each file once, and reuses its lines.

use std::collections::HashMap;

use crate::{Files, IncludeError};

/// `None` marks a file that is still being expanded.
type Known<'a> = HashMap<&'a str, Option<Vec<String>>>;

pub fn expand(files: &Files, name: &str) -> Result<Vec<String>, IncludeError> {
    lines_of(files, name, &mut Known::new())
}

fn lines_of<'a>(files: &'a Files, name: &'a str, known: &mut Known<'a>) -> Result<Vec<String>, IncludeError> {
    if let Some(state) = known.get(name) {
        return state.clone().ok_or_else(|| IncludeError::Cycle(name.into()));
    }
    known.insert(name, None);
    let mut out = Vec::new();
    for line in files.get(name).ok_or_else(|| IncludeError::Missing(name.into()))? {
        if line.starts_with("include ") {
            out.append(&mut lines_of(files, &line["include ".len()..], known)?);
        } else {
            out.push(line.clone());
        }
    }
    known.insert(name, Some(out.clone()));
    Ok(out)
}
