//! One student's mark on one exercise. It is a list of parts, with any changes that staff made.

use std::sync::Arc;

use casebook_course::tree::Tree;
use casebook_engine::report;

use super::{Adjustment, Assessment, CaseResult, Change, MarkPart, OwnMark, Reveal, Status, just_under, rounded};
use crate::intake::{self, WrittenWork};
use casebook_engine::report::visible;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Mark {
    /// This is what the grader found of the repair.
    pub assessment: Arc<Assessment>,
    /// If the exercise has a table for the student, these are its weight in the mark and what the cases caught.
    pub own: Option<(f64, Arc<OwnMark>)>,
    /// These are the sources that were graded.
    #[serde(with = "super::stored_tree")]
    pub sources: Tree,
    /// The sources are the starter's own.
    pub(crate) is_untouched: bool,
    pub written: WrittenWork,
    /// These files came with the exercise, and are not as they came. They change no mark.
    pub edited: Vec<String>,
    /// The work came as this file, whose name is not the usual one.
    pub(crate) renamed: Option<String>,
    #[serde(skip)]
    pub(crate) adjustment: Option<Adjustment>,
    #[serde(skip)]
    pub changes: Vec<Change>,
    /// What staff said of the mark does not add up, for this reason.
    #[serde(skip)]
    pub(crate) dispute: Option<String>,
    /// With this, code that does not compile waits for staff, and is no zero.
    #[serde(skip)]
    pub reviews_compile_error: bool,
    #[serde(skip)]
    pub max_score: f64,
}

impl Mark {
    pub fn of(assessment: Arc<Assessment>, max_score: f64) -> Self {
        Self {
            assessment,
            own: None,
            sources: Tree::new(),
            is_untouched: false,
            dispute: None,
            written: WrittenWork::default(),
            edited: Vec::new(),
            renamed: None,
            adjustment: None,
            changes: Vec::new(),
            reviews_compile_error: false,
            max_score,
        }
    }

    /// Lists every part. A new kind of part is added here, and all that follows goes over the list.
    pub(crate) fn all_parts(&self) -> Vec<MarkPart<'_>> {
        let others: Vec<_> = self.own.iter().map(|(weight, own)| MarkPart::own_cases(*weight, own)).collect();
        let weight_left = 1.0 - others.iter().map(|part| part.weight).sum::<f64>();
        let mut parts = vec![MarkPart::repair(weight_left, &self.assessment, self.reviews_compile_error)];
        parts.extend(others);
        parts
    }

    /// Lists the parts that count.
    pub fn parts(&self) -> Vec<MarkPart<'_>> {
        self.all_parts().into_iter().filter(|part| part.counts).collect()
    }

    pub fn status(&self) -> Status {
        match (&self.dispute, &self.adjustment) {
            (Some(_), _) => Status::NeedsReview,
            (None, Some(_)) => Status::Graded,
            (None, None) => self.computed_status(),
        }
    }

    /// The mark needs review if any part does. Otherwise it has the status of the first part that was handed in.
    pub(crate) fn computed_status(&self) -> Status {
        let statuses: Vec<_> = self.parts().iter().map(|part| part.status).collect();
        if statuses.contains(&Status::NeedsReview) {
            return Status::NeedsReview;
        }
        statuses.into_iter().find(|status| *status != Status::Missing).unwrap_or(Status::Missing)
    }

    pub(crate) fn computed_score(&self) -> Option<f64> {
        let mut share = 0.0;
        let mut falls_short = false;
        for part in self.parts() {
            share += part.weight * part.share?;
            falls_short |= part.falls_short;
        }
        if self.all_parts().iter().flat_map(|part| part.cases).any(CaseResult::is_a_broken_gate) {
            return Some(0.0);
        }
        let most = if falls_short { just_under(self.max_score) } else { self.max_score };
        Some(rounded(share * self.max_score).min(most))
    }

    pub fn score(&self) -> Option<f64> {
        self.score_before_changes().map(|score| Change::apply(&self.changes, score, self.max_score))
    }

    pub(crate) fn score_before_changes(&self) -> Option<f64> {
        self.adjustment
            .as_ref()
            .map(|adjustment| adjustment.score)
            .or(self.computed_score())
            .filter(|_| self.dispute.is_none())
    }

    /// Tells staff why any part was not graded.
    pub fn note(&self) -> String {
        let parts = self.parts();
        let mut notes = Vec::new();
        for (at, part) in parts.iter().enumerate() {
            if part.note.is_empty() || parts[..at].iter().any(|earlier| earlier.note == part.note) {
                continue;
            }
            // Only a first line is shown in a sheet, and that has to say why a mark is lacking.
            let position = if part.share.is_none() { 0 } else { notes.len() };
            notes.insert(position, format!("{}{}", part.note_label, part.note));
        }
        notes.join("; ")
    }

    /// Says why the mark needs review, if that is something that the student can mend.
    pub(crate) fn unclear(&self) -> Option<String> {
        self.parts().into_iter().find(|part| part.is_unclear).map(|part| part.note)
    }

    pub(crate) fn note_of_edits(&self) -> Option<String> {
        let (scripts, edited): (Vec<_>, Vec<_>) =
            self.edited.iter().cloned().partition(|it| intake::is_build_script(it));
        let edited =
            (!edited.is_empty()).then(|| format!("edited {}; grading used yours", report::some_of(&edited, 5)));
        let added = (!scripts.is_empty()).then(|| format!("added {}, which was not run", report::some_of(&scripts, 5)));
        [edited, added].into_iter().flatten().reduce(|edited, added| format!("{edited}; {added}"))
    }

    /// Gives what the student may read at once. It tells nothing of the targets.
    pub(crate) fn feedback(&self) -> String {
        let parts = self.parts();
        let mut paragraphs = Vec::from_iter(self.points_of_parts());
        paragraphs.extend(parts.iter().map(|part| part.told().trim_end().to_owned()));
        format!("{}{}\n", self.note_of_renaming().map(|note| note + "\n").unwrap_or_default(), paragraphs.join("\n\n"))
    }

    pub(crate) fn note_of_renaming(&self) -> Option<String> {
        self.renamed.as_ref().map(|path| format!("Your {} was taken for your repair.", visible::line(path)))
    }

    /// A mark of one part needs no such account.
    pub(crate) fn points_of_parts(&self) -> Option<String> {
        let points: Vec<_> = self.parts().iter().map(|part| self.points_of(part)).collect();
        (points.len() > 1).then(|| points.join(" "))
    }

    fn points_of(&self, part: &MarkPart) -> String {
        let most = part.weight * self.max_score;
        let earned = part.share.map_or("no mark yet".to_owned(), |share| rounded(share * most).to_string());
        format!("{}: {earned} of {}.", part.name, rounded(most))
    }

    /// Tells the student as much of the hidden cases that they failed as `reveal` allows.
    pub(crate) fn revealed(&self, reveal: Reveal) -> String {
        self.parts().iter().filter_map(|part| part.hidden_failures).map(|failures| failures.told(reveal)).collect()
    }

    /// Gives what the student may read once they can hand in no more.
    pub(crate) fn lessons(&self) -> String {
        self.parts().iter().map(|part| part.lessons).collect()
    }
}
