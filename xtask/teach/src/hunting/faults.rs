//! Inputs on which the repair itself panics, hangs, crashes or fails a check.

use std::collections::BTreeMap;

use anyhow::Result;
use casebook_engine::outcome::Outcome;

use super::corpus::Corpus;
use super::reference::{Care, Probe, Reference};
use super::search::Finding;
use super::shrink::{self, Tried};

/// One small input for each way in which it fails, confirmed in a fresh process.
pub fn faults_of_the_repair(reference: &Reference, corpus: &Corpus) -> Result<Vec<Finding>> {
    let mut ways: BTreeMap<_, Vec<&Probe>> = BTreeMap::new();
    corpus.faults.iter().for_each(|probe| ways.entry(way(probe)).or_default().push(probe));
    let mut findings = Vec::new();
    for (wanted, probes) in &ways {
        let Some(first) = probes.iter().min_by_key(|probe| probe.size()) else { continue };
        let small = shrink::smallest(&first.case.input, |input| {
            let probe = reference.probe(first.function, input, Care::Quick)?.ok().filter(|probe| !probe.is_sound());
            let has_hung = probe.as_ref().is_some_and(|probe| probe.repair.call.outcome == Outcome::Timeout);
            Ok(Tried { still_shows: probe.is_some_and(|probe| way(&probe) == *wanted), has_hung })
        })?;
        // What is only slow ends within the case's own limit, and a longer input may not.
        let longest = probes.iter().max_by_key(|probe| probe.size()).unwrap_or(first);
        for input in [&small, &longest.case.input] {
            if let Some(probe) =
                reference.probe(first.function, input, Care::Sure)?.ok().filter(|probe| !probe.is_sound())
            {
                findings.push(Finding { probe, differs: Vec::new(), is_in_doubt: false });
                break;
            }
        }
    }
    Ok(findings)
}

fn way(probe: &Probe) -> (usize, String) {
    let way = match &probe.repair.call.outcome {
        Outcome::Panics { location, .. } => format!("panics at {location:?}"),
        Outcome::Timeout => "hangs".to_owned(),
        Outcome::Crash(crash) => crash.to_string(),
        _ => "fails a check".to_owned(),
    };
    (probe.function, way)
}
