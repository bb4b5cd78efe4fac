//! Inputs on which the repair itself panics, hangs, crashes or fails a check.

use std::collections::BTreeMap;

use anyhow::Result;
use casebook_engine::outcome::Outcome;

use super::corpus::Corpus;
use super::reference::{CallMode, GeneratedCase, Reference};
use super::search::Finding;
use super::shrink::{self, Attempt};

/// Finds one small input for each way in which the repair fails, confirmed in a fresh process.
pub(crate) fn faults_of_the_repair(reference: &Reference, corpus: &Corpus) -> Result<Vec<Finding>> {
    let mut by_kind: BTreeMap<_, Vec<&GeneratedCase>> = BTreeMap::new();
    for generated in &corpus.faults {
        by_kind.entry(kind_of_fault(generated)).or_default().push(generated);
    }
    let mut findings = Vec::new();
    for (wanted, cases) in &by_kind {
        let Some(first) = cases.iter().min_by_key(|generated| generated.size()) else { continue };
        let small = shrink::smallest(&first.case.input, |input| {
            let generated = reference
                .case_for(first.function, input, CallMode::Quick)?
                .ok()
                .filter(|generated| !generated.is_sound());
            let has_hung =
                generated.as_ref().is_some_and(|generated| generated.repair.call.outcome == Outcome::Timeout);
            Ok(Attempt {
                still_shows: generated.is_some_and(|generated| kind_of_fault(&generated) == *wanted),
                has_hung,
            })
        })?;
        // What is only slow ends within the case's own limit, and a longer input may not.
        let longest = cases.iter().max_by_key(|generated| generated.size()).unwrap_or(first);
        for input in [&small, &longest.case.input] {
            if let Some(generated) = reference
                .case_for(first.function, input, CallMode::Confirming)?
                .ok()
                .filter(|generated| !generated.is_sound())
            {
                findings.push(Finding { generated, differs: Vec::new(), is_in_doubt: false });
                break;
            }
        }
    }
    Ok(findings)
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
