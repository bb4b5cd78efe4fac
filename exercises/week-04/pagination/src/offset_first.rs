use crate::Page;

/// The page with this number, if there is one.
pub fn page(items: &[u32], number: usize, size: usize) -> Option<Page> {
    let skipped = number.checked_sub(1)? * size;
    let pages = items.len().div_ceil(size).max(1);
    if number > pages {
        return None;
    }
    let items = items.iter().copied().skip(skipped).take(size).collect();
    Some(Page { items, pages, has_next: number < pages })
}
