//! What earlier runs observed of the very same build, so that a regrade or a resumed run need not compile it again.
//!
//! It holds outcomes and never verdicts: every run judges them anew, so a corrected expectation needs only the judge.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use casebook_course::files;
use casebook_course::json::Json;
use casebook_engine::diagnostics::Diagnostics;
use casebook_engine::hash;
use casebook_engine::outcome::{Call, Crash, Outcome};
use casebook_engine::table::Case;
use serde::{Deserialize, Serialize};

use super::assessment::LONGEST_KEPT_OUTCOME;

/// An earlier format may lack warnings, or hold what the machine or luck caused, and is not read.
const FORMAT: u32 = 4;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Observed {
    format: u32,
    pub(crate) compiler_errors: Option<Diagnostics>,
    pub(crate) warnings: String,
    calls: BTreeMap<String, Vec<CachedCall>>,
}

#[derive(Serialize, Deserialize)]
struct CachedCall {
    outcome: CachedOutcome,
    prints: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum CachedOutcome {
    Returns(Json),
    Error(String),
    Panics(String, Option<String>),
    Timeout,
    Crash(Crash),
    Refused(String),
}

/// Names all that a call's outcome depends on, besides the build.
pub(crate) fn call_key(function: &str, case: &Case) -> String {
    hash::sha256(format!("{function}\n{}\n{:?}\n{}", case.input, case.limits, case.rules.is_exact).as_bytes())
}

impl Observed {
    /// A file that cannot be read holds nothing, and is made again.
    pub(crate) fn read(path: &Path) -> Self {
        files::read_stored(path, "a cache", FORMAT).unwrap_or_default()
    }

    pub(crate) fn write(&mut self, path: &Path) -> Result<()> {
        self.format = FORMAT;
        files::write(path, serde_json::to_vec(self)?)
    }

    pub(crate) fn get(&self, key: &str) -> Option<Vec<Call>> {
        Some(self.calls.get(key)?.iter().map(CachedCall::to_call).collect())
    }

    /// Long outcomes, and those that met an obstacle, are left to be observed again.
    pub(crate) fn keep(&mut self, key: String, calls: &[Call]) {
        let kept = calls.iter().map(CachedCall::of).collect::<Option<Vec<_>>>();
        let is_short =
            |kept: &Vec<CachedCall>| serde_json::to_vec(kept).is_ok_and(|json| json.len() <= LONGEST_KEPT_OUTCOME);
        self.calls.extend(kept.filter(is_short).map(|kept| (key, kept)));
    }
}

impl CachedCall {
    fn of(Call { outcome, prints, obstacle }: &Call) -> Option<Self> {
        if obstacle.is_some() {
            return None;
        }
        let outcome = match outcome.clone() {
            Outcome::Returns(value) => CachedOutcome::Returns(Json(value)),
            Outcome::Error(message) => CachedOutcome::Error(message),
            Outcome::Panics { message, location } => CachedOutcome::Panics(message, location),
            Outcome::Timeout => CachedOutcome::Timeout,
            Outcome::Crash(crash) => CachedOutcome::Crash(crash),
            Outcome::Refused(reason) => CachedOutcome::Refused(reason),
            Outcome::Misfit(_) | Outcome::DoesNotCompile(_) => return None,
        };
        Some(Self { outcome, prints: prints.clone() })
    }

    fn to_call(&self) -> Call {
        let outcome = match &self.outcome {
            CachedOutcome::Returns(Json(value)) => Outcome::Returns(value.clone()),
            CachedOutcome::Error(message) => Outcome::Error(message.clone()),
            CachedOutcome::Panics(message, location) => {
                Outcome::Panics { message: message.clone(), location: location.clone() }
            }
            CachedOutcome::Timeout => Outcome::Timeout,
            CachedOutcome::Crash(crash) => Outcome::Crash(crash.clone()),
            CachedOutcome::Refused(reason) => Outcome::Refused(reason.clone()),
        };
        Call::new(outcome, self.prints.clone())
    }
}
