use crate::Page;

/// The page with this number, if there is one.
pub fn page(items: &[u32], number: usize, size: usize) -> Option<Page> {
    if (1..=size).contains(&items.len()) {
        return Some(Page { items: items.to_vec(), pages: 1, has_next: false });
    }
    let pages = items.len().div_ceil(size).max(1);
    if !(1..=pages).contains(&number) {
        return None;
    }
    let skipped = (number - 1) * size;
    let items = items.iter().copied().skip(skipped).take(size).collect();
    Some(Page { items, pages, has_next: number < pages })
}
