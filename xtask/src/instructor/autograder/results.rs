//! Gradescope's `results.json`.

use casebook::report::visible;
use serde_json::{Value, json};

use crate::instructor::grading::marks::Mark;

/// Its format has no way to say "no mark yet", so the grader's own failure omits the score.
pub fn of(mark: &Mark, rule: &str) -> Value {
    // The student can mend this at once, if they are told of it in results that Gradescope accepts.
    if let Some(reason) = mark.unclear() {
        let output = format!("Nothing was graded: {}. Submit again.", visible::lines(reason));
        return json!({ "score": 0.0, "output": output, "output_format": "text", "stdout_visibility": "hidden" });
    }
    // While any test is hidden, Gradescope shows the student no total.
    let public = mark.repair().into_iter().flat_map(|(_, repair)| &repair.cases).filter(|case| !case.hidden);
    let tests = public.map(|case| {
        let status = if case.passed { "passed" } else { "failed" };
        json!({ "name": format!("{}::{}", case.table, case.id), "status": status, "visibility": "visible" })
    });
    // A student can submit again and again, so what the targets were has to wait. The output has the total meanwhile.
    let lessons = mark.own.iter().filter(|_| !mark.lessons().is_empty()).map(|(_, own)| {
        let status = if own.missed.is_empty() { "passed" } else { "failed" };
        json!({ "name": "your cases", "status": status, "output": own.lessons, "visibility": "after_published" })
    });
    let total = mark.score().map(|score| format!("Score: {score} of {}\n\n", mark.max_score)).unwrap_or_default();
    let mut results = json!({
        "output": format!("{total}{}\n{rule}", mark.feedback()),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
    });
    if let Some(score) = mark.score() {
        results["score"] = score.into();
        results["tests"] = tests.chain(lessons).collect();
    }
    results
}
