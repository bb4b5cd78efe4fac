//! The staff's report of how the class did, on one page.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use casebook_engine::declarations::CANDIDATE;
use casebook_engine::report::visible;
use casebook_engine::words::counted;
use serde_json::{Value, json};

use super::templates::{Pages, WIDEST_BAR};
use super::{own_cases, templates};
use crate::gradebooks::results::{Graded, totals};
use crate::marking::ExerciseFacts;
use crate::marking::{Mark, Status, WrongOutcomes, rounded, rounded_out_of};
use crate::sandbox::Isolation;

const BINS: usize = 10;
const MOST_HARD_CASES: usize = 11;

struct Row<'a> {
    student: String,
    file: &'a str,
    mark: &'a Mark,
}

pub(crate) fn render(pages: &Pages, graded: &Graded) -> Result<String> {
    let Graded { marks, file_names: files, staff_files, .. } = graded;
    let exercises = marks.facts.exercises.iter().enumerate().map(|(position, exercise)| {
        let rows = marks.rows.iter().zip(files).map(|((student, row), file)| Row {
            student: visible::line(&student.identity.label()),
            file,
            mark: &row[position],
        });
        section(exercise, rows.collect(), staff_files.assignment.parts[position].max_score)
    });
    let values = json!({
        "title": format!("Results of {}", counted(marks.rows.len(), "student")),
        "rule": format!("Students are told: {}", marks.facts.rule()),
        "unconfined": marks.facts.isolation == Isolation::None,
        "totals": (staff_files.has_assignment_file || marks.facts.exercises.len() > 1).then(|| of_totals(graded)),
        "exercises": exercises.collect::<Vec<_>>(),
    });
    pages.render(templates::REPORT, &values)
}

fn of_totals(Graded { staff_files, totals, file_names, .. }: &Graded) -> Value {
    let (titles, numbers) = totals::columns(&staff_files.assignment, totals);
    let rows = totals.iter().zip(file_names).zip(numbers).map(|((total, file), numbers)| {
        json!({ "student": visible::line(&total.student.identity.label()), "file": file, "numbers": numbers })
    });
    let mut scores: Vec<_> = totals.iter().filter_map(|it| it.total).collect();
    scores.sort_by(f64::total_cmp);
    let statuses = Status::tally(totals.iter().map(|it| it.total.map_or(Status::NeedsReview, |_| Status::Graded)));
    let counts = counts(statuses, &scores, staff_files.assignment.max_score());
    json!({ "titles": titles, "rows": rows.collect::<Vec<_>>(), "counts": counts })
}

fn section(exercise: &ExerciseFacts, mut rows: Vec<Row>, max_score: f64) -> Value {
    // The lowest marks come first, and equal mistakes stay together.
    let key = |row: &Row| row.mark.assessment.wrong_outcomes.as_ref().map(|outcomes| outcomes.key.clone());
    rows.sort_by(|a, b| {
        a.mark.score().unwrap_or(-1.0).total_cmp(&b.mark.score().unwrap_or(-1.0)).then(key(a).cmp(&key(b)))
    });
    let run = rows.iter().filter(|row| !row.mark.assessment.cases.is_empty());
    let cases = exercise.cases.iter().enumerate().map(|(position, case)| {
        let failed = run.clone().filter(|row| !row.mark.assessment.cases[position].passed).count();
        json!({
            "name": case.name,
            "why": case.why,
            "hidden": case.hidden,
            "failed": failed,
            "width": WIDEST_BAR * failed / run.clone().count().max(1),
        })
    });
    let cases: Vec<_> = cases.collect();
    let mut hardest: Vec<_> = cases.iter().filter(|case| case["failed"] != 0).collect();
    hardest.sort_by_key(|case| Reverse(case["failed"].as_u64()));
    hardest.truncate(MOST_HARD_CASES);
    let grid = rows.iter().map(|Row { student, file, mark }| {
        let note = visible::window(&visible::line(mark.note().lines().next().unwrap_or_default()), 0, 120);
        let by_hand = match (&mark.adjustment, mark.changes.is_empty()) {
            (Some(_), _) => " (by hand)",
            (None, false) => " (changed)",
            (None, true) => "",
        };
        json!({
            "student": student,
            "file": file,
            "score": mark.score().map(|score| format!("{score}{by_hand}")).unwrap_or_default(),
            "passed": mark.assessment.cases.iter().map(|case| case.passed).collect::<Vec<_>>(),
            "note": format!("{}: {note}", mark.computed_status().name()),
        })
    });
    let edits = rows.iter().filter_map(|row| Some(format!("{} {}", row.student, row.mark.note_of_edits()?)));
    let mut scores: Vec<_> = rows.iter().filter_map(|row| row.mark.score()).collect();
    scores.sort_by(f64::total_cmp);
    json!({
        "name": exercise.name,
        "counts": counts(Status::tally(rows.iter().map(|row| row.mark.status())), &scores, max_score),
        "edits": edits.collect::<Vec<_>>(),
        "spread": spread(&scores, max_score),
        "hardest": hardest,
        "groups": groups(&rows),
        "own": own_cases::section(exercise, &Vec::from_iter(rows.iter().map(|row| (&*row.student, row.mark)))),
        "cases": cases,
        "rows": grid.collect::<Vec<_>>(),
    })
}

fn counts(statuses: String, sorted: &[f64], max_score: f64) -> String {
    if sorted.is_empty() {
        return statuses;
    }
    let median = (sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2]) / 2.0;
    // The mean is reached from the points lost, which add up to exactly none where all have full marks.
    let mean = max_score - sorted.iter().map(|score| max_score - score).sum::<f64>() / sorted.len() as f64;
    let [median, mean] = [median, mean.max(0.0)].map(|score| rounded_out_of(score, max_score));
    format!("{statuses}. The median is {median}, and the mean {mean}.")
}

/// Full marks have a bin of their own.
fn spread(scores: &[f64], max_score: f64) -> Vec<Value> {
    let edge = |bin: usize| rounded(max_score * bin as f64 / BINS as f64);
    let mut counts = [0; BINS + 1];
    for score in scores.iter() {
        counts[(0..=BINS).rfind(|bin| *score >= edge(*bin)).unwrap_or(0)] += 1;
    }
    let most = counts.into_iter().fold(1, usize::max);
    let bins = counts.into_iter().enumerate().rev().map(|(bin, count)| {
        let label =
            if bin == BINS { max_score.to_string() } else { format!("{} to under {}", edge(bin), edge(bin + 1)) };
        json!({ "label": label, "count": count, "width": WIDEST_BAR * count / most })
    });
    bins.collect()
}

/// Groups the students who have the same wrong outcomes. The largest group comes first.
fn groups(rows: &[Row]) -> Vec<Value> {
    let mut groups = BTreeMap::<_, (&WrongOutcomes, &Mark, Vec<&str>)>::new();
    for (row, outcomes) in rows.iter().filter_map(|row| Some((row, row.mark.assessment.wrong_outcomes.as_ref()?))) {
        groups.entry(&outcomes.key).or_insert((outcomes, row.mark, Vec::new())).2.push(&row.student);
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|(_, _, students)| Reverse(students.len()));
    let group = |(outcomes, mark, students): (&WrongOutcomes, &Mark, Vec<&str>)| {
        let failed: Vec<_> =
            mark.assessment.cases.iter().filter(|case| !case.passed).map(|case| case.id.clone()).collect();
        let name = match outcomes.like.as_deref() {
            Some(CANDIDATE) => "the original bug.".to_owned(),
            Some(near_miss) => format!("as the near miss {near_miss}."),
            None => format!("no known mistake; fails {}", casebook_engine::report::some_of(&failed, 3)),
        };
        let name = format!("{name} {}", outcomes.sentence.as_deref().unwrap_or_default());
        json!({ "size": counted(students.len(), "student"), "name": name, "example": outcomes.example, "students": students })
    };
    groups.into_iter().map(group).collect()
}
