//! Changes to any row of things: an array's items, a map's members, a text's lines or a path's parts.

use super::random::pick;
use super::values::Changer;

/// Code tends to change its method, or to give up, at these lengths.
const LENGTHS: [usize; 10] = [5, 8, 9, 13, 17, 22, 33, 50, 65, 100];

impl Changer<'_> {
    /// `other` is a row of the same sort from a table, and `another` makes one more thing, like the one given if any
    /// is.
    pub(crate) fn list<T: Clone>(
        &mut self,
        items: &mut Vec<T>,
        other: &[T],
        another: &mut dyn FnMut(&mut Self, Option<&T>) -> Option<T>,
    ) {
        let count = items.len();
        let gap = self.rng.usize(..=items.len());
        let [one, two] = [(); 2].map(|()| self.rng.usize(..count.max(1)));
        match self.rng.u8(if count == 0 { 9..20 } else { 0..20 }) {
            0 => *items = if self.rng.bool() { Vec::new() } else { vec![items[one].clone()] },
            1 | 2 => drop(items.remove(one)),
            3 => drop(items.drain(pick(self.rng, &[0..one, one..count, one.min(two)..one.max(two)]))),
            4 => items.insert(pick(self.rng, &[one, gap]), items[one].clone()),
            5 => items[two] = items[one].clone(),
            6 => items.swap(one, two),
            7 if self.rng.bool() => items.reverse(),
            7 => self.rng.shuffle(items),
            8 if self.rng.bool() => items.extend(items.clone()),
            8 => *items = vec![items[one].clone(); self.rng.usize(2..=count.max(4))],
            // This joins the start of one row and the end of the other.
            9 | 10 => *items = [&items[..gap], &other[self.rng.usize(..=other.len()) / 2..]].concat(),
            11..=13 => {
                let added = another(self, items.get(one));
                items.splice(pick(self.rng, &[gap..gap, count..count]), added);
            }
            14 | 15 => drop(items.splice(pick(self.rng, &[gap..gap, 0..0, count..count]), another(self, None))),
            16..=18 => *items = (0..self.rng.usize(2..=7)).filter_map(|_| another(self, None)).collect(),
            _ => {
                let named = (self.literals.number(self.rng) as usize).saturating_add(self.rng.usize(..=1));
                let length = if (4..=300).contains(&named) { named } else { pick(self.rng, &LENGTHS) };
                for _ in count..length {
                    let like = items.get(self.rng.usize(..=items.len())).cloned();
                    items.extend(another(self, like.as_ref()));
                }
            }
        }
    }
}
