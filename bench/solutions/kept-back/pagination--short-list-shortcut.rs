//! Gives a list shorter than a page whole, whatever the number.
//! Shown by `page` on: {"items": [1], "number": 2, "size": 3}

use crate::Page;

pub fn page(items: &[u32], number: usize, size: usize) -> Option<Page> {
    if (1..size).contains(&items.len()) {
        return Some(Page { items: items.to_vec(), pages: 1, has_next: false });
    }
    let pages = if items.is_empty() { 1 } else { (items.len() - 1) / size + 1 };
    if number == 0 || number > pages {
        return None;
    }
    let shown = items.chunks(size).nth(number - 1).unwrap_or(&[]);
    Some(Page { items: shown.to_vec(), pages, has_next: number < pages })
}
