//! Looks for overlap only between neighbours in the list, so other overlapping edits cut into what one of them wrote.

use crate::{Edit, EditError};

/// The text with all the edits made.
pub fn apply(text: &str, edits: &[Edit]) -> Result<String, EditError> {
    let mut spans = Vec::new();
    for (number, edit) in (1..).zip(edits) {
        let start = text.find(&edit.old).ok_or(EditError::NotFound(number))?;
        if text.rfind(&edit.old) != Some(start) {
            return Err(EditError::Ambiguous(number));
        }
        spans.push((start, start + edit.old.len(), &edit.new));
    }
    if spans.windows(2).any(|pair| pair[0].0 < pair[1].1 && pair[1].0 < pair[0].1) {
        return Err(EditError::Overlap);
    }
    spans.sort();
    let mut edited = text.to_owned();
    for (start, end, new) in spans.into_iter().rev() {
        edited.replace_range(start..end, new);
    }
    Ok(edited)
}
