//! Halves the range down to eight positions, and then reads them in turn.
//! Shown by `find` on: {"tickets": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63, 64, 65, 66, 67, 68], "wanted": 8}

use crate::archive::Archive;

pub fn find(archive: &mut Archive, wanted: u32) -> Option<usize> {
    let mut low = 0;
    let mut high = archive.count();
    while high - low > 8 {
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
    (low..high).find(|&position| archive.read(position) == wanted)
}
