//! Says what a student's own cases have shown on their machine, and what they cannot show there.

use super::{BAD, NOTICE, STRONG, some_of, visible};
use crate::exercise::{CaseRef, Exercise, Scope, Slot, Verdicts};
use crate::judge::Conformance;
use crate::words::counted;

const MOST_NAMED: usize = 4;

/// Reports on the student's cases, if the exercise has a table for them. `verdicts` include those of its review slots.
pub fn so_far(exercise: &Exercise, verdicts: &Verdicts) -> String {
    let Some((position, own)) = exercise.own_table() else { return String::new() };
    let table = &exercise.tables[position];
    let cases = exercise.cases_of(position).collect::<Vec<_>>();
    let ids = |holds: &dyn Fn(CaseRef) -> bool| -> Vec<_> {
        cases.iter().filter(|at| holds(**at)).map(|at| exercise.case(*at).id.clone()).collect()
    };
    let with = |name: &str, conformance: Conformance| {
        let implementation = exercise.declarations.position(name).unwrap_or(usize::MAX);
        ids(&|at| verdicts.get(&Slot { implementation, at }).is_some_and(|verdict| verdict.conformance == conformance))
    };
    let path = visible::line(&table.source.path);
    let percent = (own.share * 100.0).round();
    let mut lines = vec![match cases.len() {
        0 => format!(
            "{NOTICE}none yet{NOTICE:#}. Add up to {} to {path}; they are {percent}% of the mark.",
            own.max_cases
        ),
        count => {
            let met = with(crate::declarations::REPAIRED, Conformance::Passes).len();
            format!(
                "your {} meets {met} of your {}; up to {} count.",
                exercise.home.conventions.words.work,
                counted(count, "case"),
                own.max_cases
            )
        }
    }];
    if !own.left_out.is_empty() {
        lines.push(format!(
            "{BAD}Only the first {} count{BAD:#}, so these were not run: {}.",
            own.max_cases,
            some_of(&own.left_out, MOST_NAMED)
        ));
    }
    let failed = with(crate::declarations::REPAIRED, Conformance::Fails);
    if !failed.is_empty() {
        lines.push(format!(
            "It fails `{}`. Either the case or the code is wrong; the contract decides.",
            some_of(&failed, MOST_NAMED).replace(", ", "`, `")
        ));
    }
    let public: Vec<_> =
        exercise.cases(Scope::Public).into_iter().filter(|at| exercise.table(*at).function == table.function).collect();
    let copied = ids(&|at| public.iter().any(|other| exercise.case(*other).input == exercise.case(at).input));
    if !copied.is_empty() {
        lines.push(format!(
            "A public case has the same input, so these are unlikely to catch anything: {}.",
            some_of(&copied, MOST_NAMED)
        ));
    }
    let refuting = |name: &str| refuting(exercise, verdicts, name);
    let width = exercise.declarations.proposals.iter().map(String::len).max().unwrap_or(0);
    for name in &exercise.declarations.proposals {
        lines.push(match &refuting(name)[..] {
            [] => format!("{name:width$}  still standing"),
            by => format!("{name:width$}  refuted by {}", some_of(by, MOST_NAMED)),
        });
    }
    if exercise.declarations.proposals.len() > 1
        && exercise.declarations.proposals.iter().all(|name| !refuting(name).is_empty())
    {
        lines.push(format!(
            "{NOTICE}Every patch is refuted{NOTICE:#}. If one of them is right, one of your cases is not."
        ));
    }
    let advice = match cases.len() {
        0 => "Each earns by catching wrong code that passes every public case. The table's `example` shows the form.",
        _ => {
            "This run cannot show that a case is valid, since your code may share its mistake.\n  \
             Grading first tries each on the instructor's repair, and an invalid one costs as much as a catch earns."
        }
    };
    lines.push(advice.to_owned());
    format!("{STRONG}your cases{STRONG:#}: {}\n", lines.join("\n  "))
}

/// Names the student's cases that `proposal` fails.
fn refuting(exercise: &Exercise, verdicts: &Verdicts, proposal: &str) -> Vec<String> {
    let conformance = |name: &str, at| {
        let slot = Slot { implementation: exercise.declarations.position(name)?, at };
        verdicts.get(&slot).map(|verdict| verdict.conformance)
    };
    // A case that does not fit, or lies outside the contract, shows nothing of a patch.
    let refutes = |at: &CaseRef| {
        conformance(proposal, *at) == Some(Conformance::Fails)
            && conformance(crate::declarations::REPAIRED, *at) != Some(Conformance::Undecided)
    };
    let cases = exercise.own_table().into_iter().flat_map(|(position, _)| exercise.cases_of(position));
    cases.filter(refutes).map(|at| exercise.case(at).id.clone()).collect()
}

/// Says what the student has still to do to their table, if anything.
pub fn unfinished(exercise: &Exercise, verdicts: &Verdicts) -> Option<String> {
    let (position, own) = exercise.own_table()?;
    let table = &exercise.tables[position];
    let proposals = &exercise.declarations.proposals;
    if table.cases.is_empty() {
        Some(visible::line(&format!("{} has no cases of yours yet.", table.source.path)))
    } else if !own.left_out.is_empty() {
        Some(format!("only the first {} of your cases count, and you have more.", own.max_cases))
    } else if !proposals.is_empty() && proposals.iter().all(|name| refuting(exercise, verdicts, name).is_empty()) {
        Some("no patch is refuted yet. If you find every one right, hand it in as it is.".to_owned())
    } else {
        None
    }
}
