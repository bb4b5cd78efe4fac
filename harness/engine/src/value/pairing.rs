//! Pairs the elements of two unordered arrays.
//!
//! Under a tolerance, closeness is not transitive, so sorting can miss a pairing that exists and
//! a bipartite matching is needed. Each element gets a position on a line such that close elements
//! have close positions, which keeps the search to a window.

use std::cmp::Ordering;
use std::collections::{BTreeSet, HashMap, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::canonical::canonical;
use super::pointer::Remaining;
use super::{Number, Tolerance, Value};

/// Gives each expected element the index of its partner, in a pairing as large as any.
pub(super) fn pair_up(
    expected: &[Value],
    actual: &[Value],
    tolerance: Tolerance,
    inner: &Remaining,
    are_equal: &dyn Fn(&Value, &Value) -> bool,
) -> Vec<Option<usize>> {
    let sorted = |items: &[Value]| {
        let mut elements: Vec<_> =
            items.iter().enumerate().map(|(index, item)| Element::of(index, item, tolerance, inner)).collect();
        elements.sort_by(|a, b| a.order(&b.exact_part, b.position));
        elements
    };
    let left = sorted(expected);
    let right = sorted(actual);
    if tolerance.is_zero() {
        return equal_partners(&left, &right);
    }
    let windows = left.iter().map(|element| {
        right.partition_point(|other| other.order(&element.exact_part, element.position - element.reach).is_lt())
            ..right.partition_point(|other| other.order(&element.exact_part, element.position + element.reach).is_le())
    });
    let close = |a: usize, b: usize| are_equal(&expected[left[a].index], &actual[right[b].index]);
    let mut partners = vec![None; expected.len()];
    for (b, a) in matching(&windows.collect::<Vec<_>>(), right.len(), &close).into_iter().enumerate() {
        if let Some(a) = a {
            partners[left[a].index] = Some(right[b].index);
        }
    }
    partners
}

/// Equality is transitive, so one walk along both sorted lists pairs all that can be paired.
fn equal_partners(left: &[Element], right: &[Element]) -> Vec<Option<usize>> {
    let mut partners = vec![None; left.len()];
    let mut rest = (left, right);
    while let ([one, later_left @ ..], [other, later_right @ ..]) = rest {
        match one.exact_part.order(&other.exact_part) {
            Ordering::Less => rest.0 = later_left,
            Ordering::Greater => rest.1 = later_right,
            Ordering::Equal => {
                partners[one.index] = Some(other.index);
                rest = (later_left, later_right);
            }
        }
    }
    partners
}

struct Element {
    index: usize,
    /// All of the element that must be equal exactly.
    exact_part: Value,
    /// A weighted sum of its numbers.
    position: f64,
    /// How far from `position` a close element can lie.
    reach: f64,
}

impl Element {
    fn of(index: usize, item: &Value, tolerance: Tolerance, inner: &Remaining) -> Self {
        if tolerance.is_zero() {
            return Self { index, exact_part: canonical(item, inner, &|number| number), position: 0.0, reach: 0.0 };
        }
        let mut numbers = Vec::new();
        gather(item, inner, 0, &mut numbers);
        numbers.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.order(b.1)));
        let rounding = 8.0 * f64::EPSILON * numbers.len() as f64;
        let mut position = 0.0;
        let mut reach = 0.0;
        // The numbers of an unordered array share a path. If two such sets can be paired, their nth
        // smallest numbers are no further apart than the widest allowance.
        for group in numbers.chunk_by(|a, b| a.0 == b.0) {
            let allowance = group.iter().map(|&(_, number)| tolerance.allowance(number)).fold(0.0, f64::max);
            for (rank, &(path, number)) in group.iter().enumerate() {
                // Weights differ, or the points of a line such as `x + y = 0` would share one position.
                let weight = 1.0 + (extend(path, rank) % 4093) as f64 / 4093.0;
                // The number is clamped so that the sum cannot overflow. That never moves two numbers further apart.
                let size = number.to_f64().clamp(-1e150, 1e150);
                position += weight * size;
                reach += weight * (allowance * (1.0 + rounding) + size.abs() * rounding);
            }
        }
        Self { index, exact_part: canonical(item, inner, &|_| Number::Float(0.0)), position, reach }
    }

    fn order(&self, exact_part: &Value, position: f64) -> Ordering {
        self.exact_part.order(exact_part).then(self.position.partial_cmp(&position).unwrap_or(Ordering::Equal))
    }
}

fn extend(path: u64, segment: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    (path, segment).hash(&mut hasher);
    hasher.finish()
}

/// Collects every number in `value`, with a hash of its path.
fn gather(value: &Value, unordered: &Remaining, path: u64, numbers: &mut Vec<(u64, Number)>) {
    match value {
        Value::Number(number) => numbers.push((path, *number)),
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                let segment = if unordered.ends_here() { 0 } else { index };
                gather(item, &unordered.at_index(index), extend(path, segment), numbers);
            }
        }
        Value::Object(members) => {
            for (key, member) in members {
                gather(member, &unordered.at_key(key), extend(path, key), numbers);
            }
        }
        _ => {}
    }
}

/// Gives each right element its left partner, if it has one.
fn matching(windows: &[Range<usize>], rights: usize, close: &dyn Fn(usize, usize) -> bool) -> Vec<Option<usize>> {
    let mut owner = vec![None; rights];
    let mut held = vec![None; windows.len()];
    let mut free: BTreeSet<usize> = (0..rights).collect();
    for (left, window) in windows.iter().enumerate() {
        if let Some(&right) = free.range(window.clone()).find(|&&right| close(left, right)) {
            free.remove(&right);
            owner[right] = Some(left);
            held[left] = Some(right);
        }
    }
    // What a failed search saw can never lead to a free element, so it stays seen.
    let mut unseen: BTreeSet<usize> = (0..rights).collect();
    for start in 0..windows.len() {
        if free.is_empty() || held[start].is_some() {
            continue;
        }
        let mut reached_from = HashMap::new();
        let mut queue = VecDeque::from([start]);
        let mut end = None;
        while end.is_none()
            && let Some(left) = queue.pop_front()
        {
            let next: Vec<_> =
                unseen.range(windows[left].clone()).copied().filter(|&right| close(left, right)).collect();
            for right in next {
                unseen.remove(&right);
                reached_from.insert(right, left);
                match owner[right] {
                    Some(other) => queue.push_back(other),
                    None => end = Some(right),
                }
            }
        }
        if let Some(right) = end {
            free.remove(&right);
            unseen.extend(reached_from.keys());
        }
        while let Some(right) = end {
            let left = reached_from[&right];
            owner[right] = Some(left);
            end = held[left].replace(right);
        }
    }
    owner
}
