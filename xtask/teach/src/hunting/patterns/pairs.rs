//! The patterns between two parts of a struct or a tuple, such as two parameters.

use casebook_engine::value::Value;

use super::{Claim, items_of, order, part, parts_of, subject};
use crate::hunting::inputs::places::{self, PlaceType};
use crate::hunting::inputs::scalars::as_whole;

/// Among more parts than this, some pairs would be in order by chance alone.
const MOST_PARTS: usize = 8;

type Relation = fn(&Value, &Value) -> Option<bool>;

fn length(value: &Value) -> Option<i128> {
    match value {
        Value::Array(items) => Some(items.len() as i128),
        Value::String(text) => Some(text.chars().count() as i128),
        _ => None,
    }
}

/// Two texts have an order that matters only if they are written as dates and times are.
fn is_at_most(one: &Value, other: &Value) -> Option<bool> {
    let is_ordered = |value: &Value| value.as_str().is_none_or(|text| text.starts_with(|c: char| c.is_ascii_digit()));
    order(one, other).filter(|_| is_ordered(one) && is_ordered(other)).map(|it| it.is_le())
}

fn is_within(one: &Value, other: &Value) -> Option<bool> {
    let is_a_scalar = matches!(one, Value::Number(_) | Value::String(_));
    let has_as_a_key = one.as_str().is_some_and(|key| other.get(key).is_some());
    let has_it = || has_as_a_key || places::routes(other).iter().any(|route| places::at(other, route) == one);
    (is_a_scalar && !items_of(other).is_empty()).then(has_it)
}

/// Each has its name, its words and those of its breach, in which A and B stand for the two parts. Of each group, only
/// the first that holds is a pattern.
const RELATIONS: [&[(&str, &str, &str, Relation)]; 4] = [
    &[
        ("indexes", "{A} is less than the length of {B}", "{A} is the length of {B}, or more", |a, b| {
            Some(as_whole(a)? < length(b)?)
        }),
        ("counts", "{A} is at most the length of {B}", "{A} is more than the length of {B}", |a, b| {
            Some(as_whole(a)? <= length(b)?)
        }),
    ],
    &[
        ("before", "{A} is less than {B}", "{A} is not less than {B}", |a, b| Some(is_at_most(a, b)? && a != b)),
        ("up-to", "{A} is at most {B}", "{A} is greater than {B}", is_at_most),
    ],
    &[("as-long-as", "{A} is as long as {B}", "{A} and {B} differ in length", |a, b| Some(length(a)? == length(b)?))],
    &[("in", "{A} occurs in {B}", "{A} does not occur in {B}", is_within)],
];

pub(super) fn claims(path: &str, values: &[&Value], sort: &PlaceType) -> Vec<Claim> {
    let names: Vec<_> = values.iter().map(|it| parts_of(it)).max_by_key(Vec::len).unwrap_or_default();
    if sort.is_collection || names.len() > MOST_PARTS {
        return Vec::new();
    }
    let mut claims = Vec::new();
    for (first, (one, _)) in names.iter().enumerate() {
        for (second, (other, _)) in names.iter().enumerate().filter(|(second, _)| *second != first) {
            let holding = |group: &&[(&str, &str, &str, Relation)]| {
                let mut all = group
                    .iter()
                    .filter(|(name, ..)| *name != "as-long-as" || first < second)
                    .map(|it| claim(path, [one, other], it));
                all.find(|claim| values.iter().all(|value| (claim.holds)(value)))
            };
            claims.extend(RELATIONS.iter().filter_map(holding));
        }
    }
    claims
}

fn claim(
    path: &str,
    [one, other]: [&String; 2],
    &(name, statement, breach, relation): &(&str, &str, &str, Relation),
) -> Claim {
    let [a, b] = [one, other].map(|name| subject(&format!("{path}/{name}")));
    let words = [statement, breach].map(|text| text.replace("{A}", &a).replace("{B}", &b));
    let name = format!("{one}-{name}-{other}").replace('_', "-");
    let names = [one.clone(), other.clone()];
    let related = move |value: &Value| relation(part(value, &names[0])?, part(value, &names[1])?);
    let is_evidence = related.clone();
    Claim::new(&name, words, move |it| related(it) != Some(false)).shown_by(move |it| is_evidence(it).is_some())
}
