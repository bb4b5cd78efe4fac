use std::cmp::Ordering;

use crate::archive::Archive;

/// The position of a ticket in the archive, if it is there.
pub fn find(archive: &mut Archive, wanted: u32) -> Option<usize> {
    let (mut low, mut high) = (0, archive.count());
    let last = high.checked_sub(1)?;
    let (mut least, mut most) = (archive.read(0), archive.read(last));
    while low < high && (least..=most).contains(&wanted) {
        let share = f64::from(wanted - least) / f64::from((most - least).max(1));
        let guess = low + (share * (high - low - 1) as f64) as usize;
        let ticket = archive.read(guess);
        match ticket.cmp(&wanted) {
            Ordering::Equal => return Some(guess),
            Ordering::Less => (low, least) = (guess + 1, ticket),
            Ordering::Greater => (high, most) = (guess, ticket),
        }
    }
    None
}
