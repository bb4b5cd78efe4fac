//! Drops the blank last page only for lists longer than one page, so exactly one full page still has a blank next page.

use crate::Page;

/// The page with this number, if there is one.
pub fn page(items: &[u32], number: usize, size: usize) -> Option<Page> {
    let mut pages = items.len() / size + 1;
    if items.len() > size && items.len() % size == 0 {
        pages -= 1;
    }
    if number == 0 || number > pages {
        return None;
    }
    let skipped = number.saturating_sub(1) * size;
    let items = items.iter().copied().skip(skipped).take(size).collect();
    Some(Page { items, pages, has_next: number < pages })
}
