//! Code that meets every case, and is run on the new ones.

use std::time::{Duration, Instant};

use anyhow::Result;
use casebook_engine::declarations::REPAIRED;
use casebook_engine::judge::{Checked, judge};
use casebook_engine::outcome::{Call, Outcome};
use casebook_engine::runner::{Observation, Purpose, Runner};
use casebook_engine::table::Case;
use casebook_engine::words::counted;
use casebook_engine::workers::Runnable;

use super::corpus::{Corpus, Placed};
use super::reference::{GeneratedCase, Reference};
use crate::marking;

/// A sweep ends after this many crashes. Each needs a new worker, and may first fill the memory.
const MOST_CRASHES: usize = 10;
/// A suspect gets this long for each input, on average. Slower code would hold up the whole class.
const MOST_TIME: Duration = Duration::from_millis(10);
const LEAST_TIME_IN_ALL: Duration = Duration::from_secs(30);
/// A worker is given this many inputs at once.
const BATCH: usize = 250;

pub(crate) struct Suspect {
    /// These name the students who handed it in, or the variant that it is.
    pub names: Vec<String>,
    pub(crate) runnable: Runnable,
    pub(crate) implementation: String,
    /// A near miss is known to be wrong, so it gives rise only to questions.
    pub(crate) is_known_wrong: bool,
}

/// What a first look at all the new cases showed of one suspect.
#[derive(Default)]
pub(crate) struct Sweep {
    /// These are the positions in the corpus of the cases that it failed, in order.
    pub differences: Vec<usize>,
    pub inputs: usize,
    pub note: Option<String>,
    /// This says whether the machine stood in the way, so that the sweep shows nothing.
    pub(crate) has_failed: bool,
    pub(crate) has_hung: bool,
}

/// A suspect with workers of its own. Its checks run in the instructor's build.
pub(crate) struct RunningSuspect<'a> {
    reference: &'a Reference<'a>,
    implementation: &'a str,
    runner: Runner,
}

impl Suspect {
    pub(crate) fn start<'a>(&'a self, reference: &'a Reference, purpose: Purpose) -> RunningSuspect<'a> {
        RunningSuspect { reference, implementation: &self.implementation, runner: self.runnable.runner(purpose) }
    }

    pub(crate) fn sweep(&self, reference: &Reference, corpus: &Corpus) -> Sweep {
        let mut sweep = Sweep::default();
        let swept = self.start(reference, Purpose::Search).look_at(corpus, &mut sweep);
        sweep.has_failed = swept.is_err();
        sweep.note = match swept {
            Err(error) => Some(format!("{error:#}")),
            Ok(_) if sweep.inputs < corpus.cases.len() => {
                Some(format!("it hung, crashed or was slow, so it was run on only {}", counted(sweep.inputs, "input")))
            }
            Ok(undecided) => {
                (undecided > 0).then(|| format!("a check gave no answer on {}", counted(undecided, "input")))
            }
        };
        sweep
    }
}

impl RunningSuspect<'_> {
    /// Fills in the `sweep`, and counts the cases whose checks gave no answer.
    fn look_at(&self, corpus: &Corpus, sweep: &mut Sweep) -> Result<usize> {
        let deadline = Instant::now() + LEAST_TIME_IN_ALL.max(MOST_TIME * corpus.cases.len() as u32);
        let mut crashes = 0;
        let mut undecided = 0;
        let by_function = corpus.cases.chunk_by(|one, other| one.generated.function == other.generated.function);
        for batch in by_function.flat_map(|cases| cases.chunks(BATCH)) {
            let cases: Vec<_> = batch.iter().map(|it| &it.generated.case).collect();
            let function = self.reference.name(batch[0].generated.function);
            for (Placed { generated, .. }, outcome) in
                batch.iter().zip(self.runner.first_look(self.implementation, function, &cases)?)
            {
                sweep.inputs += 1;
                let seen = match outcome {
                    Some(outcome) if outcome == generated.repair.call.outcome => continue,
                    Some(outcome) => self.judged(generated, &generated.case, vec![outcome.into()])?,
                    None => self.on(generated, &generated.case)?,
                };
                crashes += usize::from(matches!(seen.call.outcome, Outcome::Crash(_)));
                undecided += usize::from(seen.verdict.is_undecided());
                sweep.differences.extend(differs(&seen).then_some(sweep.inputs - 1));
                sweep.has_hung = seen.call.outcome == Outcome::Timeout;
                if sweep.has_hung || crashes == MOST_CRASHES || Instant::now() > deadline {
                    return Ok(undecided);
                }
            }
        }
        Ok(undecided)
    }

    /// `case` is that of `generated`, perhaps with another limit.
    pub(crate) fn on(&self, generated: &GeneratedCase, case: &Case) -> Result<Observation> {
        let calls = marking::calls(&self.runner, self.implementation, self.reference.name(generated.function), case)?;
        self.judged(generated, case, calls)
    }

    /// Gives what the suspect did on a case, if that differs from the repair.
    pub(crate) fn difference_on(&self, generated: &GeneratedCase) -> Result<Option<Observation>> {
        Ok(Some(self.on(generated, &generated.case)?).filter(differs))
    }

    fn judged(&self, generated: &GeneratedCase, case: &Case, mut calls: Vec<Call>) -> Result<Observation> {
        if calls.len() == 1 && calls[0].outcome == generated.repair.call.outcome {
            // The checks have passed this very answer.
            let call = calls.remove(0);
            let checked = Checked::Problems(Vec::new());
            return Ok(Observation {
                verdict: judge(case, REPAIRED, &call.outcome, &checked),
                call,
                checked,
                another_time: None,
            });
        }
        // What stood in the repair's way too is no excuse for differing from it.
        for call in &mut calls {
            call.obstacle.take_if(|obstacle| Some(&*obstacle) == generated.repair.call.obstacle.as_ref());
        }
        Ok(self.reference.checker.assess(REPAIRED, case, calls)?)
    }
}

/// A failure that met an obstacle accuses nobody.
pub(crate) fn differs(seen: &Observation) -> bool {
    !seen.verdict.passed() && !seen.verdict.is_undecided() && seen.call.obstacle.is_none()
}
