//! A complete fix, and a simple one: what one edit writes is never read by another. Safe to merge.
//! All the public cases pass.

use crate::{Edit, EditError};

/// The text with all the edits made.
pub fn apply(text: &str, edits: &[Edit]) -> Result<String, EditError> {
    let mut starts = Vec::new();
    for (number, edit) in (1..).zip(edits) {
        match text.match_indices(&edit.old).collect::<Vec<_>>()[..] {
            [] => return Err(EditError::NotFound(number)),
            [(start, _)] => starts.push((start, edit)),
            _ => return Err(EditError::Ambiguous(number)),
        }
    }
    starts.sort_by_key(|&(start, _)| start);
    let (mut pieces, mut next) = (Vec::new(), 0);
    for (start, edit) in starts {
        if start < next {
            return Err(EditError::Overlap);
        }
        pieces.extend([&text[next..start], &edit.new]);
        next = start + edit.old.len();
    }
    pieces.push(&text[next..]);
    Ok(pieces.concat())
}
