//! Brings `apply` into line with the contract, errors included. I traced it by hand on several inputs.
//! All the public cases pass.

use crate::{Edit, EditError};

/// The text with all the edits made.
pub fn apply(text: &str, edits: &[Edit]) -> Result<String, EditError> {
    let mut pieces: Vec<_> = text.chars().map(String::from).collect();
    let mut taken = vec![false; pieces.len()];
    for (number, edit) in (1..).zip(edits) {
        let mut places = text.char_indices().enumerate().filter(|(_, (at, _))| text[*at..].starts_with(&edit.old));
        let (first, _) = places.next().ok_or(EditError::NotFound(number))?;
        if places.next().is_some() {
            return Err(EditError::Ambiguous(number));
        }
        for position in first..first + edit.old.chars().count() {
            if std::mem::replace(&mut taken[position], true) {
                return Err(EditError::Overlap);
            }
            pieces[position].clear();
        }
        pieces[first].push_str(&edit.new);
    }
    Ok(pieces.concat())
}
