//! Guesses each position from the values at the ends.
//! Shown by `find` on: {"tickets": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 1000], "wanted": 12}

use crate::archive::Archive;

pub fn find(archive: &mut Archive, wanted: u32) -> Option<usize> {
    let mut high = archive.count().checked_sub(1)?;
    let mut low = 0;
    let (mut least, mut most) = (archive.read(low), archive.read(high));
    if wanted == least {
        return Some(low);
    }
    if wanted == most {
        return Some(high);
    }
    if wanted < least || wanted > most {
        return None;
    }
    while high - low > 1 {
        let offset = u64::from(wanted - least) * (high - low) as u64 / u64::from(most - least);
        let guess = (low + offset as usize).clamp(low + 1, high - 1);
        let ticket = archive.read(guess);
        if ticket == wanted {
            return Some(guess);
        }
        if ticket < wanted {
            (low, least) = (guess, ticket);
        } else {
            (high, most) = (guess, ticket);
        }
    }
    None
}
