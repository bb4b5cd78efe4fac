use crate::{Edit, EditError};

/// The text with all the edits made.
pub fn apply(text: &str, edits: &[Edit]) -> Result<String, EditError> {
    let mut places = Vec::new();
    for (number, edit) in (1..).zip(edits) {
        let start = text.find(&edit.old).ok_or(EditError::NotFound(number))?;
        if text.rfind(&edit.old) != Some(start) {
            return Err(EditError::Ambiguous(number));
        }
        places.push((start, edit));
    }
    places.sort_by_key(|&(start, _)| start);
    let (mut edited, mut done) = (String::new(), 0);
    for (start, edit) in places {
        edited += text.get(done..start).ok_or(EditError::Overlap)?;
        edited += &edit.new;
        done = start + edit.old.len();
    }
    Ok(edited + &text[done..])
}
