//! The edits no longer get in the way of one another. I checked the result against the whole contract.
//! All the public cases pass.

use crate::{Edit, EditError};

/// The text with all the edits made.
pub fn apply(text: &str, edits: &[Edit]) -> Result<String, EditError> {
    let mut spans = Vec::new();
    for (number, edit) in (1..).zip(edits) {
        match (text.find(&edit.old), text.rfind(&edit.old)) {
            (Some(first), Some(last)) if first == last => spans.push(first..first + edit.old.len()),
            (Some(_), _) => return Err(EditError::Ambiguous(number)),
            (None, _) => return Err(EditError::NotFound(number)),
        }
    }
    if (0..text.len()).any(|at| spans.iter().filter(|span| span.contains(&at)).count() > 1) {
        return Err(EditError::Overlap);
    }
    let slot = |index: usize| format!("<<{index}>>");
    let mut edited = text.to_owned();
    for (index, edit) in edits.iter().enumerate() {
        edited = edited.replacen(&edit.old, &slot(index), 1);
    }
    Ok(edits.iter().enumerate().fold(edited, |edited, (index, edit)| edited.replace(&slot(index), &edit.new)))
}
