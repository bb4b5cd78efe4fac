use std::cmp::Ordering;

use crate::archive::Archive;

/// The position of a ticket in the archive, if it is there.
pub fn find(archive: &mut Archive, wanted: u32) -> Option<usize> {
    let (mut low, mut high) = (0, archive.count());
    while low < high {
        let middle = low.midpoint(high);
        match (archive.read(middle) as f32).total_cmp(&(wanted as f32)) {
            Ordering::Equal => return Some(middle),
            Ordering::Less => low = middle + 1,
            Ordering::Greater => high = middle,
        }
    }
    None
}
