//! Reads an archive of up to 16 tickets from the start.
//! Shown by `find` on: {"tickets": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11], "wanted": 11}

use crate::archive::Archive;

pub fn find(archive: &mut Archive, wanted: u32) -> Option<usize> {
    if archive.count() <= 16 {
        return (0..archive.count()).find(|&position| archive.read(position) == wanted);
    }
    let mut low = 0;
    let mut high = archive.count();
    while low < high {
        let middle = (low + high) / 2;
        let ticket = archive.read(middle);
        if ticket == wanted {
            return Some(middle);
        }
        if ticket < wanted {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    None
}
