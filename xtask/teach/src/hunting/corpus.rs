//! The new cases of one hunt.

use anyhow::{Result, ensure};
use casebook_course::progress;
use casebook_engine::outcome::Outcome;
use casebook_engine::value::Value;
use serde::Serialize;

use super::answers::{Answer, Answers, Standing};
use super::inputs::{Inputs, Literals};
use super::making::Making;
use super::patterns::Patterns;
use super::reference::{GeneratedCase, Reference};
use super::shrink::Familiar;
use casebook_engine::table::Case;

#[derive(Default)]
pub(crate) struct Corpus {
    /// The repair is sound on these. Those that the contract covers come first, and the plainest first among them.
    pub(crate) cases: Vec<Placed>,
    /// The repair failed these at a first look.
    pub(crate) faults: Vec<Placed>,
    /// Each function has one.
    pub(crate) scopes: Vec<Scope>,
    pub(crate) tallies: Vec<Tally>,
    pub(crate) warnings: Vec<String>,
}

/// A case, with what the patterns make of its input.
pub(crate) struct Placed {
    pub generated: GeneratedCase,
    pub standing: Standing,
}

/// What one function's contract is known to cover.
pub(crate) struct Scope {
    pub patterns: Patterns,
    pub(super) follows: Vec<Vec<usize>>,
    pub(super) answers: Vec<Option<Answer>>,
    pub familiar: Familiar,
}

impl Scope {
    pub(crate) fn standing(&self, input: &Value) -> Standing {
        Standing::of(&self.patterns.broken_by(input), &self.follows, &self.answers)
    }
}

/// What became of the inputs that were made for one function.
#[derive(Clone, Default, Serialize)]
pub(crate) struct Tally {
    pub(crate) function: String,
    pub made: usize,
    pub(crate) fitted_types: usize,
    /// These came from the students' own cases.
    pub(crate) from_the_class: usize,
    /// These fitted `assume` too, and the repair was run on them.
    pub inputs: usize,
    /// These keep every pattern, or break only those that the contract covers.
    pub(crate) covered: usize,
}

/// Prepares to make the inputs of each function.
pub(crate) fn makers<'a>(reference: &Reference, literals: &'a Literals, seed: u64) -> Result<Vec<Inputs<'a>>> {
    let maker = |(function, known): (usize, &Vec<(&Case, &Outcome)>)| {
        let known: Vec<_> = known.iter().map(|(case, outcome)| (&case.input, *outcome)).collect();
        Inputs::new(&known, literals, &|input| Ok(reference.checker.misfit(reference.name(function), input)?), seed)
    };
    reference.known.iter().enumerate().map(maker).collect()
}

impl Corpus {
    /// Makes one input at a time, so that the processors have no say in which. The class's `own` inputs come on top.
    pub(crate) fn gather(
        reference: &Reference,
        makers: Vec<Inputs>,
        answers: &Answers,
        own: &[&Value],
        wanted: usize,
    ) -> Result<Self> {
        let mut corpus = Self::default();
        let bar = progress::bar("making inputs", wanted);
        let count = makers.len();
        let own_function =
            reference.exercise.own_table().map(|(position, _)| &reference.exercise.tables[position].function);
        for (function, inputs) in makers.into_iter().enumerate() {
            let name = reference.name(function);
            let left =
                wanted - corpus.tallies.iter().map(|it| it.inputs.saturating_sub(it.from_the_class)).sum::<usize>();
            let mut making = Making::new(reference, inputs, answers, &mut corpus, &bar);
            let wanted = left.div_ceil(count - function);
            making.make(wanted)?;
            making.take_from_the_class(if own_function.is_some_and(|it| it == name) { own } else { &[] })?;
            making.finish(wanted);
        }
        ensure!(
            corpus.inputs() > 0,
            "no new input could be tried, so nothing was hunted\n{}",
            corpus.warnings.join("\n")
        );
        corpus.cases.sort_by_cached_key(|it| (it.standing.rank(), it.generated.function, it.generated.size()));
        Ok(corpus)
    }

    pub(crate) fn inputs(&self) -> usize {
        self.tallies.iter().map(|tally| tally.inputs).sum()
    }
}
