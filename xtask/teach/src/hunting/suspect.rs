//! Code that meets every case, and is run on the new ones.

use std::time::{Duration, Instant};

use anyhow::Result;
use casebook_course::run::{self, Next, Observer};
use casebook_engine::declarations::REPAIRED;
use casebook_engine::exercise::{CaseRef, Exercise, Scope, Slot};
use casebook_engine::judge::{Checked, judge};
use casebook_engine::outcome::Outcome;
use casebook_engine::runner::{Observation, Purpose, Runner};
use casebook_engine::table::Case;
use casebook_engine::words::counted;
use casebook_engine::workers::Runnable;

use super::corpus::Corpus;
use super::reference::{GeneratedCase, Reference};
use crate::marking;

/// A sweep ends after this many crashes. Each needs a new worker, and may first fill the memory.
const MOST_CRASHES: usize = 10;
/// A suspect gets this long for each input, on average. Slower code would hold up the whole class.
const MOST_TIME: Duration = Duration::from_millis(10);
const LEAST_TIME_IN_ALL: Duration = Duration::from_secs(30);

pub struct Suspect {
    /// These name the students who handed it in, or the variant that it is.
    pub names: Vec<String>,
    pub(crate) runnable: Runnable,
    pub(crate) implementation: String,
}

/// What a first look at all the new cases showed of one suspect.
#[derive(Default)]
pub(crate) struct Sweep {
    /// This holds each case that it failed, with a short form of what it did.
    pub differences: Vec<(CaseRef, String)>,
    pub inputs: usize,
    pub note: Option<String>,
    /// This says whether the machine stood in the way, so that the sweep shows nothing.
    pub(crate) has_failed: bool,
}

/// A suspect with workers of its own. Its checks run in the instructor's build.
pub struct RunningSuspect<'a> {
    reference: &'a Reference<'a>,
    implementation: &'a str,
    runner: Runner,
}

impl Suspect {
    pub fn start<'a>(&'a self, reference: &'a Reference, purpose: Purpose) -> RunningSuspect<'a> {
        RunningSuspect { reference, implementation: &self.implementation, runner: self.runnable.runner(purpose) }
    }

    /// `hunted` is the corpus as an exercise.
    pub(crate) fn sweep(&self, reference: &Reference, corpus: &Corpus, hunted: &Exercise) -> Sweep {
        let slots = hunted.slots_of(hunted.repaired(), Scope::All);
        let allowed = LEAST_TIME_IN_ALL.max(MOST_TIME * slots.len() as u32);
        let mut sweep = Sweep::default();
        let start = Instant::now();
        let mut crashes = 0;
        let mut undecided = 0;
        let sweeping = Sweeping { suspect: self.start(reference, Purpose::Search), corpus };
        let swept = run::each_slot(hunted, &sweeping, &slots, 1, |slot, seen| {
            let outcome = &seen.call.outcome;
            sweep.inputs += 1;
            crashes += usize::from(matches!(outcome, Outcome::Crash(_)));
            undecided += usize::from(seen.verdict.is_undecided());
            if differs(&seen) {
                sweep.differences.push((slot.at, gist(outcome, hunted.case(slot.at))));
            }
            let is_costly = *outcome == Outcome::Timeout || crashes == MOST_CRASHES || start.elapsed() > allowed;
            Ok(if is_costly { Next::Stop } else { Next::GoOn })
        });
        sweep.has_failed = swept.is_err();
        sweep.note = match swept {
            Err(error) => Some(format!("{error:#}")),
            Ok(()) if sweep.inputs < slots.len() => {
                Some(format!("it hung, crashed or was slow, so it was run on only {}", counted(sweep.inputs, "input")))
            }
            Ok(()) => (undecided > 0).then(|| format!("a check gave no answer on {}", counted(undecided, "input"))),
        };
        sweep
    }
}

impl RunningSuspect<'_> {
    /// `case` is that of `generated`, perhaps with another limit.
    pub(crate) fn on(&self, generated: &GeneratedCase, case: &Case) -> Result<Observation> {
        let mut calls =
            marking::calls(&self.runner, self.implementation, self.reference.name(generated.function), case)?;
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

/// A suspect on its way through the new cases.
struct Sweeping<'a> {
    suspect: RunningSuspect<'a>,
    corpus: &'a Corpus,
}

impl Observer for Sweeping<'_> {
    fn observe(&self, _: &Exercise, slot: Slot) -> Result<Observation> {
        let generated = self.corpus.case_at(slot.at);
        self.suspect.on(generated, &generated.case)
    }
}

/// A failure that met an obstacle accuses nobody.
pub(crate) fn differs(seen: &Observation) -> bool {
    !seen.verdict.passed() && !seen.verdict.is_undecided() && seen.call.obstacle.is_none()
}

/// Gives one text for outcomes that agree. A suspect's own wording of a panic or an error is no disagreement.
fn gist(outcome: &Outcome, case: &Case) -> String {
    match outcome {
        Outcome::Returns(value) => casebook_engine::hash::sha256(case.rules.canonical(value).to_string().as_bytes()),
        other => format!("{:?}", std::mem::discriminant(other)),
    }
}

/// Says whether two outcomes have one [`gist`], or are alike within the case's tolerance.
pub(crate) fn agree(one: &Outcome, other: &Outcome, case: &Case) -> bool {
    gist(one, case) == gist(other, case) || one.is_like(other, &case.rules)
}
