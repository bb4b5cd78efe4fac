//! Finds the students who made the same mistake, or wrote the same code.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use casebook_engine::declarations::CANDIDATE;
use casebook_engine::hash;
use casebook_engine::report::{self, visible};
use serde::Serialize;

use crate::gradebooks::adjustments::comment::lines_of;
use crate::languages;
use crate::marking::{ExerciseFacts, Mark, Marks, Status};

#[derive(Serialize)]
pub(super) struct Group {
    exercise: String,
    title: String,
    students: Vec<String>,
}

/// Remembers the hash of each piece of work without its layout, by its position in the download and its exercise.
#[derive(Default)]
pub(super) struct Likeness(HashMap<(Option<usize>, usize), String>);

impl Likeness {
    /// The largest group comes first. Those who only share one piece of work are no group.
    pub(super) fn groups(&mut self, marks: &Marks) -> Vec<Group> {
        let mut found = BTreeMap::<_, (Group, Vec<Option<usize>>)>::new();
        for (student, row) in &marks.rows {
            for (at, (exercise, mark)) in marks.facts.exercises.iter().zip(row).enumerate() {
                let mistake = mistake(exercise, mark);
                let code = self.0.entry((student.work, at)).or_insert_with(|| code_sha256(exercise, mark));
                // Layout can matter, so code counts as the same only if it also does the same.
                let outcome = mistake.as_ref().map_or("", |(key, _)| key);
                let same_code = (format!("{code} {outcome}"), "The same code, but for layout and comments".to_owned());
                for (key, title) in mistake.into_iter().chain((!mark.sources.is_empty()).then_some(same_code)) {
                    let new = || (Group { exercise: exercise.name.clone(), title, students: Vec::new() }, Vec::new());
                    let (group, works) = found.entry((at, key)).or_insert_with(new);
                    group.students.push(student.identity.label());
                    works.push(student.work);
                }
            }
        }
        let shared = found.into_values().filter(|(_, works)| works.iter().any(|work| *work != works[0]));
        let mut groups: Vec<_> = shared.map(|(group, _)| group).collect();
        groups.sort_by_key(|group| Reverse(group.students.len()));
        groups
    }
}

/// Gives the key of a mistake, and its title.
fn mistake(exercise: &ExerciseFacts, mark: &Mark) -> Option<(String, String)> {
    let assessment = &mark.assessment;
    if assessment.status == Status::CompileError {
        return Some((
            assessment.note.clone(),
            format!("The same compiler error: {}", visible::short_line(&assessment.note, 120)),
        ));
    }
    let outcomes = assessment.wrong_outcomes.as_ref()?;
    let failed: Vec<_> = assessment.cases.iter().filter(|case| !case.passed).map(|case| case.id.clone()).collect();
    let what = match outcomes.like.as_deref() {
        Some(CANDIDATE) => "the original bug".to_owned(),
        Some(name) => format!("{name}. {}", exercise.mistake(name)),
        None => format!("fails {}", report::some_of(&failed, 3)),
    };
    Some((outcomes.key.clone(), format!("The same wrong outcomes: {}", what.trim_end())))
}

fn code_sha256(exercise: &ExerciseFacts, mark: &Mark) -> String {
    let language = languages::with_extension(&exercise.extension);
    let bare = |path: &String| language.without_layout(&lines_of(&mark.sources, path).join("\n"));
    hash::sha256(format!("{:?}", Vec::from_iter(mark.sources.keys().map(bare))).as_bytes())
}
