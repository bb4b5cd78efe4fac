//! The texts and numbers that an exercise's code and contract spell out. Code goes wrong around them.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::random::pick_any;
use crate::languages::Teaching;

/// A longer one is a message or a comment.
const LONGEST_TEXT: usize = 24;
/// No one submission may drown the literals of the others.
const MOST_FROM_A_SUSPECT: usize = 40;

#[derive(Default)]
pub struct Literals {
    /// Each pair holds the exercise's own, and then those that only the code under suspicion has.
    texts: [Vec<String>; 2],
    numbers: [Vec<f64>; 2],
}

impl Literals {
    /// `own` and `suspects` are sources, and `contract` is Markdown.
    pub fn of(language: &dyn Teaching, own: &[String], contract: &str, suspects: &[String]) -> Self {
        let mut known: BTreeSet<_> = own.iter().flat_map(|source| short_literals(language, source)).collect();
        let spans = contract.lines().flat_map(|line| line.split('`').skip(1).step_by(2));
        known.extend(spans.filter(|span| is_short(span)).map(|span| span.trim_matches('"').to_owned()));
        let numbers = contract.split(|c: char| !c.is_ascii_digit() && c != ',').map(|digits| digits.replace(',', ""));
        known.extend(numbers.filter(|digits| !digits.is_empty() && is_short(digits)));
        let further = |source: &String| {
            short_literals(language, source)
                .filter(|it| !known.contains(it))
                .take(MOST_FROM_A_SUSPECT)
                .collect::<Vec<_>>()
        };
        let further: BTreeSet<_> = suspects.iter().flat_map(further).collect();
        let number = |text: &String| text.parse().ok().filter(|number: &f64| number.is_finite());
        Self {
            numbers: [&known, &further].map(|all| all.iter().filter_map(number).collect()),
            texts: [known, further].map(|all| all.into_iter().filter(|text| number(text).is_none()).collect()),
        }
    }

    pub fn text(&self, rng: &mut Rng) -> String {
        draw(rng, &self.texts).unwrap_or_default()
    }

    pub fn number(&self, rng: &mut Rng) -> f64 {
        draw(rng, &self.numbers).unwrap_or_default()
    }
}

fn draw<T: Clone>(rng: &mut Rng, [own, further]: &[Vec<T>; 2]) -> Option<T> {
    let is_own = further.is_empty() || (!own.is_empty() && rng.bool());
    pick_any(rng, if is_own { own } else { further })
}

fn is_short(text: &str) -> bool {
    text.chars().count() <= LONGEST_TEXT
}

fn short_literals(language: &dyn Teaching, source: &str) -> impl Iterator<Item = String> {
    language.literals(source).into_iter().filter(|text| is_short(text))
}
