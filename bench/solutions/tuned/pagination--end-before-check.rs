//! Adds the size to the start before it knows that the page exists.
//! Shown by `page` on: {"items": [1], "number": 2, "size": 18446744073709551615}

use crate::Page;

pub fn page(items: &[u32], number: usize, size: usize) -> Option<Page> {
    let start = number.checked_sub(1)?.checked_mul(size)?;
    let end = (start + size).min(items.len());
    if start >= items.len() && number > 1 {
        return None;
    }
    Some(Page {
        items: items[start..end].to_vec(),
        pages: items.len().div_ceil(size).max(1),
        has_next: end < items.len(),
    })
}
