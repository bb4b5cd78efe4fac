//! Totals for people: a row of `totals.csv`, and the steps that a page shows.

use anyhow::Result;
use casebook_engine::report::visible;
use serde::Serialize;

use crate::formats::sheet::inert;
use crate::gradebooks::assignment::Assignment;
use crate::gradebooks::total::Total;
use crate::marking::{Change, Mark, rounded};

#[derive(Serialize)]
pub(crate) struct Step {
    pub name: String,
    pub points: String,
    pub(crate) how: String,
}

pub(crate) fn out_of(score: Option<f64>, max_score: f64) -> String {
    score.map_or("no mark yet".to_owned(), |score| format!("{score} of {max_score}"))
}

/// Gives the titles, and each student's numbers under them. `change` is there only if someone has a change to the
/// whole.
pub(crate) fn columns(assignment: &Assignment, totals: &[Total]) -> (Vec<String>, Vec<Vec<String>>) {
    let has_changes = totals.iter().any(|total| !total.decisions.whole.changes.is_empty());
    let titles = assignment.parts.iter().map(|part| &*part.name).chain(has_changes.then_some("change"));
    let numbers = |total: &Total| {
        let numbers = total.scores.iter().copied().chain(has_changes.then_some(total.change));
        let numbers = numbers.chain([total.late_penalty, total.total, Some(assignment.max_score())]);
        numbers.map(|number| number.map(|it| it.to_string()).unwrap_or_default()).collect()
    };
    let titles = titles.chain(["late_penalty", "total", "max_score"]).map(str::to_owned);
    (titles.collect(), totals.iter().map(numbers).collect())
}

pub(crate) fn as_csv(assignment: &Assignment, totals: &[Total]) -> Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    let (titles, rows) = columns(assignment, totals);
    csv.write_record(["student".to_owned()].into_iter().chain(titles.iter().map(|title| inert(title))))?;
    for (total, numbers) in totals.iter().zip(rows) {
        csv.write_record([inert(&total.student.identity.label())].into_iter().chain(numbers))?;
    }
    Ok(csv.into_inner()?)
}

/// Lists the steps to a total, which is the last. None has a reason in it, since reasons are for staff and may speak of
/// hidden cases.
pub(crate) fn steps(assignment: &Assignment, total: &Total, marks: &[Mark]) -> Vec<Step> {
    let step = |name: &str, points: String, how: String| Step { name: visible::line(name), points, how };
    let signed = |points: Option<f64>| {
        points.map_or("no mark yet".to_owned(), |it| if it == 0.0 { "0".to_owned() } else { format!("{it:+}") })
    };
    let mut steps = Vec::new();
    for (at, (part, decisions)) in assignment.parts.iter().zip(&total.decisions.parts).enumerate() {
        let before = marks.get(at).map_or(decisions.start_by_hand(part.max_score), Mark::score_before_changes);
        let how = match before {
            Some(before) if !decisions.changes.is_empty() => {
                format!("{before}, changed by {}", Change::listed(&decisions.changes))
            }
            Some(_) if decisions.score.is_some() || part.is_by_hand => "marked by staff".to_owned(),
            _ => String::new(),
        };
        steps.push(step(&part.name, out_of(total.scores[at], part.max_score), how));
    }
    if !total.decisions.whole.changes.is_empty() {
        let sum = total.sum.map_or("the sum".to_owned(), |sum| sum.to_string());
        let how = format!("{sum}, changed by {}", Change::listed(&total.decisions.whole.changes));
        steps.push(step("Changed by staff", signed(total.change), how));
    }
    if let Some((rule, words)) = assignment.late.zip(total.lateness.words()) {
        let [each, most, taken] =
            [rule.per_day, rule.at_most, total.late_share.unwrap_or(0.0)].map(|it| rounded(it * 100.0));
        let of = total
            .sum
            .zip(total.change)
            .map_or("the total".to_owned(), |(sum, change)| rounded(sum + change).to_string());
        let how = match taken > 0.0 {
            true => format!("{words}. That costs {taken}% of {of}: {each}% for each day begun, and at most {most}%."),
            false => format!("{words}."),
        };
        steps.push(step("Lateness", signed(total.late_penalty.map(|it| -it)), visible::line(&how)));
    }
    steps.push(step("Total", out_of(total.total, assignment.max_score()), String::new()));
    steps
}
