//! Deals the items out one by one, and takes a size of 0 for 1.

use crate::Page;

pub fn page(items: &[u32], number: usize, size: usize) -> Option<Page> {
    let size = size.max(1);
    let (mut pages, mut filled) = (1, 0);
    let mut shown = Vec::new();
    for &item in items {
        if filled == size {
            pages += 1;
            filled = 0;
        }
        filled += 1;
        if pages == number {
            shown.push(item);
        }
    }
    (number >= 1 && number <= pages).then_some(Page { items: shown, pages, has_next: pages > number })
}
