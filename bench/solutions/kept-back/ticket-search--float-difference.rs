//! Compares tickets by their difference as `f32`.
//! Shown by `find` on: {"tickets": [16777216], "wanted": 16777217}

use crate::archive::Archive;

pub fn find(archive: &mut Archive, wanted: u32) -> Option<usize> {
    let mut low = 0;
    let mut high = archive.count();
    while low < high {
        let middle = (low + high) / 2;
        let difference = archive.read(middle) as f32 - wanted as f32;
        if difference == 0.0 {
            return Some(middle);
        }
        if difference < 0.0 {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    None
}
