//! Makes inputs for one function from those that its tables have. It runs nothing: the caller says what fits.

mod lists;
mod literals;
mod novelty;
mod numbers;
mod places;
mod random;
mod scalars;
mod strings;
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

/// A longer input is slow to run and hard to read. The tables' own may raise this.
const LONGEST_INPUT: usize = 2000;
/// This many inputs stand for each thing that the repair does.
const MOST_PARENTS: usize = 8;
/// After this many repeats in a row, the function has no further inputs worth making.
const MOST_REPEATS: usize = 300;

pub struct Inputs<'a> {
    rng: Rng,
    survey: Survey,
    literals: &'a Literals,
    longest: usize,
    /// The first holds the tables' inputs, and the second all inputs. Both are grouped by what the repair did.
    parents: [Families; 2],
    made: HashSet<String>,
    given: Vec<Value>,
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
        let rng = Rng::with_seed(seed);
        let parents = Default::default();
        let made = HashSet::new();
        let mut inputs = Self { rng, survey, literals, longest: LONGEST_INPUT, parents, made, given: Vec::new() };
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
        self.survey.blind_spots()
    }

    /// Queues these to come first, but for repeats and long ones, and counts those that it took.
    pub(crate) fn begin_with(&mut self, inputs: &[&Value]) -> usize {
        let mut is_wanted = |text: String| text.len() <= self.longest && self.made.insert(text);
        self.given = inputs.iter().rev().filter(|input| is_wanted(input.to_string())).map(|it| (*it).clone()).collect();
        self.given.len()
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

/// Yields inputs that are in no table. No two are alike.
impl Iterator for Inputs<'_> {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        if let Some(given) = self.given.pop() {
            return Some(given);
        }
        (0..MOST_REPEATS).find_map(|_| {
            let mut input = self.parent();
            for _ in 0..pick(&mut self.rng, &[1, 1, 1, 1, 1, 2, 2, 2, 3, 4]) {
                let survey = &self.survey;
                let literals = self.literals;
                let whole = &input.clone();
                Changer { rng: &mut self.rng, survey, literals, whole }.change_within(&mut input, "");
            }
            let text = input.to_string();
            (text.len() <= self.longest && self.made.insert(text)).then_some(input)
        })
    }
}
