//! Collects every page, and gives `None` for a size of 0.

use crate::Page;

pub fn page(items: &[u32], number: usize, size: usize) -> Option<Page> {
    if size == 0 {
        return None;
    }
    let mut all: Vec<&[u32]> = items.chunks(size).collect();
    if all.is_empty() {
        all.push(&[]);
    }
    let shown = all.get(number.checked_sub(1)?)?;
    Some(Page { items: shown.to_vec(), pages: all.len(), has_next: all.get(number).is_some() })
}
