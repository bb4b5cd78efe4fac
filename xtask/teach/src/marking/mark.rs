//! One student's mark on one exercise: the repair's part, and that of their own cases.

use std::sync::Arc;

use casebook_course::tree::Tree;
use casebook_engine::report;

use super::{Adjustment, Assessment, Change, OwnMark, Status, just_under, rounded};
use crate::intake::{self, Written};

pub struct Mark {
    /// Of the repair.
    pub assessment: Arc<Assessment>,
    /// If the exercise has a table for the student: its share of the mark, and how the cases did.
    pub own: Option<(f64, Arc<OwnMark>)>,
    /// Those that were graded.
    pub sources: Tree,
    pub written: Written,
    /// For staff: the files that came with the exercise, and are not as they came. They change no mark.
    pub edited: Vec<String>,
    pub adjustment: Option<Adjustment>,
    pub changes: Vec<Change>,
    /// Whether code that does not compile waits for staff, and is no zero.
    pub reviews_compile_error: bool,
    pub max_score: f64,
}

impl Mark {
    pub fn of(assessment: Arc<Assessment>, max_score: f64) -> Self {
        Self {
            assessment,
            own: None,
            sources: Tree::new(),
            written: Written::default(),
            edited: Vec::new(),
            adjustment: None,
            changes: Vec::new(),
            reviews_compile_error: false,
            max_score,
        }
    }

    pub fn awaits_review_of_errors(&self) -> bool {
        self.reviews_compile_error && self.repair().is_some_and(|(_, repair)| repair.status == Status::CompileError)
    }

    pub fn status(&self) -> Status {
        if self.adjustment.is_some() { Status::Graded } else { self.computed_status() }
    }

    pub fn computed_status(&self) -> Status {
        let repair = self.repair().map_or(Status::Missing, |(_, repair)| repair.status);
        match &self.own {
            _ if self.awaits_review_of_errors() => Status::NeedsReview,
            Some((_, own)) if own.share.is_none() => Status::NeedsReview,
            Some((_, own)) if own.sha256.is_some() && repair == Status::Missing => Status::Graded,
            _ => repair,
        }
    }

    /// With its share of the mark. There is none where the cases are the whole of it.
    pub fn repair(&self) -> Option<(f64, &Assessment)> {
        Some((1.0 - self.own.as_ref().map_or(0.0, |(share, _)| *share), &*self.assessment))
            .filter(|(share, _)| *share > 0.0)
    }

    pub fn computed_score(&self) -> Option<f64> {
        let mut share = 0.0;
        let mut falls_short = false;
        if let Some((weight, repair)) = self.repair() {
            share += weight * repair.share.filter(|_| !self.awaits_review_of_errors())?;
            // Beside very many points, a few are lost even from the share.
            falls_short |= repair.share? < 1.0 || repair.cases.iter().any(|case| !case.passed && case.points > 0.0);
        }
        if let Some((weight, own)) = &self.own {
            share += weight * own.share?;
            falls_short |= *weight > 0.0 && own.share? < 1.0;
        }
        let most = if falls_short { just_under(self.max_score) } else { self.max_score };
        Some(rounded(share * self.max_score).min(most))
    }

    pub fn score(&self) -> Option<f64> {
        self.score_before_changes().map(|score| Change::apply(&self.changes, score, self.max_score))
    }

    pub fn score_before_changes(&self) -> Option<f64> {
        self.adjustment.as_ref().map(|adjustment| adjustment.score).or(self.computed_score())
    }

    /// For staff: why a part was not graded.
    pub fn note(&self) -> String {
        let repair = self.repair().map(|(_, repair)| match self.awaits_review_of_errors() {
            true => format!("it does not compile: {}", repair.note),
            false => repair.note.clone(),
        });
        let own = self.own.iter().filter(|(_, own)| !own.note.is_empty() && Some(&own.note) != repair.as_ref());
        let mut notes: Vec<_> =
            repair.clone().into_iter().chain(own.map(|(_, own)| format!("own cases: {}", own.note))).collect();
        notes.retain(|note| !note.is_empty());
        // Only a first line is shown in a sheet, and that has to say why a mark is lacking.
        if self.own.as_ref().is_some_and(|(_, own)| own.share.is_none()) {
            notes.reverse();
        }
        notes.join("; ")
    }

    /// Why it needs review, if that is something that the student can mend.
    pub fn unclear(&self) -> Option<&str> {
        let repair = self.repair().filter(|(_, repair)| repair.is_unclear).map(|(_, repair)| &*repair.note);
        repair.or(self.own.as_ref().filter(|(_, own)| own.is_unclear).map(|(_, own)| &*own.note))
    }

    pub fn note_of_edits(&self) -> Option<String> {
        let (scripts, edited): (Vec<_>, Vec<_>) =
            self.edited.iter().cloned().partition(|it| intake::is_build_script(it));
        let edited =
            (!edited.is_empty()).then(|| format!("edited {}; grading used yours", report::some_of(&edited, 5)));
        let added = (!scripts.is_empty()).then(|| format!("added {}, which was not run", report::some_of(&scripts, 5)));
        [edited, added].into_iter().flatten().reduce(|edited, added| format!("{edited}; {added}"))
    }

    /// For the student. It tells nothing of the targets.
    pub fn feedback(&self) -> String {
        let Some((weight, own)) = &self.own else { return self.assessment.feedback.clone() };
        let part = |name: &str, weight: f64, share: Option<f64>| {
            let most = weight * self.max_score;
            let earned = share.map_or("no mark yet".to_owned(), |share| rounded(share * most).to_string());
            format!("{name}: {earned} of {}", rounded(most))
        };
        let repair = self.repair().map(|(weight, it)| {
            (part("The repair", weight, it.share.filter(|_| !self.awaits_review_of_errors())), it.feedback.trim_end())
        });
        let cases = part("Your cases", *weight, own.share);
        match repair {
            Some((sum, feedback)) => format!("{sum}. {cases}.\n\n{feedback}\n\n{}", own.feedback),
            None => own.feedback.clone(),
        }
    }

    /// For the student, once they can hand in no more.
    pub fn lessons(&self) -> &str {
        self.own.as_ref().map_or("", |(_, own)| &own.lessons)
    }
}
