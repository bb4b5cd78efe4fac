//! From all the differences that a first look shows to a few small, confirmed ones.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use casebook_course::{parallel, progress};
use casebook_engine::exercise::CaseRef;
use casebook_engine::outcome::Outcome;
use casebook_engine::runner::Observation;
use casebook_engine::value::Value;

use super::corpus::Corpus;
use super::reference::{CallMode, GeneratedCase, Reference};
use super::shrink::{self, Attempt};
use super::suspect::{self, Suspect, Sweep, differs};

/// Fewer students than this who agree are no reason to doubt the repair.
const LEAST_TO_DOUBT: usize = 3;
const MOST_DOUBTS: usize = 3;
/// After this many differences that no fresh process repeats, a suspect's others are left.
const MOST_UNCONFIRMED: usize = 5;
/// An input has to go on catching this many suspects while it shrinks.
const SAMPLE: usize = 3;

pub struct Finding {
    pub(crate) generated: GeneratedCase,
    /// Each suspect that differs comes with what it did. This is empty where the repair itself is at fault.
    pub(crate) differs: Vec<(usize, Observation)>,
    /// This says whether most of the class agrees against the repair.
    pub(crate) is_in_doubt: bool,
}

impl Finding {
    pub(crate) fn catches(&self, suspect: usize) -> bool {
        self.differs.iter().any(|(it, _)| *it == suspect)
    }

    pub(crate) fn is_a_case(&self) -> bool {
        self.generated.is_sound() && !self.is_in_doubt
    }
}

pub(crate) struct Search<'a> {
    pub(crate) reference: &'a Reference<'a>,
    pub(crate) corpus: &'a Corpus,
    pub(crate) suspects: &'a [Suspect],
    /// This says whether the suspects are students, whose agreement means something.
    pub(crate) is_a_class: bool,
    pub jobs: usize,
}

/// Who differed on one input at a first look, and how.
type Differing<'a> = BTreeMap<usize, &'a str>;

impl Search<'_> {
    /// Gives the findings, and a sweep for each suspect.
    pub(crate) fn run(&self) -> Result<(Vec<Finding>, Vec<Sweep>)> {
        let hunted = self.corpus.as_exercise(self.reference.exercise);
        let bar = progress::bar("hunting", self.suspects.len());
        let sweep = |suspect: &Suspect| {
            let sweep = suspect.sweep(self.reference, self.corpus, &hunted);
            bar.inc(1);
            sweep
        };
        let mut sweeps = parallel::map(self.suspects, self.jobs, sweep);
        drop(bar);
        let _spinner = progress::spinner("shrinking");
        let mut inputs: BTreeMap<CaseRef, Differing> = BTreeMap::new();
        for (suspect, sweep) in sweeps.iter().enumerate().filter(|(_, sweep)| !sweep.has_failed) {
            for (at, gist) in &sweep.differences {
                inputs.entry(*at).or_default().insert(suspect, gist);
            }
        }
        let mut inputs: Vec<_> = inputs.into_iter().map(|(at, who)| (self.corpus.case_at(at), who)).collect();
        inputs.sort_by_cached_key(|(generated, _)| generated.size());
        let (doubtful, plain): (Vec<_>, Vec<_>) =
            inputs.into_iter().partition(|(_, who)| self.most_agree(&Vec::from_iter(who.clone()), |a, b| a == b));
        let usable: Vec<_> = (0..sweeps.len()).filter(|suspect| !sweeps[*suspect].has_failed).collect();
        let mut findings = self.cover(plain, &usable, usize::MAX)?;
        findings.extend(self.cover(doubtful, &usable, MOST_DOUBTS)?);
        let findings = fewest(findings);
        for (suspect, sweep) in sweeps.iter_mut().enumerate() {
            if !sweep.has_failed && !sweep.differences.is_empty() && !findings.iter().any(|it| it.catches(suspect)) {
                sweep.note =
                    Some("it differed at a first look, but not in a fresh process; it may keep state".to_owned());
            }
        }
        Ok((findings, sweeps))
    }

    /// Keeps taking the smallest of the inputs that catch the most suspects who are not caught yet.
    fn cover(
        &self,
        mut inputs: Vec<(&GeneratedCase, Differing)>,
        usable: &[usize],
        most: usize,
    ) -> Result<Vec<Finding>> {
        let mut left: BTreeSet<_> = inputs.iter().flat_map(|(_, who)| who.keys().copied()).collect();
        let mut findings = Vec::new();
        let mut unconfirmed = vec![0; self.suspects.len()];
        while findings.len() < most {
            let caught = |who: &Differing| who.keys().copied().filter(|it| left.contains(it)).collect::<Vec<_>>();
            let best = (0..inputs.len()).min_by_key(|&it| Reverse(caught(&inputs[it].1).len()));
            let Some((generated, who)) = best.map(|it| inputs.remove(it)).filter(|(_, who)| !caught(who).is_empty())
            else {
                break;
            };
            let group = caught(&who);
            let bystander = usable.iter().copied().find(|it| !who.contains_key(it));
            let small = self.shrink(generated, &group, bystander)?;
            let mut tries = vec![&small, &generated.case.input];
            tries.dedup();
            for input in tries {
                let Some(finding) = self.confirm(generated.function, input, usable)? else { continue };
                let is_the_same_sort = !finding.is_in_doubt || *input == generated.case.input || most == MOST_DOUBTS;
                if is_the_same_sort && group.iter().any(|it| left.contains(it) && finding.catches(*it)) {
                    left.retain(|it| !finding.catches(*it));
                    findings.push(finding);
                }
                if group.iter().all(|it| !left.contains(it)) {
                    break;
                }
            }
            for suspect in group {
                unconfirmed[suspect] += 1;
            }
            left.retain(|it| unconfirmed[*it] < MOST_UNCONFIRMED);
        }
        Ok(findings)
    }

    /// One who agreed with the repair has to go on agreeing, or the input might shrink into what the contract leaves
    /// open.
    fn shrink(&self, generated: &GeneratedCase, group: &[usize], bystander: Option<usize>) -> Result<Value> {
        let sample = group.iter().step_by(group.len().div_ceil(SAMPLE)).map(|it| (*it, true));
        let start = |suspect: usize| self.suspects[suspect].start(self.reference, CallMode::Quick.purpose());
        let asked: Vec<_> = sample.chain(bystander.map(|it| (it, false))).map(|(it, must)| (start(it), must)).collect();
        shrink::smallest(&generated.case.input, |input| {
            let mut tried = Attempt { still_shows: false, has_hung: false };
            let Ok(generated) = self.reference.case_for(generated.function, input, CallMode::Quick)? else {
                return Ok(tried);
            };
            tried.has_hung = generated.repair.call.outcome == Outcome::Timeout;
            let case = CallMode::Quick.limited(&generated.case);
            tried.still_shows = generated.is_sound()
                && asked.iter().all(|(suspect, must_differ)| {
                    let seen = suspect.on(&generated, &case).ok();
                    tried.has_hung |= seen.as_ref().is_some_and(|seen| seen.call.outcome == Outcome::Timeout);
                    seen.is_some_and(|seen| differs(&seen) == *must_differ)
                });
            Ok(tried)
        })
    }

    /// Runs the repair and every suspect in fresh processes.
    fn confirm(&self, function: usize, input: &Value, usable: &[usize]) -> Result<Option<Finding>> {
        let generated = self.reference.case_for(function, input, CallMode::Confirming)?;
        let Some(generated) = generated.ok().filter(GeneratedCase::is_sound) else { return Ok(None) };
        let seen = parallel::map(usable, self.jobs, |&suspect| {
            let seen = self.suspects[suspect]
                .start(self.reference, CallMode::Confirming.purpose())
                .on(&generated, &generated.case);
            seen.map(|seen| differs(&seen).then_some((suspect, seen)))
        });
        let differs: Vec<_> = seen.into_iter().filter_map(Result::transpose).collect::<Result<_>>()?;
        let is_in_doubt =
            self.most_agree(&differs, |a, b| suspect::agree(&a.call.outcome, &b.call.outcome, &generated.case));
        Ok(Some(Finding { generated, differs, is_in_doubt }))
    }

    fn most_agree<T>(&self, answers: &[(usize, T)], agree: impl Fn(&T, &T) -> bool) -> bool {
        let students = |suspect: usize| self.suspects[suspect].names.len();
        let is_most =
            |count: usize| count >= LEAST_TO_DOUBT && count * 2 > (0..self.suspects.len()).map(students).sum();
        let with = |one: &T| answers.iter().filter(|(_, other)| agree(one, other)).map(|(it, _)| students(*it)).sum();
        self.is_a_class
            && is_most(answers.iter().map(|(it, _)| students(*it)).sum())
            && answers.iter().any(|(_, one)| is_most(with(one)))
    }
}

/// Drops each case that catches only those whom the other cases catch.
fn fewest(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.sort_by_key(|finding| (finding.is_in_doubt, Reverse(finding.differs.len())));
    for position in (0..findings.len()).rev() {
        let finding = findings.remove(position);
        let others = || findings.iter().filter(|other| other.is_in_doubt == finding.is_in_doubt);
        if !finding.differs.iter().all(|(suspect, _)| others().any(|other| other.catches(*suspect))) {
            findings.insert(position, finding);
        }
    }
    findings
}
