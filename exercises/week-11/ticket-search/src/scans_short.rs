use std::cmp::Ordering;

use crate::archive::Archive;

/// The position of a ticket in the archive, if it is there.
pub fn find(archive: &mut Archive, wanted: u32) -> Option<usize> {
    if archive.count() <= 32 {
        return (0..archive.count()).find(|&position| archive.read(position) == wanted);
    }
    let (mut low, mut high) = (0, archive.count());
    while low < high {
        let middle = low.midpoint(high);
        match archive.read(middle).cmp(&wanted) {
            Ordering::Equal => return Some(middle),
            Ordering::Less => low = middle + 1,
            Ordering::Greater => high = middle,
        }
    }
    None
}
