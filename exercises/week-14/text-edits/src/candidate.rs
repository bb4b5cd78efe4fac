use crate::{Edit, EditError};

/// The text with all the edits made.
pub fn apply(text: &str, edits: &[Edit]) -> Result<String, EditError> {
    let mut edited = text.to_owned();
    for (number, edit) in (1..).zip(edits) {
        match edited.matches(&edit.old).count() {
            0 => return Err(EditError::NotFound(number)),
            1 => edited = edited.replace(&edit.old, &edit.new),
            _ => return Err(EditError::Ambiguous(number)),
        }
    }
    Ok(edited)
}
