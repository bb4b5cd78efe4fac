//! Makes inputs as a student would who reads nothing: the shape of a public input, filled at random.
//!
//! Unlike a hunt's inputs, these aim at no boundary.

use std::collections::BTreeMap;

use anyhow::Result;
use casebook_engine::value::{Number, Value};
use fastrand::Rng;

use super::random::{pick, pick_any};
use super::{at_mut, routes, scalars};

/// A few changes leave a file well formed, and many leave nothing of a short input.
const MOST_CHANGES: usize = 24;

pub(crate) struct Blind {
    rng: Rng,
    /// For each path, such as `/rows/*/id`, this holds what the public inputs have there.
    examples: BTreeMap<String, Vec<Value>>,
}

impl Blind {
    /// There must be one input at least.
    pub(crate) fn like(public: &[&Value]) -> Self {
        let mut examples = BTreeMap::<_, Vec<_>>::new();
        for input in public {
            for route in routes(input) {
                let (path, part) = follow(input, &route);
                examples.entry(path).or_default().push(part.clone());
            }
        }
        Self { rng: Rng::with_seed(0), examples }
    }

    /// Keeps only the changes after which the input `is_covered`.
    pub(crate) fn make(&mut self, is_covered: impl Fn(&Value) -> Result<bool>) -> Result<Value> {
        let mut input = pick(&mut self.rng, &self.examples[""]);
        for _ in 0..self.rng.usize(1..=MOST_CHANGES) {
            let route = pick(&mut self.rng, &routes(&input));
            let (path, _) = follow(&input, &route);
            let mut changed = input.clone();
            self.redraw(at_mut(&mut changed, &route), &path);
            if changed != input && is_covered(&changed)? {
                input = changed;
            }
        }
        Ok(input)
    }

    fn redraw(&mut self, part: &mut Value, path: &str) {
        let example = self.example(path).unwrap_or_else(|| part.clone());
        match (&mut *part, &example) {
            (Value::Array(items), _) if !items.is_empty() && self.rng.u8(..3) == 0 => {
                items.remove(self.rng.usize(..items.len()));
            }
            (Value::Array(items), _) => {
                let at = self.rng.usize(..=items.len());
                items.splice(at..at, self.example(&format!("{path}/*")));
            }
            (Value::Object(members), Value::Object(others)) => {
                let other = pick_any(&mut self.rng, others);
                members.extend(other.filter(|(key, _)| members.iter().all(|(own, _)| own != key)));
            }
            (_, Value::Number(number)) => *part = self.number_like(*number),
            (Value::String(text), Value::String(other)) => *part = self.text_like(text, other).as_str().into(),
            _ => *part = example,
        }
    }

    fn example(&mut self, path: &str) -> Option<Value> {
        pick_any(&mut self.rng, self.examples.get(path)?)
    }

    fn number_like(&mut self, example: Number) -> Value {
        let drawn = self.rng.f64() * (2.0 * example.to_f64() + 2_f64.copysign(example.to_f64()));
        if example.whole().is_some() { scalars::whole(drawn as i128) } else { scalars::float(drawn) }
    }

    /// Changes one line or one word of `text`, with the lines and words of `other`.
    fn text_like(&mut self, text: &str, other: &str) -> String {
        let mut pieces: Vec<_> = text.split_inclusive('\n').map(str::to_owned).collect();
        if pieces.is_empty() || self.rng.bool() {
            let new = pick_any(&mut self.rng, &Vec::from_iter(other.split_inclusive('\n').map(str::to_owned)));
            let at = self.rng.usize(..pieces.len().max(1));
            let removed = if pieces.len() > 1 { self.rng.usize(..=1) } else { pieces.len() };
            let is_only_removed = pieces.len() > 1 && removed == 1 && self.rng.bool();
            pieces.splice(at..at + removed, new.filter(|_| !is_only_removed));
            return pieces.concat();
        }
        let Some((at, old)) = pick_any(&mut self.rng, &words(text)) else { return other.to_owned() };
        let new = match old.parse::<u64>() {
            Ok(number) => format!(
                "{:01$}",
                self.rng.u64(..=number.saturating_mul(2)),
                usize::from(old.starts_with('0')) * old.len()
            ),
            Err(_) => pick_any(&mut self.rng, &words(other)).map_or(old, |(_, word)| word).to_owned(),
        };
        [&text[..at], &new, &text[at + old.len()..]].concat()
    }
}

/// Gives the part at the end of `route`, and its path.
fn follow<'a>(input: &'a Value, route: &[usize]) -> (String, &'a Value) {
    route.iter().fold((String::new(), input), |(path, part), position| match part {
        Value::Array(items) => (format!("{path}/*"), &items[*position]),
        Value::Object(members) => (format!("{path}/{}", members[*position].0), &members[*position].1),
        _ => (path, part),
    })
}

/// Lists the runs of letters and digits, each with its start.
fn words(text: &str) -> Vec<(usize, &str)> {
    let mut start = 0;
    let mut found = Vec::new();
    for piece in text.split_inclusive(|it: char| !it.is_alphanumeric()) {
        let word = piece.trim_end_matches(|it: char| !it.is_alphanumeric());
        found.extend((!word.is_empty()).then_some((start, word)));
        start += piece.len();
    }
    found
}
