use crate::Page;

/// The page with this number, if there is one.
pub fn page(items: &[u32], number: usize, size: usize) -> Option<Page> {
    let padded = items.len() + (size - 1);
    let pages = (padded / size).max(1);
    if !(1..=pages).contains(&number) {
        return None;
    }
    let skipped = (number - 1) * size;
    let items = items.iter().copied().skip(skipped).take(size).collect();
    Some(Page { items, pages, has_next: number < pages })
}
