//! The report's section on what the class's own cases missed, and where they disagree with the contract.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use casebook_engine::report::visible;
use casebook_engine::value::Rules;
use casebook_engine::words::counted;
use serde_json::{Value, json};

use super::templates::WIDEST_BAR;
use crate::marking::ExerciseFacts;
use crate::marking::Mark;
use crate::marking::own::{Invalid, TriedCase};

const MOST_GROUPS: usize = 30;

/// There is none unless the exercise has a table for students.
pub(crate) fn section(exercise: &ExerciseFacts, rows: &[(&str, &Mark)]) -> Option<Value> {
    let wrong = exercise.targets.as_ref()?;
    let marks = rows.iter().filter_map(|(student, mark)| Some((*student, &mark.own.as_ref()?.1)));
    let marks: Vec<_> = marks.filter(|(_, own)| !own.cases.is_empty()).collect();
    let target = |name: &str| {
        let missed = marks.iter().filter(|(_, own)| own.missed.iter().any(|it| it == name)).count();
        let sentence = exercise.mistake(name);
        json!({ "name": name, "sentence": sentence, "missed": missed, "width": WIDEST_BAR * missed / marks.len().max(1) })
    };
    let mut targets: Vec<_> = wrong.iter().map(|name| target(name)).collect();
    targets.sort_by_key(|target| Reverse(target["missed"].as_u64()));
    let mut groups = BTreeMap::<_, (&Invalid, Vec<&str>)>::new();
    for (student, own) in &marks {
        for (case, invalid) in own.invalid() {
            let (_, students) = groups.entry(key(case, invalid)).or_insert((invalid, Vec::new()));
            students.extend((students.last() != Some(student)).then_some(*student));
        }
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|(_, students)| Reverse(students.len()));
    let group = |(invalid, students): &(&Invalid, Vec<&str>)| {
        let name = match (&invalid.like, &invalid.expects) {
            (Some(name), _) => {
                format!("expect what {name} gives. {}", exercise.mistake(name))
            }
            (None, Some(expects)) => {
                format!("expect the same other answer: {}", expects.lines().next().unwrap_or_default())
            }
            (None, None) => invalid.reason.clone(),
        };
        let name = visible::window(&visible::line(&name), 0, 300);
        json!({ "size": counted(students.len(), "student"), "name": name, "example": invalid.detail, "students": students })
    };
    Some(json!({
        "count": counted(marks.len(), "student"),
        "targets": targets,
        "groups": groups.iter().take(MOST_GROUPS).map(group).collect::<Vec<_>>(),
        "more": groups.len().saturating_sub(MOST_GROUPS),
    }))
}

/// Cases that rest on one reading of the contract get the same key.
fn key(case: &TriedCase, invalid: &Invalid) -> [String; 3] {
    let input = case.input.as_ref().map(|input| Rules::default().canonical(&input.0).to_string()).unwrap_or_default();
    match (&invalid.like, &invalid.expects) {
        (Some(name), _) => [name.clone(), String::new(), String::new()],
        (None, Some(expects)) => [String::new(), input, expects.clone()],
        (None, None) => [String::new(), String::new(), invalid.reason.clone()],
    }
}
