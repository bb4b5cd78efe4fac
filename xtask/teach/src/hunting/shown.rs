//! One finding, as a report shows it.

use casebook_course::json::Json;
use casebook_course::record;
use casebook_engine::declarations::REPAIRED;
use casebook_engine::judge::Checked;
use casebook_engine::outcome::Outcome;
use casebook_engine::report::failure::{self, field};
use casebook_engine::report::{self, STRONG, diff, visible};
use casebook_engine::runner::Observation;
use serde::Serialize;

use super::confirm::Finding;
use super::reference::GeneratedCase;
use super::suspect::Suspect;

const MOST_OUTCOMES_SHOWN: usize = 3;
const MOST_NAMES_SHOWN: usize = 8;

#[derive(Serialize)]
pub(crate) struct ShownFinding {
    function: String,
    input: Json,
    repair: Json,
    /// These name students or variants, or `repaired` where the repair is at fault.
    differs: Vec<String>,
    outcomes: Vec<SameOutcome>,

    #[serde(skip)]
    pub text: String,
}

/// The suspects that had one outcome.
#[derive(Serialize)]
struct SameOutcome {
    who: Vec<String>,
    actual: Json,
}

impl ShownFinding {
    pub(crate) fn of(number: usize, function: &str, finding: &Finding, suspects: &[Suspect]) -> Self {
        let Finding { generated: generated @ GeneratedCase { case, repair, .. }, .. } = finding;
        let mut groups: Vec<(&Observation, Vec<String>)> = Vec::new();
        for (suspect, seen) in &finding.differs {
            let names = suspects[*suspect].names.clone();
            match groups.iter_mut().find(|(first, _)| first.call.outcome.is_like(&seen.call.outcome, &case.rules)) {
                Some((_, who)) => who.extend(names),
                None => groups.push((seen, names)),
            }
        }
        groups.sort_by_key(|(_, who)| std::cmp::Reverse(who.len()));
        let mut differs: Vec<_> = groups.iter().flat_map(|(_, who)| who.clone()).collect();
        let headline = match differs.len() {
            0 => "the repair itself fails here; mend it, or leave the input out with `assume`".to_owned(),
            1 => "1 differs from the repair".to_owned(),
            count => format!("{count} differ from the repair"),
        };
        let mut text = format!("{STRONG}{number}. {function}: {headline}{STRONG:#}\n{}", failure::input(&case.input));
        if differs.is_empty() {
            differs.push(REPAIRED.to_owned());
            text +=
                &(field("repair", &failure::what_happened(&repair.call.outcome, Some(case.limits))) + &remarks(repair));
        }
        for (seen, who) in groups.iter().take(MOST_OUTCOMES_SHOWN) {
            text +=
                &(field("who", &report::some_of(who, MOST_NAMES_SHOWN)) + &beside(generated, seen) + &remarks(seen));
        }
        let rest: Vec<_> = groups.iter().skip(MOST_OUTCOMES_SHOWN).flat_map(|(_, who)| who.clone()).collect();
        if !rest.is_empty() {
            text += &field("who", &format!("in other ways: {}", report::some_of(&rest, MOST_NAMES_SHOWN)));
        }
        let actual = |seen: &Observation| record::actual(&seen.call.outcome, &case.rules);
        let outcomes = groups.into_iter().map(|(seen, who)| SameOutcome { who, actual: actual(seen) }).collect();
        Self {
            function: function.to_owned(),
            input: Json(case.input.clone()),
            repair: actual(repair),
            differs,
            outcomes,

            text,
        }
    }
}

fn beside(GeneratedCase { case, repair, .. }: &GeneratedCase, seen: &Observation) -> String {
    match (&repair.call.outcome, &seen.call.outcome) {
        (Outcome::Returns(right), Outcome::Returns(theirs)) => {
            field("output", &diff::values(["repair", "theirs"], right, theirs, &case.rules))
        }
        (right, theirs) => {
            field("repair", &failure::what_happened(right, None))
                + &field("theirs", &failure::what_happened(theirs, Some(case.limits)))
        }
    }
}

fn remarks(seen: &Observation) -> String {
    let checked = match &seen.checked {
        Checked::Problems(problems) => problems.first().map(|first| field("problem", &visible::short_line(first, 200))),
        Checked::Outside => None,
        Checked::Broken { check, outcome } => {
            Some(field("check", &format!("`{check}` gave {}", failure::what_happened(outcome, None))))
        }
    };
    let varied = seen.another_time.as_ref().map(|other| field("also", &failure::what_happened(other, None)));
    checked.into_iter().chain(varied).collect()
}
