//! Runs every suspect on the leads, in clean processes, and parts findings from questions.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use casebook_course::{parallel, progress};
use casebook_engine::runner::{Observation, Purpose};

use super::answers::{Answer, Answers, Standing};
use super::corpus::Placed;
use super::questions::Question;
use super::reference::GeneratedCase;
use super::search::Search;
use super::suspect::Sweep;

pub(crate) struct Finding {
    pub(crate) generated: GeneratedCase,
    /// Each suspect that differs comes with what it did. This is empty where the repair itself is at fault.
    pub(crate) differs: Vec<(usize, Observation)>,
    /// The input breaks a pattern for each of these, which the contract has to say.
    pub(crate) clauses: Vec<String>,
}

impl Finding {
    pub(crate) fn catches(&self, suspect: usize) -> bool {
        self.differs.iter().any(|(it, _)| *it == suspect)
    }

    /// The plainer of two findings sorts first.
    pub(crate) fn plainness(&self) -> (usize, usize) {
        (self.clauses.len(), self.generated.size())
    }
}

/// All that a search found.
pub(crate) struct Found {
    pub findings: Vec<Finding>,
    /// Those that affect most suspects come first.
    pub questions: Vec<Question>,
    /// Each suspect has one.
    pub sweeps: Vec<Sweep>,
}

impl Search<'_> {
    pub(crate) fn run(&self, answers: &Answers) -> Result<Found> {
        let mut sweeps = self.sweep();
        let _spinner = progress::spinner("shrinking");
        let leads = self.leads(&sweeps)?;
        let differences = self.differences_on(&leads, &sweeps)?;
        let mut findings = Vec::new();
        let mut questions = Vec::new();
        for (Placed { generated, standing }, differs) in leads.into_iter().zip(differences) {
            let name = self.reference.name(generated.function);
            if self.are_most(differs.iter().map(|(it, _)| *it)) {
                let question = Question::about_the_repair(name, &generated, &differs);
                if answers.to(&question.id) != Some(Answer::Yes) {
                    let is_asked = questions.iter().any(|it: &Question| it.generated.function == generated.function);
                    questions.extend((!answers.rule_out_doubts(name) && !is_asked).then_some(question));
                    continue;
                }
            }
            let clauses = self.clauses(generated.function, &standing);
            findings.extend((!differs.is_empty()).then_some(Finding { generated, differs, clauses }));
        }
        let findings = fewest(findings);
        let is_accused = |suspect: usize| findings.iter().any(|finding| finding.catches(suspect));
        let others: Vec<_> = (0..sweeps.len()).filter(|&it| !is_accused(it) && !sweeps[it].has_failed).collect();
        let on_open_patterns = parallel::map(&others, self.jobs, |&it| self.on_open_patterns(it, &sweeps[it]));
        let mut evidence = BTreeMap::<_, Vec<_>>::new();
        for (suspect, own) in others.into_iter().zip(on_open_patterns) {
            for (key, case) in own? {
                evidence.entry(key).or_default().push((case, suspect));
            }
        }
        let evidence = Vec::from_iter(evidence);
        for asked in parallel::map(&evidence, self.jobs, |((_, pattern), cases)| self.ask(*pattern, cases)) {
            questions.extend(asked?);
        }
        let questions = self.by_reach(questions);
        for (suspect, sweep) in sweeps.iter_mut().enumerate().filter(|(it, _)| !self.suspects[*it].is_known_wrong) {
            let is_told_of = is_accused(suspect) || questions.iter().any(|it| it.suspects.contains(&suspect));
            let could_be_ruled_out = sweep
                .differences
                .iter()
                .any(|&at| answers.rule_out_doubts(self.reference.name(self.corpus.cases[at].generated.function)));
            if !sweep.has_failed && !sweep.differences.is_empty() && !is_told_of {
                let note = match could_be_ruled_out {
                    true => "it differs where most of the class does, and a `no` in hunt.json rules such inputs out",
                    false => "it differed at a first look, but not in a fresh process; it may keep state",
                };
                sweep.note = Some(note.to_owned());
            }
        }
        Ok(Found { findings, questions, sweeps })
    }

    /// Puts first the question that affects most suspects, then the one that affects most of the others, and so on.
    fn by_reach(&self, mut questions: Vec<Question>) -> Vec<Question> {
        let mut ordered: Vec<Question> = Vec::new();
        let mut reached = BTreeSet::new();
        while !questions.is_empty() {
            let reach = |question: &Question| {
                let new = question.suspects.iter().filter(|it| !reached.contains(*it));
                (new.map(|&it| self.suspects[it].names.len()).sum::<usize>(), question.suspects.len())
            };
            let best = (0..questions.len()).min_by_key(|&at| Reverse(reach(&questions[at]))).unwrap_or(0);
            reached.extend(questions[best].suspects.clone());
            ordered.push(questions.remove(best));
        }
        ordered
    }

    pub(crate) fn clauses(&self, function: usize, standing: &Standing) -> Vec<String> {
        let Standing::Covered(allowed) = standing else { return Vec::new() };
        allowed.iter().map(|&pattern| self.corpus.scopes[function].patterns.clause(pattern)).collect()
    }

    /// Gives, for each lead, the suspects who differ on it and what they did.
    fn differences_on(&self, leads: &[Placed], sweeps: &[Sweep]) -> Result<Vec<Vec<(usize, Observation)>>> {
        let sound: Vec<_> = (0..leads.len()).filter(|&at| leads[at].generated.is_sound()).collect();
        let mut turns = Vec::new();
        for (suspect, sweep) in sweeps.iter().enumerate() {
            if !sweep.has_failed && !self.suspects[suspect].is_known_wrong {
                // Code that has hung may use up its time on every lead, so those waits are shared among the jobs.
                let leads_in_a_turn = if sweep.has_hung { 1 } else { sound.len().max(1) };
                turns.extend(sound.chunks(leads_in_a_turn).map(|positions| (suspect, positions)));
            }
        }
        let found = parallel::map(&turns, self.jobs, |&(suspect, positions)| {
            let running = self.suspects[suspect].start(self.reference, Purpose::Compare);
            positions.iter().map(|&at| running.difference_on(&leads[at].generated)).collect::<Result<Vec<_>>>()
        });
        let mut differences = vec![Vec::new(); leads.len()];
        for ((suspect, positions), found) in turns.into_iter().zip(found) {
            for (&at, seen) in positions.iter().zip(found?) {
                differences[at].extend(seen.map(|seen| (suspect, seen)));
            }
        }
        Ok(differences)
    }

    /// Gives the plainest case on which a suspect differs for each open pattern, by the function and the pattern.
    fn on_open_patterns(&self, suspect: usize, sweep: &Sweep) -> Result<BTreeMap<(usize, usize), usize>> {
        let mut plainest = BTreeMap::new();
        for &at in &sweep.differences {
            if let Placed { generated, standing: Standing::Open(pattern) } = &self.corpus.cases[at] {
                plainest.entry((generated.function, *pattern)).or_insert(at);
            }
        }
        let running = self.suspects[suspect].start(self.reference, Purpose::Compare);
        let mut confirmed = BTreeMap::new();
        for (key, at) in plainest {
            confirmed.extend(running.difference_on(&self.corpus.cases[at].generated)?.map(|_| (key, at)));
        }
        Ok(confirmed)
    }

    /// Each of `cases` is the position of a case that breaks `pattern`, with a suspect who differs on it.
    fn ask(&self, pattern: usize, cases: &[(usize, usize)]) -> Result<Option<Question>> {
        let mut cases = cases.to_vec();
        cases.sort();
        let mut example = None;
        let mut suspects = Vec::new();
        for (at, suspect) in cases {
            let placed = &self.corpus.cases[at];
            let is_known_wrong = self.suspects[suspect].is_known_wrong;
            if example.is_none() || is_known_wrong {
                let small = self.shrink(placed, suspect)?;
                let needs_the_breach = small.standing == placed.standing;
                // A near miss differs almost anywhere. It raises a question only where the pattern makes the difference.
                if is_known_wrong && !needs_the_breach {
                    continue;
                }
                example.get_or_insert(if needs_the_breach { small.generated } else { placed.generated.clone() });
            }
            suspects.push(suspect);
        }
        suspects.sort();
        Ok(example.map(|generated| Question::about_a_pattern(self, pattern, generated, suspects)))
    }
}

/// Drops each finding whose suspects are all caught by others that are no less plain.
fn fewest(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.sort_by_key(|finding| (finding.clauses.len(), Reverse(finding.differs.len()), finding.plainness()));
    for position in (0..findings.len()).rev() {
        let finding = findings.remove(position);
        let others = || findings.iter().filter(|other| other.clauses.len() <= finding.clauses.len());
        if !finding.differs.iter().all(|(suspect, _)| others().any(|other| other.catches(*suspect))) {
            findings.insert(position, finding);
        }
    }
    findings
}
