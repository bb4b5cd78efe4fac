//! What results say of the exercises and the grader. With these, results can be written where the course is not.

use std::collections::BTreeMap;

use casebook_course::record::Hashes;
use casebook_course::tree::{self, Tree};
use casebook_engine::exercise::Scope;
use casebook_engine::report::visible;
use casebook_engine::table::Targets;
use serde::{Deserialize, Serialize};

use super::{Examiner, Grader, Scoring};
use crate::sandbox::Isolation;

#[derive(Serialize, Deserialize)]
pub(crate) struct Facts {
    pub(crate) scoring: Scoring,
    pub(crate) isolation: Isolation,
    /// They are in the order of the assignment.
    pub(crate) exercises: Vec<ExerciseFacts>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ExerciseFacts {
    pub(crate) name: String,
    /// A source's name ends in this.
    pub(crate) extension: String,
    /// This is a path from the course's root, and ends in `/`.
    pub(crate) source_folder: String,
    #[serde(with = "super::stored_tree")]
    pub(crate) starter: Tree,
    pub(crate) toolchain: String,
    /// Submissions were built among these sources of the instructor's.
    pub(crate) frame_sha256: Hashes,
    pub(crate) tables_sha256: Hashes,
    pub(crate) cases: Vec<CaseFacts>,
    /// These are the wrong versions, if students write cases to catch them.
    pub(crate) targets: Option<Vec<String>>,
    /// The keys are flawed implementations.
    pub(crate) mistakes: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct CaseFacts {
    pub(crate) name: String,
    pub(crate) why: String,
    pub(crate) hidden: bool,
}

impl Facts {
    pub(crate) fn of(grader: &Grader, examiners: &[Examiner]) -> Self {
        let exercises = examiners.iter().map(ExerciseFacts::of).collect();
        Self { scoring: grader.scale.scoring, isolation: grader.sandbox.isolation, exercises }
    }

    /// Says how the scores were reached.
    pub(crate) fn rule(&self) -> String {
        let own_cases = " Your own cases earn a share for each wrong version that they catch. Each invalid case takes one catch away.";
        let has_own_cases = self.exercises.iter().any(|exercise| exercise.targets.is_some());
        self.scoring.in_plain_words().to_owned() + if has_own_cases { own_cases } else { "" }
    }
}

impl ExerciseFacts {
    fn of(examiner: &Examiner) -> Self {
        let exercise = examiner.exercise();
        let conventions = examiner.entry.home.conventions;
        let case = |at| CaseFacts {
            name: visible::line(&exercise.case_name(at)),
            why: exercise.case(at).why.clone().unwrap_or_default(),
            hidden: exercise.table(at).hidden,
        };
        let targets =
            || Targets::of(&exercise.tables, &exercise.declarations).wrong.into_iter().map(str::to_owned).collect();
        let mistake = |name: &String| Some((name.clone(), exercise.mistake_sentence(name)?.clone()));
        Self {
            name: examiner.entry.name().to_owned(),
            extension: conventions.extension.to_owned(),
            source_folder: format!("{}/", examiner.entry.path(conventions.source_folder)),
            starter: examiner.student_sources.start.clone(),
            toolchain: examiner.toolchain.version.clone(),
            frame_sha256: tree::content_hashes(&examiner.student_sources.provided),
            tables_sha256: examiner.table_hashes.clone(),
            cases: exercise.cases(Scope::All).into_iter().map(case).collect(),
            targets: exercise.own_table().map(|_| targets()),
            mistakes: exercise.declarations.implementations.iter().filter_map(mistake).collect(),
        }
    }

    pub(crate) fn mistake(&self, name: &str) -> &str {
        self.mistakes.get(name).map_or("", String::as_str)
    }

    /// Gives a source's path as a page shows it.
    pub(crate) fn short<'a>(&self, path: &'a str) -> &'a str {
        path.strip_prefix(&self.source_folder).unwrap_or(path)
    }
}
