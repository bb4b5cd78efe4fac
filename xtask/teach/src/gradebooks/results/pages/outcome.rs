//! What the grader found of one exercise, as pages show it.

use casebook_engine::report::visible;
use casebook_engine::words::counted;
use serde_json::{Value, json};

use crate::marking::{CaseResult, Mark, MarkPart, Reveal, Scoring};

/// Lists what there is to tell, in order. Each piece has a text, and the failures that follow it by their causes.
pub(crate) fn pieces(mark: &Mark, reveal: Reveal) -> Vec<Value> {
    let parts = mark.parts();
    let mut pieces = Vec::new();
    for part in &parts {
        pieces.push((part.feedback.to_owned(), part.failures));
        let hidden = part.hidden_failures;
        pieces.extend(hidden.map(|it| (it.summary(reveal), (reveal == Reveal::All).then_some(&it.all))));
    }
    pieces.push((mark.lessons(), None));
    let told = pieces.into_iter().filter(|(text, _)| !text.trim().is_empty());
    told.map(|(text, failures)| json!({ "text": text.trim_end(), "causes": failures.map(|it| it.by_cause()).unwrap_or_default() })).collect()
}

/// Says in a sentence or two where the grader's score comes from.
pub(crate) fn account(mark: &Mark, scoring: Scoring) -> String {
    let of_cases = |part: &MarkPart| {
        if let Some(gate) = part.cases.iter().find(|case| case.is_a_broken_gate()) {
            return format!("Your code breaks the rule `{}`, and so earns nothing.", visible::line(&gate.id));
        }
        let count = |holds: fn(&CaseResult) -> bool| part.cases.iter().filter(|case| holds(case)).count();
        let passed = count(|case| case.passed);
        let to_mend = count(|case| !case.candidate_passed);
        let mended = count(|case| case.passed && !case.candidate_passed);
        let tally = match (scoring, count(|case| !case.passed && case.candidate_passed)) {
            _ if passed == part.cases.len() => "Your code passes every case.".to_owned(),
            (Scoring::Cases, _) => format!("Your code passes {passed} of {}.", counted(part.cases.len(), "case")),
            (Scoring::Repair, 0) => {
                format!("Your code mends {mended} of the {} that the starter fails.", counted(to_mend, "case"))
            }
            (Scoring::Repair, broken) => format!(
                "Your code mends {mended} of the {} that the starter fails, and breaks {broken} that it passes.",
                counted(to_mend, "case")
            ),
        };
        // A student would work out their share from the tally, and find another.
        let all_alike = Vec::from_iter(part.cases.iter().map(|case| (1.0, case.candidate_passed, case.passed)));
        let is_weighted = part.share.is_some_and(|share| (share - scoring.share(&all_alike)).abs() > 0.005);
        if is_weighted { tally + " Some cases count for more than others." } else { tally }
    };
    let parts = mark.parts();
    let sentences = parts.iter().filter(|part| part.share.is_some() && !part.cases.is_empty()).map(of_cases);
    mark.points_of_parts().into_iter().chain(sentences).chain(mark.note_of_renaming()).collect::<Vec<_>>().join(" ")
}
