//! Says whether two values are equal under a case's rules, and where they first differ.

use std::collections::HashMap;

use super::Tolerance;
use super::canonical::canonical;
use super::pairing::pair_up;
use super::pointer::Remaining;
use super::{Pointer, Value, printed};

/// How a case compares values.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub tolerance: Tolerance,
    pub unordered: Vec<Pointer>,
    /// A program's tolerance is for the numbers in its texts, and not for its exit code.
    pub is_for_a_program: bool,
    /// A program's texts stand for [bytes](crate::bytes), and `\r\n` is not `\n`.
    pub is_exact: bool,
}

impl Rules {
    pub fn equal(&self, expected: &Value, actual: &Value) -> bool {
        self.first_difference(expected, actual).is_none()
    }

    /// Gives the path to the first place, in `expected`'s order, where the two differ.
    pub fn first_difference(&self, expected: &Value, actual: &Value) -> Option<Vec<String>> {
        if self.is_for_a_program {
            return Self::default().first_difference(expected, &self.align(expected, actual));
        }
        let mut path = difference(expected, actual, self.tolerance, &Remaining::of(&self.unordered))?;
        path.reverse();
        Some(path)
    }

    /// Gives `value` with its keys and its unordered arrays sorted.
    pub fn canonical(&self, value: &Value) -> Value {
        canonical(value, &Remaining::of(&self.unordered), &|number| number)
    }

    /// Gives `actual`, made to read as `expected` wherever the rules see no difference, for a diff.
    pub fn align(&self, expected: &Value, actual: &Value) -> Value {
        if self.is_for_a_program && !self.tolerance.is_zero() {
            printed::align(expected, actual, self.tolerance)
        } else {
            align(expected, actual, self.tolerance, &Remaining::of(&self.unordered))
        }
    }
}

fn partners(expected: &[Value], actual: &[Value], tolerance: Tolerance, inner: &Remaining) -> Vec<Option<usize>> {
    pair_up(expected, actual, tolerance, inner, &|a, b| difference(a, b, tolerance, inner).is_none())
}

fn by_key(members: &[(String, Value)]) -> HashMap<&str, &Value> {
    members.iter().map(|(key, value)| (key.as_str(), value)).collect()
}

/// Gives the path to the first difference, with its innermost segment first.
fn difference(expected: &Value, actual: &Value, tolerance: Tolerance, unordered: &Remaining) -> Option<Vec<String>> {
    let under = |segment: &dyn ToString, mut path: Vec<String>| {
        path.push(segment.to_string());
        Some(path)
    };
    let equal = match (expected, actual) {
        (Value::Number(a), Value::Number(b)) => tolerance.admits(*a, *b),
        (Value::Array(a), Value::Array(b)) if unordered.ends_here() => {
            a.len() == b.len() && partners(a, b, tolerance, &unordered.at_index(0)).iter().all(Option::is_some)
        }
        (Value::Array(a), Value::Array(b)) => {
            for (index, (a, b)) in a.iter().zip(b).enumerate() {
                if let Some(path) = difference(a, b, tolerance, &unordered.at_index(index)) {
                    return under(&index, path);
                }
            }
            return (a.len() != b.len()).then(|| vec![a.len().min(b.len()).to_string()]);
        }
        (Value::Object(a), Value::Object(b)) => {
            let mut index = None;
            for (position, (key, a)) in a.iter().enumerate() {
                let found = match b.get(position) {
                    Some((same, b)) if same == key => Some(b),
                    _ => index.get_or_insert_with(|| by_key(b)).get(key.as_str()).copied(),
                };
                let Some(b) = found else { return under(key, Vec::new()) };
                if let Some(path) = difference(a, b, tolerance, &unordered.at_key(key)) {
                    return under(key, path);
                }
            }
            if a.len() == b.len() {
                return None;
            }
            let known = by_key(a);
            return b.iter().find(|(key, _)| !known.contains_key(key.as_str())).map(|(key, _)| vec![key.clone()]);
        }
        _ => expected.order(actual).is_eq(),
    };
    (!equal).then(Vec::new)
}

fn align(expected: &Value, actual: &Value, tolerance: Tolerance, unordered: &Remaining) -> Value {
    match (expected, actual) {
        (Value::Number(a), Value::Number(b)) if tolerance.admits(*a, *b) => expected.clone(),
        (Value::Array(a), Value::Array(b)) if unordered.ends_here() => {
            let inner = unordered.at_index(0);
            let partners = partners(a, b, tolerance, &inner);
            let mut spare = vec![true; b.len()];
            for &partner in partners.iter().flatten() {
                spare[partner] = false;
            }
            let mut spare = b.iter().zip(spare).filter_map(|(item, spare)| spare.then_some(item));
            let mut items = Vec::new();
            for (item, partner) in a.iter().zip(&partners) {
                match partner {
                    Some(_) => items.push(item.clone()),
                    None => {
                        if let Some(other) = spare.next() {
                            items.push(align(item, other, tolerance, &inner));
                        }
                    }
                }
            }
            items.extend(spare.cloned());
            Value::Array(items)
        }
        (Value::Array(a), Value::Array(b)) => {
            let aligned = b.iter().enumerate().map(|(index, item)| match a.get(index) {
                Some(model) => align(model, item, tolerance, &unordered.at_index(index)),
                None => item.clone(),
            });
            Value::Array(aligned.collect())
        }
        (Value::Object(a), Value::Object(b)) => {
            let mut unplaced = by_key(b);
            let mut members = Vec::new();
            for (key, model) in a {
                if let Some(member) = unplaced.remove(key.as_str()) {
                    members.push((key.clone(), align(model, member, tolerance, &unordered.at_key(key))));
                }
            }
            members.extend(b.iter().filter(|(key, _)| unplaced.contains_key(key.as_str())).cloned());
            Value::Object(members)
        }
        _ => actual.clone(),
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        Rules::default().equal(self, other)
    }
}
