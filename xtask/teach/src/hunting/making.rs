//! Makes one function's new cases. Inputs that keep the patterns come first, and those for questions last.

use super::answers::{Answer, Answers, Standing};
use super::corpus::{Corpus, Placed, Scope, Tally};
use super::inputs::Inputs;
use super::reference::{CallMode, Reference, Unfit};
use super::shrink::Familiar;
use anyhow::Result;
use casebook_engine::outcome::{Crash, Outcome};
use casebook_engine::value::Value;
use casebook_engine::words::counted;
use indicatif::ProgressBar;

/// A hunt stops making inputs at this many times the number wanted, however few have fitted.
const MOST_MADE: usize = 8;
/// The repair is run again in fresh processes on the first so many inputs, and then on one in so many. That shows one
/// which goes by chance or by the clock.
const RUN_AGAIN: usize = 40;
/// No more inputs are made after this many hangs and crashes of the repair, since each takes long.
const MOST_STALLS: usize = 20;
/// An outcome with longer JSON is left out, since every submission would have to send it.
const LONGEST_OUTCOME: usize = 16 << 10;

/// The inputs that one stage of the making wants.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Plain,
    Allowed,
    Open,
    /// What the others left of the budget goes to any input that may be tried.
    Rest,
}

/// The making of one function's cases.
pub(super) struct Making<'a> {
    reference: &'a Reference<'a>,
    function: usize,
    inputs: Inputs<'a>,
    follows: Vec<Vec<usize>>,
    answers: Vec<Option<Answer>>,
    tally: Tally,
    stalls: usize,
    too_long: usize,
    corpus: &'a mut Corpus,
    bar: &'a ProgressBar,
}

impl<'a> Making<'a> {
    pub(super) fn new(
        reference: &'a Reference,
        inputs: Inputs<'a>,
        answers: &Answers,
        corpus: &'a mut Corpus,
        bar: &'a ProgressBar,
    ) -> Self {
        let function = corpus.tallies.len();
        let name = reference.name(function);
        let follows = inputs.patterns.all.iter().map(|pattern| pattern.follows.clone()).collect();
        let answers = answers.of(name, &inputs.patterns);
        let tally = Tally { function: name.to_owned(), ..Tally::default() };
        Self { reference, function, inputs, follows, answers, tally, stalls: 0, too_long: 0, corpus, bar }
    }

    pub(super) fn make(&mut self, wanted: usize) -> Result<()> {
        let count = |answer| self.answers.iter().filter(|it| **it == answer).count();
        let open = count(None);
        let for_questions = if open > 0 { wanted / 3 } else { 0 };
        let covered = wanted - for_questions;
        let plain = if count(Some(Answer::Yes)) > 0 { covered / 4 } else { covered };
        // A pattern that most changes break must not drown the others.
        let mut room = vec![(3 * for_questions).div_ceil(open.max(1)); self.answers.len()];
        for (stage, until) in
            [(Stage::Plain, plain), (Stage::Allowed, covered), (Stage::Open, wanted), (Stage::Rest, wanted)]
        {
            let most_made = self.tally.made + until.saturating_sub(self.tally.inputs).saturating_mul(MOST_MADE);
            while self.tally.inputs < until && self.tally.made < most_made && self.stalls < MOST_STALLS {
                let is_wanted = |broken: &[usize]| match (stage, Standing::of(broken, &self.follows, &self.answers)) {
                    (_, Standing::Untried) => false,
                    (Stage::Plain, _) => broken.is_empty(),
                    (Stage::Allowed, standing) => matches!(standing, Standing::Covered(_)),
                    (Stage::Open, standing) => matches!(standing, Standing::Open(it) if room[it] > 0),
                    (Stage::Rest, _) => true,
                };
                let Some(input) = self.inputs.make(is_wanted) else { break };
                if let Standing::Open(pattern) = self.try_input(&input)? {
                    room[pattern] = room[pattern].saturating_sub(1);
                }
            }
        }
        Ok(())
    }

    pub(super) fn take_from_the_class(&mut self, own: &[&Value]) -> Result<()> {
        for input in own {
            if self.standing(input) != Standing::Untried && self.inputs.adopt(input) {
                let before = self.tally.inputs;
                self.try_input(input)?;
                self.tally.from_the_class += self.tally.inputs - before;
            }
        }
        Ok(())
    }

    fn standing(&self, input: &Value) -> Standing {
        Standing::of(&self.inputs.patterns.broken_by(input), &self.follows, &self.answers)
    }

    /// Runs the repair, and keeps the case. An input that gives none is untried.
    fn try_input(&mut self, input: &Value) -> Result<Standing> {
        let tried = self.reference.case_for(self.function, input, CallMode::Quick)?;
        self.tally.made += 1;
        self.tally.fitted_types += usize::from(!matches!(tried, Err(Unfit::Types)));
        let Ok(generated) = tried else { return Ok(Standing::Untried) };
        let outcome = &generated.repair.call.outcome;
        if matches!(outcome, Outcome::Refused(_)) || outcome.to_value().to_string().len() > LONGEST_OUTCOME {
            self.too_long += 1;
            return Ok(Standing::Untried);
        }
        self.tally.inputs += 1;
        self.bar.inc(1);
        let standing = self.standing(input);
        self.tally.covered += usize::from(matches!(standing, Standing::Covered(_)));
        if generated.is_sound() {
            if self.tally.inputs <= RUN_AGAIN || self.tally.inputs.is_multiple_of(RUN_AGAIN) {
                let _ = self.reference.case_for(self.function, input, CallMode::Confirming)?;
            }
            self.inputs.learn(input, outcome);
            self.corpus.cases.push(Placed { generated, standing: standing.clone() });
        } else {
            self.stalls += usize::from(matches!(
                outcome,
                Outcome::Timeout | Outcome::Crash(Crash::OutOfMemory | Crash::StackOverflow)
            ));
            self.corpus.faults.push(Placed { generated, standing: standing.clone() });
        }
        Ok(standing)
    }

    pub(super) fn finish(self, wanted: usize) {
        let Self { reference, function, inputs, follows, answers, tally, stalls, too_long, corpus, .. } = self;
        let name = reference.name(function);
        let Tally { made, fitted_types, inputs: kept, .. } = tally;
        let shortfall = if stalls == MOST_STALLS {
            Some(format!("the repair was slow or crashed on {stalls} inputs, so no more were made"))
        } else if kept >= wanted {
            None
        } else if made == 0 {
            Some("no input could be made that its tables lack".to_owned())
        } else if fitted_types > 0 && kept + too_long == 0 {
            Some(format!("`assume {name}` rejected every one of {}", counted(fitted_types, "input")))
        } else if kept * 2 < wanted && kept * 4 < made {
            Some(format!(
                "only {kept} of {made} inputs fitted, so this hunt means little; more cases give it more to start from"
            ))
        } else {
            None
        };
        let unchecked = reference.contracts[function].accepts_anything();
        let unseen = inputs.blind_spots().join(", or ");
        let notes = [
            shortfall,
            (!unseen.is_empty()).then(|| format!("no input has {unseen}, since no case does; add one")),
            unchecked.then(|| "its cases without `expected` share no check, so any answer is accepted".to_owned()),
            (too_long > 0).then(|| {
                format!("{} left out, since the repair's answer is too long or is no JSON", counted(too_long, "input"))
            }),
        ];
        corpus.warnings.extend(notes.into_iter().flatten().map(|note| format!("`{name}`: {note}")));
        corpus.tallies.push(tally);
        let familiar = Familiar::of(reference.known[function].iter().map(|(case, _)| &case.input));
        corpus.scopes.push(Scope { patterns: inputs.patterns, follows, answers, familiar });
    }
}
