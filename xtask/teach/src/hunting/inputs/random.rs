//! Random choices among a few items.

use fastrand::Rng;

pub(crate) fn pick<T: Clone>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())].clone()
}

pub(crate) fn pick_any<T: Clone>(rng: &mut Rng, items: &[T]) -> Option<T> {
    (!items.is_empty()).then(|| pick(rng, items))
}
