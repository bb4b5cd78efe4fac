//! Keeps its own stack in place of recursion, and panics past 50 files.

use crate::{Files, IncludeError};

pub fn expand(files: &Files, name: &str) -> Result<Vec<String>, IncludeError> {
    assert!(files.len() <= 50, "too many files");
    let open = |name: &str| files.get(name).map(|lines| lines.iter()).ok_or_else(|| IncludeError::Missing(name.into()));
    let mut stack = vec![(name, open(name)?)];
    let mut out = Vec::new();
    while let Some((_, lines)) = stack.last_mut() {
        let Some(line) = lines.next() else {
            stack.pop();
            continue;
        };
        match line.split_once(' ') {
            Some(("include", target)) => {
                if stack.iter().any(|(other, _)| *other == target) {
                    return Err(IncludeError::Cycle(target.into()));
                }
                stack.push((target, open(target)?));
            }
            _ => out.push(line.clone()),
        }
    }
    Ok(out)
}
