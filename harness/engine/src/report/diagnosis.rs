//! Writes the closing words of a student's run.

use super::{BAD, GOOD, NOTICE, STRONG, own, some_of, visible};
use crate::declarations::{CANDIDATE, REPAIRED};
use crate::diagnosis::{self, Diagnosis};
use crate::exercise::{CaseRef, Exercise, Scope, Verdicts};
use crate::home::Home;
use crate::sources;
use crate::words::counted;

const MOST_NAMED: usize = 4;

/// Words the diagnosis in a handout, with any misplaced edits. A run of only some cases gives `None`.
pub fn for_student(exercise: &Exercise, verdicts: &Verdicts) -> Option<String> {
    let hidden = exercise.home.handed_out().map_or(0, |entry| entry.hidden_cases);
    let mut out = of_public_cases(exercise, verdicts, hidden)?;
    let has_failed = diagnosis::decided(exercise, verdicts, Scope::Public)?.iter().any(|(_, it)| !it.passed());
    if has_failed && !sources::has_edited_the_repair(&exercise.home) && !exercise.is_testing_alone() {
        out += &format!(
            "  You have not changed {} yet: that is where your repair goes.\n",
            sources::place_to_edit(&exercise.home)
        );
    }
    let mut notes = misplaced_edits(&exercise.home);
    if !has_failed && let Some(note) = unanswered(&exercise.home) {
        notes.push(note);
    }
    for note in notes {
        out += &format!("  {NOTICE}note{NOTICE:#}: {note}\n");
    }
    Some(out + &own::so_far(exercise, verdicts))
}

/// Words the diagnosis of the public cases. It tells nothing of the hidden cases but their number.
pub fn of_public_cases(exercise: &Exercise, verdicts: &Verdicts, hidden: usize) -> Option<String> {
    let verdicts = diagnosis::decided(exercise, verdicts, Scope::Public)?;
    let passed = verdicts.iter().filter(|(_, verdict)| verdict.passed()).count();
    let all = verdicts.len();
    // The model answer's cases are hidden ones too, and their number is not told.
    let has_model = exercise.own_table().is_some();
    let cases = if hidden > 0 || has_model { "public cases" } else { "cases" };
    let named = |cases: &[CaseRef]| {
        some_of(&cases.iter().map(|at| exercise.case(*at).id.clone()).collect::<Vec<_>>(), MOST_NAMED)
    };
    let head = format!("{STRONG}{}{STRONG:#}:", exercise.home.name);
    let mut lines = Vec::new();
    match Diagnosis::of(exercise, &verdicts) {
        Diagnosis::AllPass if hidden == 0 && !has_model || exercise.is_testing_alone() => {
            return Some(format!("{head} {GOOD}all {cases} pass{GOOD:#} ({all}/{all})\n"));
        }
        Diagnosis::AllPass => {
            let more = if has_model { "hidden cases".to_owned() } else { counted(hidden, "hidden case") };
            return Some(format!(
                "{head} {GOOD}all public cases pass{GOOD:#} ({all}/{all})\n  \
                 The grade also counts {more}, drawn from the same contract.\n"
            ));
        }
        Diagnosis::OriginalBug => {
            lines.push("This is still the original bug: every outcome is the candidate's.".to_owned());
            if let Some(sentence) = sentence(exercise, CANDIDATE) {
                lines.push(sentence);
            }
        }
        Diagnosis::NearMiss(name) => {
            lines.push("These are the same outcomes as a known near miss.".to_owned());
            if let Some(sentence) = sentence(exercise, &name) {
                lines.push(sentence);
            }
        }
        Diagnosis::Other { broken, unmended } => {
            if !broken.is_empty() {
                lines.push(format!("Now broken, though the candidate passed them: {}.", named(&broken)));
            }
            if !unmended.is_empty() {
                lines.push(format!("Still failing, as in the candidate: {}.", named(&unmended)));
            }
        }
    }
    Some(format!("{head} {BAD}{passed}/{all} {cases} pass{BAD:#}\n  {}\n", lines.join("\n  ")))
}

/// Finds what the public tables say of an implementation's flaw.
pub fn sentence(exercise: &Exercise, implementation: &str) -> Option<String> {
    let mut all = exercise.tables.iter().filter(|table| !table.hidden).flat_map(|table| &table.mistakes);
    all.find(|(name, _)| name == implementation).map(|(_, sentence)| visible::line(sentence))
}

/// Gives a sentence for each edit that will not be graded.
pub fn misplaced_edits(home: &Home) -> Vec<String> {
    let folder = home.relative(&home.dir);
    let mut edited = sources::edited(home);
    edited.retain(|path| !sources::is_handed_in(home, path) && !path.ends_with(".md"));
    let (in_candidate, elsewhere): (Vec<_>, Vec<_>) =
        edited.into_iter().partition(|path| home.conventions.belongs_to(path, &folder, CANDIDATE));
    let mut notes = Vec::new();
    for path in in_candidate {
        let counterpart = home.conventions.counterpart(&path, &folder, CANDIDATE, REPAIRED);
        let counterpart =
            if home.root.join(&counterpart).is_file() { counterpart } else { sources::place_to_edit(home) };
        notes.push(visible::line(&format!(
            "you edited {path}, which only records the original bug. Edit {counterpart} instead."
        )));
    }
    if !elsewhere.is_empty() {
        let paths = some_of(&elsewhere, MOST_NAMED);
        let table = home.own_table().map(|table| format!(" and {table}")).unwrap_or_default();
        notes.push(format!("not as handed out: {paths}. Grading takes only {}{table}.", sources::place_to_edit(home)));
    }
    let script = home.conventions.build_script.map(|name| home.dir.join(name));
    if let Some(script) = script.filter(|script| home.handed_out().is_some() && script.is_file()) {
        notes.push(build_script(&home.relative(&script)));
    }
    notes
}

pub fn build_script(path: &str) -> String {
    visible::line(&format!("grading runs no build script, so remove {path} and do without it."))
}

/// Says so if the exercise has a file of questions that is still as it was handed out, or is gone.
pub fn unanswered(home: &Home) -> Option<String> {
    let path = home.answers()?;
    let is_written = home.root.join(path).is_file() && sources::edited(home).contains(path);
    (!is_written).then(|| visible::line(&format!("you have not written your answers in {path}.")))
}
