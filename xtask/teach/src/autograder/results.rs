//! Gradescope's `results.json`.
//!
//! A student can submit again and again, and would learn a little of the hidden cases or of the repair each time. So
//! all that they see at once is a `PublicRun`. The rest is in one test that waits until the marks are published, and
//! Gradescope shows no score while a test waits.

use serde_json::{Value, json};

use super::public::PublicRun;
use crate::marking::Mark;

const WAIT: &str = "Your mark also rests on what you cannot see, so it is shown once the marks are published.";
const NO_MARK: &str = "This submission has no mark yet, and its 0 only holds the place of one. \
                       The course staff have to look at it, so please tell them.";

/// Makes the results of an exercise whose whole mark rests on public cases. The format has no way to say "no mark yet",
/// so the grader's
/// own failure omits the score.
pub fn of(mark: &Mark, rule: &str) -> Value {
    // The student can mend this at once, if they are told of it in results that Gradescope accepts.
    if let Some(reason) = mark.unclear() {
        return results(super::public::unclear(&reason), Some(0.0), Vec::new());
    }
    let cases = mark.parts().into_iter().flat_map(|part| part.cases);
    let tests = cases.map(|case| visible_test(&format!("{}::{}", case.table, case.id), case.passed));
    results(account(mark, rule), mark.score(), tests.collect())
}

/// Makes the results of any other exercise. A missing score would tell the student that something unseen went wrong, so
/// a 0 stands in for it.
pub(crate) fn withheld(public: &PublicRun, marked: Option<(&Mark, &str)>) -> Value {
    let score = marked.and_then(|(mark, _)| mark.score());
    let (name, output) = match marked {
        Some((mark, rule)) if score.is_some() => ("your mark", account(mark, rule)),
        _ => ("needs review", NO_MARK.to_owned()),
    };
    let is_full = marked.is_some_and(|(mark, _)| score == Some(mark.max_score));
    let mut tests: Vec<_> = public.cases.iter().map(|(name, passed)| visible_test(name, *passed)).collect();
    tests.push(json!({ "name": name, "status": status(is_full), "output": output, "visibility": "after_published" }));
    results(format!("{}\n\n{WAIT}", public.feedback), Some(score.unwrap_or(0.0)), tests)
}

fn account(mark: &Mark, rule: &str) -> String {
    let total = mark.score().map(|score| format!("Score: {score} of {}\n\n", mark.max_score)).unwrap_or_default();
    format!("{total}{}\n{}{rule}", mark.feedback(), mark.lessons())
}

fn status(passed: bool) -> &'static str {
    if passed { "passed" } else { "failed" }
}

fn visible_test(name: &str, passed: bool) -> Value {
    json!({ "name": name, "status": status(passed), "visibility": "visible" })
}

fn results(output: String, score: Option<f64>, tests: Vec<Value>) -> Value {
    let mut results = json!({
        "output": output,
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
    });
    if let Some(score) = score {
        results["score"] = score.into();
        results["tests"] = tests.into();
    }
    results
}
