//! The new cases of one hunt.

use anyhow::{Result, ensure};
use casebook_course::progress;
use casebook_engine::exercise::{CaseRef, Exercise};
use casebook_engine::outcome::{Crash, Outcome};
use casebook_engine::table::Table;
use casebook_engine::value::Value;
use casebook_engine::words::counted;
use indicatif::ProgressBar;
use serde::Serialize;

use super::inputs::{Inputs, Literals};
use super::reference::{CallMode, GeneratedCase, Reference, Unfit};

/// A hunt stops making inputs at this many times the number wanted, however few have fitted.
const MOST_MADE: usize = 8;
/// The repair is run again in fresh processes on this many inputs, which shows one that goes by chance or by the clock.
const RUN_AGAIN: usize = 50;
/// No more inputs are made after this many hangs and crashes of the repair, since each takes long.
const MOST_STALLS: usize = 20;
/// An outcome with longer JSON is left out, since every submission would have to send it.
const LONGEST_OUTCOME: usize = 16 << 10;

#[derive(Default)]
pub struct Corpus {
    /// This holds, for each function, the cases on which the repair is sound.
    pub cases: Vec<Vec<GeneratedCase>>,
    /// The repair failed these at a first look.
    pub(crate) faults: Vec<GeneratedCase>,
    pub(crate) tallies: Vec<Tally>,
    pub(crate) warnings: Vec<String>,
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
}

impl Corpus {
    /// Makes one input at a time, so that the processors have no say in which. The class's `own` inputs come on top.
    pub(crate) fn gather(
        reference: &Reference,
        literals: &Literals,
        own: &[&Value],
        wanted: usize,
        seed: u64,
    ) -> Result<Self> {
        let mut corpus = Self::default();
        let bar = progress::bar("making inputs", wanted);
        let count = reference.contracts.len();
        let own_function =
            reference.exercise.own_table().map(|(position, _)| &reference.exercise.tables[position].function);
        for function in 0..count {
            let name = reference.name(function);
            let known: Vec<_> =
                reference.known[function].iter().map(|(case, outcome)| (&case.input, *outcome)).collect();
            let mut inputs = Inputs::new(&known, literals, &|input| Ok(reference.checker.misfit(name, input)?), seed)?;
            let from_the_class = if own_function.is_some_and(|it| it == name) { inputs.begin_with(own) } else { 0 };
            bar.inc_length(from_the_class as u64);
            let left =
                wanted - corpus.tallies.iter().map(|it| it.inputs.saturating_sub(it.from_the_class)).sum::<usize>();
            let tally = Tally { function: name.to_owned(), from_the_class, ..Tally::default() };
            corpus.add(reference, inputs, tally, left.div_ceil(count - function) + from_the_class, &bar)?;
        }
        ensure!(
            corpus.inputs() > 0,
            "no new input could be tried, so nothing was hunted\n{}",
            corpus.warnings.join("\n")
        );
        Ok(corpus)
    }

    pub fn inputs(&self) -> usize {
        self.tallies.iter().map(|tally| tally.inputs).sum()
    }

    pub(crate) fn case_at(&self, at: CaseRef) -> &GeneratedCase {
        &self.cases[at.table][at.case]
    }

    /// Copies `original` with these cases in place of its own, in a table for each function.
    pub(crate) fn as_exercise(&self, original: &Exercise) -> Exercise {
        let table = |(function, cases): (&String, &Vec<GeneratedCase>)| {
            let mut table: Table = original.tables[0].clone();
            table.name = function.clone();
            table.function = function.clone();
            table.parent = None;
            table.hidden = true;
            table.cases = cases.iter().map(|generated| generated.case.clone()).collect();
            table
        };
        let tables = original.declarations.functions.iter().zip(&self.cases).map(table).collect();
        Exercise { home: original.home.clone(), declarations: original.declarations.clone(), tables }
    }

    /// Makes the cases of the next function.
    fn add(
        &mut self,
        reference: &Reference,
        mut inputs: Inputs,
        mut tally: Tally,
        wanted: usize,
        bar: &ProgressBar,
    ) -> Result<()> {
        let function = self.tallies.len();
        let mut cases = Vec::new();
        let name = reference.name(function);
        let mut stalls = 0;
        let mut too_long = 0;
        while tally.inputs < wanted && tally.made < wanted.saturating_mul(MOST_MADE) && stalls < MOST_STALLS {
            let Some(input) = inputs.next() else { break };
            let tried = reference.case_for(function, &input, CallMode::Quick)?;
            tally.made += 1;
            tally.fitted_types += usize::from(!matches!(tried, Err(Unfit::Types)));
            let Ok(generated) = tried else { continue };
            let outcome = &generated.repair.call.outcome;
            if matches!(outcome, Outcome::Refused(_)) || outcome.to_value().to_string().len() > LONGEST_OUTCOME {
                too_long += 1;
                continue;
            }
            tally.inputs += 1;
            bar.inc(1);
            if generated.is_sound() {
                if cases.len() < RUN_AGAIN {
                    let _ = reference.case_for(function, &input, CallMode::Confirming)?;
                }
                inputs.learn(&input, outcome);
                cases.push(generated);
            } else {
                stalls += usize::from(matches!(
                    outcome,
                    Outcome::Timeout | Outcome::Crash(Crash::OutOfMemory | Crash::StackOverflow)
                ));
                self.faults.push(generated);
            }
        }
        let Tally { made, fitted_types, inputs: kept, .. } = tally;
        let shortfall = if stalls == MOST_STALLS {
            Some(format!("the repair was slow or crashed on {stalls} inputs, so no more were made"))
        } else if kept == wanted {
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
        self.warnings.extend(notes.into_iter().flatten().map(|note| format!("`{name}`: {note}")));
        self.tallies.push(tally);
        self.cases.push(cases);
        Ok(())
    }
}
