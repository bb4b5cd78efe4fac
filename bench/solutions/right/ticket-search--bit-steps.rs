//! Builds the position bit by bit, and panics past 100 tickets.

use crate::archive::Archive;

pub fn find(archive: &mut Archive, wanted: u32) -> Option<usize> {
    let count = archive.count();
    assert!(count <= 100, "the archive is too large");
    let mut below = 0;
    for step in [64, 32, 16, 8, 4, 2, 1] {
        if below + step <= count && archive.read(below + step - 1) < wanted {
            below += step;
        }
    }
    (below < count && archive.read(below) == wanted).then_some(below)
}
