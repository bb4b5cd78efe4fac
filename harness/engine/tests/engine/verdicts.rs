//! The judge: every sort of expectation and pin against every sort of outcome.

use casebook_engine::judge::{Checked, Conformance, Verdict, judge};
use casebook_engine::outcome::{Crash, Outcome};
use casebook_engine::table::Case;
use casebook_engine::value::Misfit;

use crate::sample::{json, read_cases};

fn case(keys: &str) -> Case {
    read_cases("", &format!(r#"{{"id": "a", "input": 0, {keys}}}"#)).remove(0)
}

fn panic(message: &str) -> Outcome {
    Outcome::Panics { message: message.to_owned(), location: None }
}

fn misfit() -> Outcome {
    Outcome::Misfit(Misfit::new("bad".to_owned()))
}

fn unchecked(case: &Case, implementation: &str, outcome: &Outcome) -> Verdict {
    judge(case, implementation, outcome, &Checked::Problems(Vec::new()))
}

/// Several hold the text "bad", so that a match across sorts would show.
fn outcomes() -> [(&'static str, Outcome); 12] {
    [
        ("null", Outcome::Returns(json("null"))),
        ("text", Outcome::Returns(json(r#""bad""#))),
        ("error", Outcome::Error("bad".to_owned())),
        ("longer error", Outcome::Error("too bad".to_owned())),
        ("other error", Outcome::Error("Bad".to_owned())),
        ("panic", panic("bad")),
        ("longer panic", panic("too bad")),
        ("timeout", Outcome::Timeout),
        ("exit", Outcome::Crash(Crash::Exited(0))),
        ("no memory", Outcome::Crash(Crash::OutOfMemory)),
        ("refused", Outcome::Refused("bad".to_owned())),
        ("misfit", misfit()),
    ]
}

fn as_declared(case: &Case, implementation: &str) -> Vec<&'static str> {
    let declared = outcomes().into_iter().filter(|(_, outcome)| unchecked(case, implementation, outcome).as_declared());
    declared.map(|(name, _)| name).collect()
}

#[test]
fn without_a_pin_only_what_meets_the_case_passes() {
    let table: [(&str, &[&str]); 8] = [
        (r#""expected": null"#, &["null"]),
        (r#""expected": "bad""#, &["text"]),
        (r#""check": "short""#, &["null", "text"]),
        (r#""error": "bad""#, &["error", "longer error"]),
        (r#""error": """#, &["error", "longer error", "other error"]),
        (r#""error": {"exactly": "bad"}"#, &["error"]),
        (r#""panics": """#, &["panic", "longer panic"]),
        (r#""panics": {"exactly": "bad"}"#, &["panic"]),
    ];
    for (keys, passing) in table {
        let case = case(&format!(r#"{keys}, "fails": {{"near_miss": "timeout"}}"#));
        assert_eq!(as_declared(&case, "repaired"), passing, "{keys}");
        assert_eq!(as_declared(&case, "candidate"), passing, "{keys}");
    }
}

#[test]
fn with_a_pin_only_that_failure_passes() {
    let table: [(&str, &[&str]); 6] = [
        (r#"{"returns": "bad"}"#, &["text"]),
        (r#"{"error": "bad"}"#, &["error", "longer error"]),
        (r#"{"error": {"exactly": "bad"}}"#, &["error"]),
        (r#"{"panics": ""}"#, &["panic", "longer panic"]),
        (r#""timeout""#, &["timeout"]),
        (r#""crash""#, &["exit", "no memory"]),
    ];
    for (pin, passing) in table {
        let case = case(&format!(r#""expected": null, "fails": {{"candidate": {pin}}}"#));
        assert_eq!(as_declared(&case, "candidate"), passing, "{pin}");
    }
}

#[test]
fn each_standing_says_whether_it_passed_and_was_declared() {
    let case = case(r#""expected": 1, "fails": {"candidate": {"returns": 2}}"#);
    let returns = |text| Outcome::Returns(json(text));
    for (implementation, outcome, verdict) in [
        ("repaired", returns("1"), (Conformance::Passes, true, true)),
        ("repaired", returns("2"), (Conformance::Fails, false, false)),
        ("candidate", returns("2"), (Conformance::FailsAsDeclared, false, true)),
        ("candidate", returns("1"), (Conformance::PassesDespitePin, true, false)),
        ("candidate", returns("3"), (Conformance::FailsOtherwise, false, false)),
        ("candidate", misfit(), (Conformance::Undecided, false, false)),
    ] {
        let given = unchecked(&case, implementation, &outcome);
        assert_eq!((given.conformance, given.passed(), given.as_declared()), verdict, "{implementation}: {outcome:?}");
    }
}

#[test]
fn an_outcome_that_fits_both_the_pin_and_the_case_is_no_failure() {
    let case = case(r#""error": "too", "fails": {"candidate": {"error": "bad"}}"#);
    assert_eq!(as_declared(&case, "candidate"), ["error"]);
}

#[test]
fn a_pin_is_compared_by_the_rules_of_its_case() {
    let rules = r#""unordered": [""], "tolerance": {"absolute": 0.1}"#;
    let case = case(&format!(r#""expected": [1, 2], {rules}, "fails": {{"candidate": {{"returns": [1, 3]}}}}"#));
    let conformance = |text| unchecked(&case, "candidate", &Outcome::Returns(json(text))).conformance;
    assert_eq!(
        [conformance("[3.05, 1]"), conformance("[3.5, 1]")],
        [Conformance::FailsAsDeclared, Conformance::FailsOtherwise]
    );
}

#[test]
fn a_checks_problem_fails_even_the_expected_value() {
    let problem = Checked::Problems(vec![String::new()]);
    let case = case(r#""expected": 1, "check": "short""#);
    assert_eq!(judge(&case, "repaired", &Outcome::Returns(json("1")), &problem).conformance, Conformance::Fails);
}

#[test]
fn a_broken_check_satisfies_neither_a_case_nor_a_pin() {
    let case = case(r#""check": "short", "fails": {"candidate": {"returns": 2}}"#);
    let broken = Checked::Broken { check: "short".to_owned(), outcome: panic("bad") };
    for implementation in ["repaired", "candidate"] {
        assert_eq!(
            judge(&case, implementation, &Outcome::Returns(json("2")), &broken).conformance,
            Conformance::Undecided
        );
    }
}

#[test]
fn a_failure_names_the_implementations_that_fail_alike() {
    let case = case(r#""expected": 1, "fails": {"candidate": "timeout", "near_miss": {"returns": 2}}"#);
    assert_eq!(unchecked(&case, "repaired", &Outcome::Returns(json("2"))).fails_like, ["near_miss"]);
}
