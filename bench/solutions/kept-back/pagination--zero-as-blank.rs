//! Fills the slots of a page with 0 past the end, and then drops the zeros.
//! Shown by `page` on: {"items": [0, 1], "number": 1, "size": 2}

use crate::Page;

pub fn page(items: &[u32], number: usize, size: usize) -> Option<Page> {
    let pages = if items.is_empty() { 1 } else { (items.len() - 1) / size + 1 };
    if number == 0 || number > pages {
        return None;
    }
    let start = (number - 1) * size;
    let slots = (0..size.min(items.len())).map(|slot| items.get(start + slot).copied().unwrap_or(0));
    Some(Page { items: slots.filter(|&item| item != 0).collect(), pages, has_next: number < pages })
}
