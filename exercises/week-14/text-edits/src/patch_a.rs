//! Fixes the cause: each edit is now judged against the text as the agent saw it. Ready to merge.
//! All the public cases pass.

use crate::{Edit, EditError};

/// The text with all the edits made.
pub fn apply(text: &str, edits: &[Edit]) -> Result<String, EditError> {
    let mut spans = Vec::new();
    for (number, edit) in (1..).zip(edits) {
        let (before, _) = text.split_once(&edit.old).ok_or(EditError::NotFound(number))?;
        let start = before.len();
        if text[start + 1..].contains(&edit.old) {
            return Err(EditError::Ambiguous(number));
        }
        spans.push((start, start + edit.old.len(), &edit.new));
    }
    spans.sort();
    if !spans.is_sorted_by(|left, right| left.1 <= right.0) {
        return Err(EditError::Overlap);
    }
    let mut edited = text.to_owned();
    while let Some((start, end, new)) = spans.pop() {
        edited.replace_range(start..end, new);
    }
    Ok(edited)
}
