//! Inputs on which the repair itself panics, hangs, crashes or fails a check.

use std::collections::BTreeMap;

use anyhow::Result;
use casebook_engine::outcome::Outcome;

use super::answers::Standing;
use super::confirm::{Finding, Found};
use super::corpus::Placed;
use super::questions::Question;
use super::reference::{CallMode, GeneratedCase};
use super::search::Search;
use super::shrink::{self, Attempt};
use casebook_engine::value::Value;

/// Adds one small input for each way in which the repair fails, confirmed in a fresh process. It is a finding if the
/// contract covers it, and else a question.
pub(crate) fn add_faults_of_the_repair(search: &Search, found: &mut Found) -> Result<()> {
    let mut by_kind: BTreeMap<_, Vec<&Placed>> = BTreeMap::new();
    for placed in &search.corpus.faults {
        let pattern = if let Standing::Open(pattern) = placed.standing { Some(pattern) } else { None };
        by_kind.entry((pattern, kind_of_fault(&placed.generated))).or_default().push(placed);
    }
    let mut findings: Vec<Finding> = Vec::new();
    for ((pattern, kind), cases) in &by_kind {
        if findings.iter().any(|finding| kind_of_fault(&finding.generated) == *kind) {
            continue;
        }
        let Some(generated) = smallest_fault(search, cases)? else { continue };
        let standing = search.corpus.scopes[generated.function].standing(&generated.case.input);
        match pattern.filter(|it| standing == Standing::Open(*it)) {
            None => findings.push(Finding {
                clauses: search.clauses(generated.function, &standing),
                generated,
                differs: Vec::new(),
            }),
            Some(pattern) => {
                let mut question = Question::about_a_pattern(search, pattern, generated, Vec::new());
                question
                    .suspects
                    .extend(found.questions.extract_if(.., |it| it.id == question.id).flat_map(|it| it.suspects));
                found.questions.insert(0, question);
            }
        }
    }
    found.findings.splice(..0, findings);
    Ok(())
}

/// All the `cases` fail in one way, and have one standing.
fn smallest_fault(search: &Search, cases: &[&Placed]) -> Result<Option<GeneratedCase>> {
    let Some(first) = cases.iter().min_by_key(|it| (it.standing.rank(), it.generated.size())) else { return Ok(None) };
    let function = first.generated.function;
    let scope = &search.corpus.scopes[function];
    let fault_on = |input: &Value, mode| {
        let generated = search.reference.case_for(function, input, mode)?;
        anyhow::Ok(generated.ok().filter(|generated| !generated.is_sound()))
    };
    let small = shrink::smallest(&first.generated.case.input, &scope.familiar, |input| {
        let standing = scope.standing(input);
        let is_as_plain = standing == first.standing || standing.rank() < first.standing.rank();
        let generated = if is_as_plain { fault_on(input, CallMode::Quick)? } else { None };
        let has_hung = generated.as_ref().is_some_and(|generated| generated.repair.call.outcome == Outcome::Timeout);
        Ok(Attempt {
            still_shows: generated.is_some_and(|it| kind_of_fault(&it) == kind_of_fault(&first.generated)),
            has_hung,
        })
    })?;
    // What is only slow ends within the case's own limit, and a longer input may not.
    let longest = cases.iter().max_by_key(|it| it.generated.size()).unwrap_or(first);
    match fault_on(&small, CallMode::Confirming)? {
        None => fault_on(&longest.generated.case.input, CallMode::Confirming),
        confirmed => Ok(confirmed),
    }
}

fn kind_of_fault(generated: &GeneratedCase) -> (usize, String) {
    let way = match &generated.repair.call.outcome {
        Outcome::Panics { location, .. } => format!("panics at {location:?}"),
        Outcome::Timeout => "hangs".to_owned(),
        Outcome::Crash(crash) => crash.to_string(),
        _ => "fails a check".to_owned(),
    };
    (generated.function, way)
}
