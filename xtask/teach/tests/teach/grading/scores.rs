//! Only work that earns every point gets full marks.

use std::sync::Arc;

use casebook_teach::autograder::results::{self, Marked};
use casebook_teach::gradebooks::adjustments::Decisions;
use casebook_teach::gradebooks::assignment::Assignment;
use casebook_teach::gradebooks::gradebook::FullMarks;
use casebook_teach::gradebooks::total::Total;
use casebook_teach::intake::Student;
use casebook_teach::marking::{Assessment, Mark, Status, rounded_out_of};

use super::desk::*;

fn score(share: f64, max_score: f64) -> f64 {
    let mut assessment = Assessment::missing("");
    assessment.share = Some(share);
    Mark::of(Arc::new(assessment), max_score).score().unwrap()
}

#[test]
fn a_share_short_of_all_never_rounds_up_to_the_maximum() {
    assert_eq!([score(0.99999, 100.0), score(0.996, 1.0), score(0.9, 0.01)], [99.99, 0.99, 0.0]);
    assert_eq!([score(1.0, 100.0), score(1.0, 0.01), score(2.0 / 3.0, 100.0)], [100.0, 0.01, 66.67]);
    assert_eq!([9.999, 10.0, 7.506].map(|score| rounded_out_of(score, 10.0)), [9.99, 10.0, 7.51]);
}

#[test]
fn a_total_short_of_all_stays_under_the_columns_maximum() {
    let desk = Desk::new();
    let class = desk.download(&["ann/repaired.rs", "bo/repaired.rs"]).unwrap();
    let book = desk.gradebook("Student,ID,Lab (1)\nPoints Possible,,20\nann,1,\nbo,2,\n", None).unwrap();
    // Three exercises out of 6.67.
    let filled =
        book.fill(&[(&class.students[0], Some(20.01)), (&class.students[1], Some(20.0))], FullMarks::Each(6.67, 3));
    assert_has(&String::from_utf8_lossy(&filled.bytes), "\nann,1,20\nbo,2,19.99\n");
}

#[test]
fn code_that_does_not_compile_is_a_zero_or_waits_for_review() {
    let mut assessment = Assessment::missing("");
    assessment.status = Status::CompileError;
    let mut mark = Mark::of(Arc::new(assessment), 10.0);
    assert_eq!((mark.status().name(), mark.score()), ("compile-error", Some(0.0)));
    assert_has(on_gradescope(&mark)["output"].as_str().unwrap(), "Score: 0 of 10");
    mark.reviews_compile_error = true;
    assert_eq!((mark.status().name(), mark.score()), ("needs-review", None));
    let waiting = on_gradescope(&mark);
    assert_eq!(waiting["score"], 0.0);
    assert_has(waiting["output"].as_str().unwrap(), "no mark yet");
}

fn on_gradescope(mark: &Mark) -> serde_json::Value {
    let assignment = Assignment::of_equal(&["sums"], mark.max_score);
    let student = Student::default();
    let decisions = Decisions::none(1);
    let total = Total::of(&assignment, &student, decisions, &[mark.score()]);
    results::of(&Marked { assignment: &assignment, marks: std::slice::from_ref(mark), total: &total, rule: "" })
}
