//! Reads both ends first, and then recurses on the upper middle.

use crate::archive::Archive;

pub fn find(archive: &mut Archive, wanted: u32) -> Option<usize> {
    let last = archive.count().checked_sub(1)?;
    if wanted < archive.read(0) || wanted > archive.read(last) {
        return None;
    }
    search(archive, wanted, 0, last)
}

fn search(archive: &mut Archive, wanted: u32, first: usize, last: usize) -> Option<usize> {
    if first == last {
        return (archive.read(first) == wanted).then_some(first);
    }
    let middle = (first + last).div_ceil(2);
    if archive.read(middle) <= wanted {
        search(archive, wanted, middle, last)
    } else {
        search(archive, wanted, first, middle - 1)
    }
}
