//! The patterns of a list or a map.

use std::cmp::Ordering;
use std::collections::{BTreeSet, HashSet};

use casebook_engine::value::Value;

use super::{Claim, items_of, order, part, parts_of};
use crate::hunting::inputs::places::PlaceType;

/// A list is of another length than the author's once it is this many times their longest, and past the floor.
const LONGER: usize = 4;
const FLOOR: usize = 24;
/// Rows with more parts than this are taken to be lists, and not records.
const MOST_FIELDS: usize = 8;

pub(super) fn claims(subject: &str, values: &[&Value], sort: &PlaceType) -> Vec<Claim> {
    if !sort.is_collection {
        return Vec::new();
    }
    let is_a_collection = |value: &Value| matches!(value, Value::Array(_) | Value::Object(_));
    let most = FLOOR.max(LONGER * values.iter().map(|it| items_of(it).len()).max().unwrap_or(0));
    let empty = [format!("{subject} is never empty"), format!("{subject} is empty")];
    let long = [format!("{subject} is short"), format!("{subject} has more than {most} items")];
    let mut claims = vec![
        Claim::new("not-empty", empty, move |it| !is_a_collection(it) || !items_of(it).is_empty()),
        Claim::new("short", long, move |it| items_of(it).len() <= most),
    ];
    let items: Vec<_> = values.iter().flat_map(|value| items_of(value)).collect();
    let fields: BTreeSet<_> = items.iter().flat_map(|item| parts_of(item)).map(|(name, _)| name).collect();
    let has = |name: &String| items.iter().all(|item| part(item, name).is_some());
    let fields = fields.iter().filter(|name| fields.len() <= MOST_FIELDS && has(name)).cloned();
    for field in std::iter::once(String::new()).chain(fields) {
        claims.push(distinct(subject, field.clone()));
        claims.extend([Ordering::Less, Ordering::Greater].map(|direction| sorted(subject, field.clone(), direction)));
    }
    let lengths = |value: &Value| -> BTreeSet<_> {
        let rows = items_of(value).into_iter();
        rows.filter_map(|row| {
            row.as_str()
                .map(|text| text.chars().count())
                .or(matches!(row, Value::Array(_)).then(|| items_of(row).len()))
        })
        .collect()
    };
    let ragged = [format!("the rows of {subject} have one length"), format!("the rows of {subject} differ in length")];
    let rows = Claim::new("one-length", ragged, move |it| lengths(it).len() < 2);
    claims.push(rows.shown_by(move |it| items_of(it).len() > 1 && !lengths(it).is_empty()));
    claims
}

fn named(field: &str, name: &str) -> String {
    if field.is_empty() { name.to_owned() } else { format!("{field}-{name}") }
}

fn spelt(field: &str) -> String {
    if field.parse::<usize>().is_ok() { format!("`[{field}]`") } else { format!("`{field}`") }
}

fn distinct(subject: &str, field: String) -> Claim {
    let alike = if field.is_empty() { "are equal".to_owned() } else { format!("have the same {}", spelt(&field)) };
    let words = [format!("no two items of {subject} {alike}"), format!("two items of {subject} {alike}")];
    let name = named(&field, "distinct");
    let key = move |item: &Value| part(item, &field).map(Value::to_string);
    let key_for_mending = key.clone();
    let holds = move |value: &Value| {
        let mut seen = HashSet::new();
        items_of(value).into_iter().filter_map(&key).all(|it| seen.insert(it))
    };
    Claim::new(&name, words, holds).shown_by(|it| items_of(it).len() > 1).mended_by(move |value| {
        let mut seen = HashSet::new();
        if let Value::Array(items) = value {
            items.retain(|item| seen.insert(key_for_mending(item)));
        }
    })
}

fn sorted(subject: &str, field: String, direction: Ordering) -> Claim {
    let by = if field.is_empty() { String::new() } else { format!(" by {}", spelt(&field)) };
    let (name, way) = if direction.is_lt() { ("sorted", "") } else { ("descending", ", the greatest first") };
    let words = [format!("{subject} is sorted{by}{way}"), format!("{subject} is not sorted{by}")];
    let name = named(&field, name);
    let compare = move |one: &Value, other: &Value| order(part(one, &field)?, part(other, &field)?);
    let has_a_step = |wanted: Ordering| {
        let compare = compare.clone();
        move |value: &Value| matches!(value, Value::Array(items) if items.windows(2).any(|it| compare(&it[0], &it[1]) == Some(wanted)))
    };
    let goes_back = has_a_step(direction.reverse());
    Claim::new(&name, words, move |value| !goes_back(value)).shown_by(has_a_step(direction)).mended_by(move |value| {
        let Value::Array(items) = value else { return };
        // Not every two items can be compared, and the usual sort may panic then.
        for end in 1..items.len() {
            let place = items[..end].iter().position(|it| compare(&items[end], it) == Some(direction)).unwrap_or(end);
            items[place..=end].rotate_right(1);
        }
    })
}
