//! Finds the last page by comparing its last item with that of the list.
//! Shown by `page` on: {"items": [1, 2, 1], "number": 1, "size": 1}

use crate::Page;

pub fn page(items: &[u32], number: usize, size: usize) -> Option<Page> {
    let pages = if items.is_empty() { 1 } else { (items.len() - 1) / size + 1 };
    if number == 0 || number > pages {
        return None;
    }
    let shown = items.chunks(size).nth(number - 1).unwrap_or(&[]);
    Some(Page { items: shown.to_vec(), pages, has_next: shown.last() != items.last() })
}
