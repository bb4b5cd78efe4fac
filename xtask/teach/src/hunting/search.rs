//! From all the differences that a first look shows to a few plain inputs that are worth confirming.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use casebook_course::{parallel, progress};
use casebook_engine::outcome::Outcome;
use casebook_engine::runner::Purpose;
use casebook_engine::value::Value;

use super::answers::Standing;
use super::corpus::{Corpus, Placed};
use super::reference::{CallMode, GeneratedCase, Reference};
use super::shrink::{self, Attempt};
use super::suspect::{Suspect, Sweep, differs};

/// Fewer students than this are no reason to doubt the repair.
const LEAST_TO_DOUBT: usize = 3;
/// After this many differences that come to nothing, a suspect's others are left.
const MOST_TRIES: usize = 5;
/// This many students stand for the class while the findings are chosen.
const SAMPLE: usize = 15;
const MOST_GROUPS: usize = 8;

pub(crate) struct Search<'a> {
    pub(crate) reference: &'a Reference<'a>,
    pub(crate) corpus: &'a Corpus,
    pub(crate) suspects: &'a [Suspect],
    /// This says whether the suspects are students, whose number means something.
    pub(crate) is_a_class: bool,
    pub jobs: usize,
}

impl Search<'_> {
    pub(crate) fn sweep(&self) -> Vec<Sweep> {
        let bar = progress::bar("hunting", self.suspects.len());
        parallel::map(self.suspects, self.jobs, |suspect| {
            let sweep = suspect.sweep(self.reference, self.corpus);
            bar.inc(1);
            sweep
        })
    }

    /// Says whether these suspects are most of the class.
    pub(crate) fn are_most(&self, suspects: impl Iterator<Item = usize>) -> bool {
        let count: usize = suspects.map(|it| self.suspects[it].names.len()).sum();
        self.is_a_class && count >= LEAST_TO_DOUBT && 2 * count > self.suspects.iter().map(|it| it.names.len()).sum()
    }

    /// Gives small covered inputs that catch each suspect who can be caught, and at most one for each function on which
    /// most of the class differs. A suspect's plainest difference is taken first, so that an odd one cannot hide it.
    pub(crate) fn leads(&self, sweeps: &[Sweep]) -> Result<Vec<Placed>> {
        let mut who = BTreeMap::<usize, Vec<usize>>::new();
        for (suspect, sweep) in sweeps.iter().enumerate().filter(|(it, _)| !self.suspects[*it].is_known_wrong) {
            let covered =
                sweep.differences.iter().filter(|&&at| matches!(self.corpus.cases[at].standing, Standing::Covered(_)));
            covered.filter(|_| !sweep.has_failed).for_each(|&at| who.entry(at).or_default().push(suspect));
        }
        let mut inputs: Vec<_> = who.into_iter().map(|(at, who)| (&self.corpus.cases[at], who)).collect();
        inputs.sort_by_cached_key(|(placed, _)| (placed.standing.rank(), placed.generated.size()));
        let mut left: BTreeSet<_> = inputs.iter().flat_map(|(_, who)| who.clone()).collect();
        // An input that a quarter of the class fails may shrink into one that most fail.
        let may_be_doubt = inputs.iter().any(|(_, who)| self.are_most(who.iter().chain(who).copied()));
        let mut tries = vec![0; self.suspects.len()];
        let mut doubted = BTreeSet::new();
        let mut leads = Vec::new();
        for (placed, who) in inputs {
            let function = placed.generated.function;
            if self.are_most(who.iter().copied()) {
                if doubted.insert(function) {
                    let small = self.shrink(placed, who[0])?;
                    let is_still_most = self.sample_differs(&small.generated)?;
                    leads.push(if is_still_most { small } else { self.again(placed)? });
                }
                continue;
            }
            let Some(first) = who.iter().copied().find(|it| left.contains(it)) else { continue };
            let small = self.shrink(placed, first)?;
            let is_a_doubt = may_be_doubt && self.sample_differs(&small.generated)?;
            let group: Vec<_> = who.into_iter().filter(|it| left.contains(it)).collect();
            let caught = self.differing(&small.generated, &group)?;
            if is_a_doubt {
                caught.iter().for_each(|&it| tries[it] += 1);
                leads.extend(doubted.insert(function).then_some(small));
            } else if !caught.is_empty() {
                left.retain(|it| !caught.contains(it));
                leads.push(small);
            }
            tries[first] += 1;
            left.retain(|&it| tries[it] < MOST_TRIES);
        }
        leads.extend(self.hidden_behind_questions(sweeps)?);
        Ok(leads)
    }

    /// A plain mistake may have shown only on inputs that break a pattern too. The rarest ways to differ are tried.
    fn hidden_behind_questions(&self, sweeps: &[Sweep]) -> Result<Vec<Placed>> {
        let mut alike = BTreeMap::<_, Vec<_>>::new();
        for (suspect, sweep) in
            sweeps.iter().enumerate().filter(|(it, sweep)| !sweep.has_failed && !self.suspects[*it].is_known_wrong)
        {
            // Covered cases come first, so a suspect whose first difference is open has no other kind.
            let first =
                sweep.differences.first().filter(|&&at| matches!(self.corpus.cases[at].standing, Standing::Open(_)));
            first.into_iter().for_each(|&at| alike.entry(at).or_default().push(suspect));
        }
        let mut groups = Vec::from_iter(alike);
        groups.sort_by_key(|(_, suspects)| suspects.len());
        groups.truncate(MOST_GROUPS);
        let shrunk =
            parallel::map(&groups, self.jobs, |(at, suspects)| self.shrink(&self.corpus.cases[*at], suspects[0]));
        let mut shrunk = shrunk.into_iter().collect::<Result<Vec<_>>>()?;
        shrunk.retain(|placed| matches!(placed.standing, Standing::Covered(_)));
        Ok(shrunk)
    }

    /// Shrinks an input for as long as `suspect` differs on it, and it breaks no further pattern.
    pub(crate) fn shrink(&self, placed: &Placed, suspect: usize) -> Result<Placed> {
        let function = placed.generated.function;
        let scope = &self.corpus.scopes[function];
        let running = self.suspects[suspect].start(self.reference, CallMode::Quick.purpose());
        let mut broken = scope.patterns.broken_by(&placed.generated.case.input);
        let mut attempt = |input: &Value| {
            let mut tried = Attempt { still_shows: false, has_hung: false };
            let breaks = scope.patterns.broken_by(input);
            let standing = scope.standing(input);
            let is_as_plain = matches!(standing, Standing::Covered(_)) || standing == placed.standing;
            if !is_as_plain || breaks.iter().any(|it| !broken.contains(it)) {
                return Ok(tried);
            }
            let Ok(generated) = self.reference.case_for(function, input, CallMode::Quick)? else { return Ok(tried) };
            let seen = generated
                .is_sound()
                .then(|| running.on(&generated, &CallMode::Quick.limited(&generated.case)).ok())
                .flatten();
            tried.has_hung = seen.iter().chain([&generated.repair]).any(|seen| seen.call.outcome == Outcome::Timeout);
            tried.still_shows = seen.is_some_and(|seen| differs(&seen));
            if tried.still_shows {
                broken = breaks;
            }
            Ok(tried)
        };
        let mut small = placed.generated.case.input.clone();
        // The difference may have nothing to do with the patterns that the input breaks.
        loop {
            small = shrink::smallest(&small, &scope.familiar, &mut attempt)?;
            let breaks = scope.patterns.broken_by(&small);
            let mut plainer = None;
            for other in breaks.iter().flat_map(|&pattern| scope.patterns.counterparts(&small, pattern)) {
                if scope.patterns.broken_by(&other).len() < breaks.len() && attempt(&other)?.still_shows {
                    plainer = Some(other);
                    break;
                }
            }
            match plainer {
                Some(other) => small = other,
                None => break,
            }
        }
        match self.reference.case_for(function, &small, CallMode::Confirming)?.ok().filter(GeneratedCase::is_sound) {
            Some(generated) => Ok(Placed { generated, standing: scope.standing(&small) }),
            None => self.again(placed),
        }
    }

    /// Has fresh processes of the repair give the expectation, which a first look cannot be trusted for.
    fn again(&self, Placed { generated, standing }: &Placed) -> Result<Placed> {
        let confirmed = self.reference.case_for(generated.function, &generated.case.input, CallMode::Confirming)?;
        Ok(Placed { generated: confirmed.unwrap_or_else(|_| generated.clone()), standing: standing.clone() })
    }

    fn sample_differs(&self, generated: &GeneratedCase) -> Result<bool> {
        let sample: Vec<_> = (0..self.suspects.len()).step_by(self.suspects.len().div_ceil(SAMPLE)).collect();
        let differing = self.differing(generated, &sample)?;
        Ok(if sample.len() == self.suspects.len() {
            self.are_most(differing.into_iter())
        } else {
            2 * differing.len() > sample.len()
        })
    }

    /// Keeps those of `suspects` who differ in a clean process.
    fn differing(&self, generated: &GeneratedCase, suspects: &[usize]) -> Result<Vec<usize>> {
        let seen = parallel::map(suspects, self.jobs, |&suspect| {
            let running = self.suspects[suspect].start(self.reference, Purpose::Feedback);
            Ok(running.difference_on(generated)?.map(|_| suspect))
        });
        seen.into_iter().filter_map(Result::transpose).collect()
    }
}
