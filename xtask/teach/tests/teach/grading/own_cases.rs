//! Finding a student's table, and what its cases come to.

use casebook_teach::intake::{Found, OwnTable};
use casebook_teach::marking::own::{self, Invalid, TriedCase};

use super::desk::*;

const MINE: &str = "exercises/week-01/doubling/cases/mine.json";
const FILLED: &str = r#"{"by": "student", "cases": [{"id": "a", "input": 1, "expected": 2}]}"#;
const EMPTY: &str = r#"{"by": "student", "example": {"input": 1}, "cases": []}"#;

#[test]
fn the_table_is_found_or_needs_review_and_is_never_a_silent_zero() {
    let other = FILLED.replace('1', "7");
    let submissions: [(&[(&str, &str)], &str); 9] = [
        (&[(MINE, FILLED)], "filled"),
        (&[("mine.json", FILLED)], "filled"),
        (&[("Mine-1.json", FILLED), (MINE, EMPTY)], "filled"),
        (&[("mine (2).json", FILLED), (MINE, FILLED)], "filled"),
        (&[(MINE, EMPTY)], "empty"),
        (&[("notes.json", "{}")], "missing"),
        (&[("mine.json", &other), (MINE, FILLED)], "several different copies"),
        (&[("mine.json.txt", FILLED)], "may hold the student's cases"),
        (&[("cases/my-cases.json", FILLED), (MINE, EMPTY)], "may hold the student's cases"),
    ];
    for (files, wanted) in submissions {
        let mut desk = Desk::new();
        desk.own_table = Some(MINE);
        desk.hand_in("ann", UNTOUCHED).hand_in("bo", GOOD);
        files.iter().for_each(|(path, text)| _ = desk.write(format!("class/ann/{path}"), text));
        let class = desk.class("class").unwrap();
        let handed = desk.handed_in(&class, &class.students[0]);
        let found = match handed.own_table.unwrap() {
            OwnTable::Bytes(bytes) => if bytes == FILLED.as_bytes() { "filled" } else { "empty" }.to_owned(),
            OwnTable::Missing(_) => "missing".to_owned(),
            OwnTable::Unclear(reason) => reason,
        };
        assert_has(&found, wanted);
        assert!(matches!(handed.found, Found::Work(_)) && handed.edited.is_empty(), "{files:?}");
    }
}

#[test]
fn trying_every_answer_to_an_input_gains_nothing() {
    let tried = |input: &str, catches: Option<&[&str]>| TriedCase {
        input: Some(serde_json::from_str(input).unwrap()),
        invalid: catches.is_none().then(Invalid::default),
        catches: catches.unwrap_or_default().iter().map(|name| name.to_string()).collect(),
        ..TriedCase::default()
    };
    let count = |cases: &[TriedCase]| own::caught(cases).len();
    assert_eq!(count(&[tried("1", Some(&["a", "b", "c"])), tried("2", None)]), 3);
    assert_eq!(count(&[tried("1", Some(&["a", "b", "c"])), tried("1.0", None)]), 1);
    assert_eq!(count(&[tried("1", Some(&["a", "b", "c"])), tried("1", None), tried("2", Some(&["a", "b"]))]), 3);
    assert_eq!(count(&[tried(r#"{"n": 1}"#, Some(&["a", "b"])), tried(r#"{"n": 1, "o": null}"#, None)]), 1);
    assert_eq!(count(&[tried("1", Some(&["a"])), tried("2", Some(&["a"]))]), 1);
}
