//! A second run, beside what the first one left.

use casebook_teach::gradebooks::results::ComparedRecord;
use casebook_teach::gradebooks::staff_files::{Options, StaffFiles};
use casebook_teach::gradebooks::summary::Summary;
use serde_json::{Value, json};

use super::desk::*;
use super::week::*;

/// The notes of a run out of `points` that names `named`, after one out of 10 that kept `kept`.
fn again(kept: &str, points: &str, named: &str, sheet: &str) -> Result<String, String> {
    let desk = Desk::new();
    desk.write("out/adjustments.csv", kept).write("adjust.csv", named);
    desk.write("out/by-hand.csv", format!("student,score,reason\n{sheet}"));
    let earlier = json!({
        "format": 1, "exercises": ["doubling"], "scoring": "repair", "max_score": 10, "sandbox": "none", "marks": [],
    });
    let earlier: Summary = serde_json::from_value(earlier).unwrap();
    let mut class = desk.download(&["ann/repaired.rs", "bo/repaired.rs"])?;
    let options = Options { adjust: vec![desk.path("adjust.csv")], ..Options::default() };
    let lab = assignment(LAB.replace("= 10", &format!("= {points}")))?;
    let staff_files = StaffFiles::read(&options, lab, &desk.path("out"), Some(&earlier), &mut class.students);
    staff_files.map(|it| it.notes.join("\n")).map_err(|error| format!("{error:#}"))
}

#[test]
fn a_mark_that_was_not_scaled_is_refused() {
    let rows = |rows: &str| format!("student,score,change,out_of,reason\n{rows}\n");
    for (kept, named) in [
        ("bo,9,,,kind", "bo,9,,,kind"),
        ("bo,,-1,,rude", "bo,,-1,,curt"),
        ("ann,5,,,kind\nbo,9,,,kind", "ann,50,,,kind\nBo,9.0,,,kind"),
    ] {
        assert_has(&again(&rows(kept), "100", &rows(named), "").unwrap_err(), "adjust.csv are out of 10");
    }
    assert_has(&again(&rows(""), "100", &rows(""), "bo,9,kind").unwrap_err(), "by-hand.csv are out of 10");
    let kept = rows("bo,9,,,kind\nann,0,,,copied\nann,,-10%,,rude");
    for (points, now) in [("100", "bo,90,,"), ("100", "bo,9,,100"), ("5", "bo,4.5,,")] {
        again(&kept, points, &kept.replace("bo,9,,", now), "").unwrap();
    }
}

#[test]
fn each_row_that_is_no_longer_applied_is_named() {
    let kept = "student,score,extension_days,reason\nbo,9,2,kind\nann,,1,\n";
    let notes = again(kept, "10", "student,extension_days\nbo,2\n", "").unwrap();
    assert_eq!(notes, "no longer applied: bo, doubling: score 9\nno longer applied: ann: extension_days 1");
    assert_eq!(again(kept, "10", &format!("{kept}ann,3,,kind\n"), "").unwrap(), "");
}

fn recorded(changes: Value) -> ComparedRecord {
    let mut record =
        json!({ "handed_in": "2027-02-05 13:00", "submission_sha256": { "a.rs": "1" }, "others_sha256": ["1"] });
    record.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    serde_json::from_value(record).unwrap()
}

#[test]
fn any_part_of_the_work_that_is_replaced_is_noticed() {
    let earlier = recorded(json!({}));
    for change in [
        json!({ "answers_sha256": ["2"] }),
        json!({ "others_sha256": ["2"] }),
        json!({ "submission_sha256": { "a.rs": "2" } }),
        json!({ "own_cases": { "sha256": "2" } }),
    ] {
        assert!(earlier.is_replaced_by(&recorded(change.clone())), "{change}");
    }
    assert!(!earlier.is_replaced_by(&earlier));
    assert!(!recorded(json!({ "others_sha256": null })).is_replaced_by(&earlier));
}

#[test]
fn new_work_with_the_old_time_is_noticed() {
    let is_noticed = |change| recorded(json!({})).has_time_of_other_work(&recorded(change));
    assert!(is_noticed(json!({ "submission_sha256": {} })));
    assert!(!is_noticed(json!({ "submission_sha256": {}, "handed_in": "2027-02-06 13:00" })));
    assert!(!is_noticed(json!({ "submission_sha256": {}, "shares": "ann" })));
    assert!(!is_noticed(json!({})));
}
