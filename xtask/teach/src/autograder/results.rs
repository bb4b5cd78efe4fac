//! Gradescope's `results.json`.
//!
//! A student can submit again and again, and would learn a little of the hidden cases or of the repair each time. So
//! all that they see at once is a `PublicRun`. The rest is in one test that waits until the marks are published, and
//! Gradescope shows no score while a test waits.

use serde_json::{Value, json};

use super::public::{self, PublicRun};
use crate::gradebooks::assignment::Assignment;
use crate::gradebooks::results::totals;
use crate::gradebooks::total::Total;
use crate::marking::{Mark, Status};

const WAIT: &str = "Your mark also rests on what you cannot see, so it is shown once the marks are published.";
const NO_MARK: &str = "This submission has no mark yet, and its 0 only holds the place of one. \
                       The course staff have to look at it, so please tell them.";

/// One submission's marks, in the order of the assignment's exercises.
pub struct Marked<'a> {
    pub assignment: &'a Assignment,
    pub marks: &'a [Mark],
    pub total: &'a Total<'a>,
    /// This says how the scores were reached.
    pub rule: &'a str,
}

impl Marked<'_> {
    fn each(&self) -> impl Iterator<Item = (&str, &Mark)> {
        self.assignment.parts.iter().map(|part| &*part.name).zip(self.marks)
    }

    /// Joins a text for each exercise.
    fn told(&self, text: impl Fn(&Mark) -> String) -> String {
        let texts = self.each().map(|(name, mark)| public::under_its_name(name, &text(mark), self.marks.len() == 1));
        texts.collect::<Vec<_>>().join("\n\n")
    }

    fn account(&self) -> String {
        let steps = totals::steps(self.assignment, self.total, self.marks);
        let mut out = match (self.total.total, &steps[..]) {
            (None, _) => String::new(),
            (Some(score), [_, _]) => format!("Score: {score} of {}\n\n", self.assignment.max_score()),
            _ => {
                steps
                    .iter()
                    .map(|it| format!("{}: {} {}", it.name, it.points, it.how).trim_end().to_owned() + "\n")
                    .collect::<String>()
                    + "\n"
            }
        };
        out += &self
            .told(|mark| format!("{}\n{}{}", mark.feedback(), mark.revealed(self.assignment.reveal), mark.lessons()));
        out + if self.marks.len() == 1 { "" } else { "\n\n" } + self.rule
    }
}

/// Makes the results where every mark rests on public cases. The format has no way to say "no mark yet", so the
/// grader's own failure omits the score.
pub fn of(marked: &Marked) -> Value {
    // The student can mend these at once, if they are told of them in results that Gradescope accepts.
    if marked.marks.iter().any(|mark| mark.unclear().is_some()) {
        let told =
            marked.told(|mark| mark.unclear().map_or_else(|| mark.feedback(), |reason| public::unclear(&reason)));
        return results(told, Some(0.0), Vec::new());
    }
    let mut tests = Vec::new();
    for (name, mark) in marked.each() {
        for case in mark.parts().into_iter().flat_map(|part| part.cases) {
            let case_name = public::case_in(name, &format!("{}::{}", case.table, case.id), marked.marks.len() == 1);
            tests.push(visible_test(&case_name, case.passed));
        }
    }
    let awaits_staff = |mark: &Mark| mark.reviews_compile_error && mark.assessment.status == Status::CompileError;
    match marked.marks.iter().any(awaits_staff) {
        true => results(format!("{}\n\n{NO_MARK}", marked.account()), Some(0.0), tests),
        false => results(marked.account(), marked.total.total, tests),
    }
}

/// Makes the results anywhere else. A missing score would tell the student that something unseen went wrong, so a 0
/// stands in for it.
pub(crate) fn withheld(public: &PublicRun, marked: Option<&Marked>) -> Value {
    let score = marked.and_then(|marked| marked.total.total);
    let (name, output) = match marked {
        Some(marked) if score.is_some() => ("your mark", marked.account()),
        _ => ("needs review", NO_MARK.to_owned()),
    };
    let is_full = marked.is_some_and(|marked| score == Some(marked.assignment.max_score()));
    let mut tests: Vec<_> = public.cases.iter().map(|(name, passed)| visible_test(name, *passed)).collect();
    tests.push(json!({ "name": name, "status": status(is_full), "output": output, "visibility": "after_published" }));
    results(format!("{}\n\n{WAIT}", public.feedback), Some(score.unwrap_or(0.0)), tests)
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
