//! Works out from the pins what a student's outcomes on the public cases amount to.

use crate::declarations::CANDIDATE;
use crate::exercise::{CaseRef, Exercise, Scope, Slot, Verdicts};
use crate::judge::Verdict;

#[derive(Clone, Debug, PartialEq)]
pub enum Diagnosis {
    AllPass,
    OriginalBug,
    /// The outcomes are the same as those of this near miss.
    NearMiss(String),
    /// The failing cases, parted by whether the candidate passed them.
    Other {
        broken: Vec<CaseRef>,
        unmended: Vec<CaseRef>,
    },
}

/// Gives the verdicts of `repaired` in `scope`, or `None` unless each case was run and decided.
pub fn decided<'a>(exercise: &Exercise, verdicts: &'a Verdicts, scope: Scope) -> Option<Vec<(CaseRef, &'a Verdict)>> {
    let verdict = |slot: Slot| Some((slot.at, verdicts.get(&slot).filter(|verdict| !verdict.is_undecided())?));
    exercise.slots_of(exercise.repaired(), scope).into_iter().map(verdict).collect()
}

impl Diagnosis {
    pub fn of(exercise: &Exercise, verdicts: &[(CaseRef, &Verdict)]) -> Self {
        let failed = || verdicts.iter().filter(|(_, verdict)| !verdict.passed());
        let Some((_, first_failure)) = failed().next() else { return Self::AllPass };
        let is_like = |name: &&String| {
            verdicts.iter().all(|(at, verdict)| match exercise.case(*at).pin(name) {
                Some(_) => verdict.fails_like.contains(name),
                None => verdict.passed(),
            })
        };
        let alike: Vec<_> = first_failure.fails_like.iter().filter(is_like).collect();
        match alike.first() {
            Some(_) if alike.iter().any(|name| *name == CANDIDATE) => Self::OriginalBug,
            Some(name) => Self::NearMiss((*name).clone()),
            None => {
                let (broken, unmended) =
                    failed().map(|(at, _)| *at).partition(|at| exercise.case(*at).pin(CANDIDATE).is_none());
                Self::Other { broken, unmended }
            }
        }
    }
}
