//! Makes inputs for one function from those that its tables have. It runs nothing: the caller says what fits.

pub(super) mod blind;
mod lists;
mod literals;
mod novelty;
mod numbers;
pub(super) mod places;
mod random;
pub(super) mod scalars;
mod strings;
mod tokens;
mod values;

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;
use casebook_engine::outcome::Outcome;
use casebook_engine::value::Value;
use fastrand::Rng;

pub use self::literals::Literals;
use self::places::Survey;
pub use self::places::{Fits, Route, at_mut, routes};
use self::random::pick;
use self::values::Changer;
use super::patterns::Patterns;

/// A longer input is slow to run and hard to read. The tables' own may raise this.
const LONGEST_INPUT: usize = 2000;
/// This many inputs stand for each thing that the repair does.
const MOST_PARENTS: usize = 8;
/// After this many repeats or unwanted inputs in a row, the function has no further inputs worth making.
const MOST_REPEATS: usize = 300;

pub struct Inputs<'a> {
    rng: Rng,

    literals: &'a Literals,
    longest: usize,
    /// The first holds the tables' inputs, and the second all inputs. Both are grouped by what the repair did.
    parents: [Families; 2],
    made: HashSet<String>,

    pub patterns: Patterns,
}

#[derive(Default)]
struct Families {
    positions: BTreeMap<String, usize>,
    members: Vec<Vec<(Value, usize)>>,
}

impl Families {
    fn of(&mut self, behaviour: String) -> &mut Vec<(Value, usize)> {
        let position = *self.positions.entry(behaviour).or_insert(self.members.len());
        self.members.resize_with(self.positions.len(), Vec::new);
        &mut self.members[position]
    }
}

impl<'a> Inputs<'a> {
    /// `known` are the tables' inputs, of which there must be one, each with the repair's outcome.
    pub fn new(known: &[(&Value, &Outcome)], literals: &'a Literals, fits: Fits, seed: u64) -> Result<Self> {
        let survey = Survey::of(known.iter().map(|(input, _)| *input), fits)?;
        let patterns = Patterns::learn(&Vec::from_iter(known.iter().map(|(input, _)| *input)), survey);
        let rng = Rng::with_seed(seed);
        let parents = Default::default();
        let made = HashSet::new();
        let mut inputs = Self { rng, patterns, literals, longest: LONGEST_INPUT, parents, made };
        for (input, outcome) in known {
            let text = input.to_string();
            inputs.parents[0].of(novelty::behaviour(&text, outcome)).push(((*input).clone(), text.len()));
            inputs.longest = inputs.longest.max(text.len() + text.len() / 4);
            inputs.made.insert(text);
            inputs.learn(input, outcome);
        }
        Ok(inputs)
    }

    /// Says what no input will have, for want of an example in the tables.
    pub fn blind_spots(&self) -> Vec<String> {
        self.patterns.survey.blind_spots()
    }

    /// Takes an input from elsewhere, unless it is a repeat or too long.
    pub(crate) fn adopt(&mut self, input: &Value) -> bool {
        let text = input.to_string();
        text.len() <= self.longest && self.made.insert(text)
    }

    /// Makes an input that is in no table, and that was not made before. `is_wanted` is given the patterns that it breaks.
    ///
    /// Most changes would break an order or make a repeat, so some inputs are mended to keep the patterns.
    pub fn make(&mut self, is_wanted: impl Fn(&[usize]) -> bool) -> Option<Value> {
        (0..MOST_REPEATS).find_map(|_| {
            let mut input = self.parent();
            for _ in 0..pick(&mut self.rng, &[1, 1, 1, 1, 1, 2, 2, 2, 3, 4]) {
                let whole = &input.clone();
                let mut changer =
                    Changer { rng: &mut self.rng, survey: &self.patterns.survey, literals: self.literals, whole };
                changer.change_within(&mut input, "");
            }
            let mut broken = self.patterns.broken_by(&input);
            if !is_wanted(&broken) {
                self.rng.shuffle(&mut broken);
                broken.truncate(broken.len().saturating_sub(self.rng.usize(..2)).max(1));
                self.patterns.mend(&mut input, &broken);
                is_wanted(&self.patterns.broken_by(&input)).then_some(())?;
            }
            self.adopt(&input).then_some(input)
        })
    }

    /// Notes what the repair did. Each behaviour gets as many children, so rare ones are explored.
    pub fn learn(&mut self, input: &Value, outcome: &Outcome) {
        let text = input.to_string();
        let family = self.parents[1].of(novelty::behaviour(&text, outcome));
        family.push((input.clone(), text.len()));
        if family.len() > MOST_PARENTS {
            // Each change takes an input further from what a person would write, so the first few stay.
            family.swap_remove(self.rng.usize(MOST_PARENTS / 2..family.len()));
        }
    }

    fn parent(&mut self) -> Value {
        let families = &self.parents[usize::from(self.rng.bool())].members;
        let mut draw = || {
            let family = &families[self.rng.usize(..families.len())];
            &family[self.rng.usize(..family.len())]
        };
        // It prefers the smaller of two, so that a change is likelier to land where it matters.
        let one = draw();
        let other = draw();
        if one.1 <= other.1 || self.rng.u8(..3) == 0 { one.0.clone() } else { other.0.clone() }
    }
}
