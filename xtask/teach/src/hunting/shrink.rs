//! Makes an input smaller, and more like its author's, for as long as it shows the same thing.

use anyhow::Result;
use casebook_engine::value::{Number, Value};

use super::inputs::places::at;
use super::inputs::scalars::{as_whole, whole};
use super::inputs::{at_mut, routes};
use std::collections::BTreeSet;

/// Shrinking gets this many tries. One that waits for a hang counts as many.
const BUDGET: usize = 800;
const COST_OF_A_HANG: usize = 100;
/// A name or a date this short is easier to read than a part of it.
const LONGEST_NAME: usize = 12;
const MOST_REPLACEMENTS: usize = 4;

/// How a smaller input fared.
pub struct Attempt {
    pub still_shows: bool,
    pub has_hung: bool,
}

/// The characters and the numbers that an author's own inputs have.
#[derive(Default)]
pub struct Familiar {
    characters: BTreeSet<char>,
    numbers: BTreeSet<i128>,
}

impl Familiar {
    pub fn of<'a>(inputs: impl Iterator<Item = &'a Value>) -> Self {
        let mut familiar = Self::default();
        for value in inputs.flat_map(|input| routes(input).into_iter().map(|route| at(input, &route))) {
            familiar.characters.extend(value.as_str().unwrap_or_default().chars());
            familiar.numbers.extend(as_whole(value));
        }
        familiar
    }

    fn has_all_of(&self, text: &str) -> bool {
        text.chars().all(|character| self.characters.contains(&character))
    }

    /// Lists values that have the author's own in the place of something strange. No number grows, so shrinking ends.
    fn plainer(&self, value: &Value) -> Vec<Value> {
        if let Some(number) = as_whole(value).filter(|number| !self.numbers.contains(number)) {
            let mut own: Vec<_> = self.numbers.iter().filter(|it| it.unsigned_abs() <= number.unsigned_abs()).collect();
            own.sort_by_key(|it| it.abs_diff(number));
            return own.into_iter().take(MOST_REPLACEMENTS).map(|it| whole(*it)).collect();
        }
        let text = value.as_str().unwrap_or_default();
        let sorts = [
            char::is_ascii_lowercase,
            char::is_ascii_uppercase,
            char::is_ascii_digit,
            char::is_ascii_punctuation,
            |it: &char| *it == ' ',
        ];
        let stock: Vec<_> =
            sorts.iter().filter_map(|is_of_it| self.characters.iter().copied().find(is_of_it)).collect();
        let strange: BTreeSet<_> = text.chars().filter(|it| !self.characters.contains(it)).collect();
        let replaced = |(old, new): (char, char)| Value::String(text.replace(old, &new.to_string()));
        strange.into_iter().flat_map(|old| stock.iter().map(move |new| (old, *new))).map(replaced).collect()
    }
}

pub fn smallest(
    input: &Value,
    familiar: &Familiar,
    mut attempt: impl FnMut(&Value) -> Result<Attempt>,
) -> Result<Value> {
    let mut best = input.clone();
    let mut spent = 0;
    loop {
        let before = best.to_string();
        let mut place = 0;
        while let Some(route) = routes(&best).get(place) {
            place += 1;
            let old = at(&best, route);
            for part in [smaller(old, familiar), familiar.plainer(old)].concat() {
                if spent >= BUDGET {
                    return Ok(best);
                }
                let mut other = best.clone();
                *at_mut(&mut other, route) = part;
                let tried = attempt(&other)?;
                spent += if tried.has_hung { COST_OF_A_HANG } else { 1 };
                if tried.still_shows {
                    best = other;
                    place -= 1;
                    break;
                }
            }
        }
        if best.to_string() == before {
            return Ok(best);
        }
    }
}

/// Lists smaller values, the boldest first. Each is shorter, or a whole number nearer to 0, so shrinking ends.
fn smaller(value: &Value, familiar: &Familiar) -> Vec<Value> {
    match value {
        Value::Array(items) => without_a_run(items).map(Value::Array).collect(),
        Value::Object(members) => without_a_run(members).map(Value::Object).collect(),
        Value::String(text)
            if text.len() <= LONGEST_NAME
                && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
                && familiar.has_all_of(text) =>
        {
            Vec::new()
        }
        Value::String(text) => {
            let by = |ends: &dyn Fn(char) -> bool| {
                without_a_run(&text.split_inclusive(ends).collect::<Vec<_>>())
                    .map(|parts| parts.concat())
                    .collect::<Vec<_>>()
            };
            let texts = [by(&|c| c == '\n'), by(&|c| " ,/".contains(c)), by(&|_| true)].concat();
            texts.into_iter().map(Value::String).collect()
        }
        &Value::Number(Number::Integer { negative, magnitude }) => {
            let unit = 10_u128.pow(magnitude.max(1).ilog10());
            let nearer = [1, 0, 2, 3, magnitude / 1000, magnitude / 10, magnitude / unit * unit, magnitude / 2];
            let nearer = nearer.into_iter().filter(|nearer| *nearer < magnitude && magnitude > 9);
            nearer
                .map(|magnitude| Value::Number(Number::Integer { negative: negative && magnitude > 0, magnitude }))
                .collect()
        }
        Value::Number(Number::Float(float)) => {
            let rounded = (0..12).filter_map(|digits| format!("{float:.digits$e}").parse().ok());
            let all = [0.0, 1.0]
                .into_iter()
                .chain(rounded)
                .filter(|it: &f64| it.is_finite())
                .map(|it| Value::Number(Number::Float(it)));
            all.filter(|other| other.to_string().len() < value.to_string().len()).collect()
        }
        _ => Vec::new(),
    }
}

/// Leaves out all of the items, then each half, and so on down to each one.
fn without_a_run<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    let lengths = std::iter::successors(Some(items.len()), |length| (*length > 1).then(|| length.div_ceil(2)));
    let runs = lengths
        .filter(|length| *length > 0)
        .flat_map(|length| (0..items.len()).step_by(length).map(move |start| (start, length)));
    runs.take(BUDGET / 4).map(|(start, length)| [&items[..start], &items[items.len().min(start + length)..]].concat())
}
