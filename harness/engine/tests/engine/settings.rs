//! What a sound table means.

use std::time::Duration;

use casebook_engine::home::{Enclosure, HandedOut};
use casebook_engine::table::{Case, Limits};

use crate::sample::{Sample, json, read_cases, table_of};

const PLAIN: &str = r#"{"id": "plain", "input": 0, "expected": [1]}"#;
const DEFAULTS: &str = r#""points": 2, "timeout_ms": 10, "memory_mb": 20, "tolerance": {"absolute": 1},
    "unordered": [""], "check": "short", "fails": {"candidate": "crash", "near_miss": "timeout"},"#;

fn summary(case: &Case) -> String {
    let Case { points, limits: Limits { timeout, memory_mb }, rules, checks, .. } = case;
    let pins: Vec<_> = case.pins.iter().map(|(name, pin)| format!("{name}={}", pin.to_value())).collect();
    let absolute = rules.tolerance.absolute;
    let relative = rules.tolerance.relative;
    let unordered = rules.unordered.len();
    format!("{points} {timeout:?} {memory_mb} {absolute} {relative} {unordered} {checks:?} {}", pins.join(" "))
}

#[test]
fn a_case_that_sets_nothing_has_the_documented_defaults() {
    let case = read_cases("", PLAIN).remove(0);
    assert_eq!((case.points, case.limits), (1.0, Limits { timeout: Duration::from_secs(5), memory_mb: 1024 }));
}

#[test]
fn a_case_replaces_its_tables_settings_but_adds_to_its_check_and_pins() {
    let own = r#"{"id": "own", "input": 0, "expected": [1], "points": 0, "timeout_ms": 30, "memory_mb": 40,
        "tolerance": {"relative": 0.5}, "unordered": [], "check": "tidy", "fails": {"near_miss": {"error": ""}}}"#;
    let cases = read_cases(DEFAULTS, &format!("{PLAIN}, {own}"));
    assert_eq!(summary(&cases[0]), r#"2 10ms 20 1 0 1 ["short"] candidate="crash" near_miss="timeout""#);
    assert_eq!(summary(&cases[1]), r#"0 30ms 40 0 0.5 0 ["short", "tidy"] candidate="crash" near_miss={"error": ""}"#);
}

#[test]
fn null_lifts_one_of_a_tables_pins_or_all() {
    let cases = r#"{"id": "one", "input": 0, "fails": {"candidate": null}}, {"id": "all", "input": 0, "fails": null}"#;
    let cases = read_cases(DEFAULTS, cases);
    assert!(cases[0].pin("candidate").is_none() && cases[0].pin("near_miss").is_some());
    assert!(cases[1].pins.is_empty());
}

#[test]
fn settings_pass_neither_way_along_extends() {
    let extending =
        |parent, settings, id| table_of(&format!(r#""extends": "{parent}", {settings}"#), &PLAIN.replace("plain", id));
    let sample = Sample::new().table("a", table_of("", PLAIN)).table("b", extending("a", DEFAULTS, "b"));
    let tables = sample.table("c", extending("b", "", "c")).tables();
    assert_eq!(tables.iter().map(|table| table.parent).collect::<Vec<_>>(), [None, Some(0), Some(1)]);
    for table in [&tables[0], &tables[2]] {
        assert_eq!(summary(&table.cases[0]), "1 5s 1024 0 0 0 [] ");
    }
}

#[test]
fn a_file_stands_for_its_json_or_its_text_and_a_literal_for_itself() {
    let input =
        r#"[{"$file": "data/a.json"}, {"$file": "./b.txt"}, {"$literal": [{"$file": "x"}]}, {"$file": "x", "y": 1}]"#;
    let sample = Sample::new()
        .pinned()
        .file("fixtures/data/a.json", r#"{"$file": "b.txt"}"#)
        .file("fixtures/b.txt", "[1]\r\n")
        .table("a", table_of("", &format!(r#"{{"id": "a", "input": {input}, "expected": null}}"#)));
    let table = sample.tables().remove(0);
    assert_eq!(
        table.cases[0].input,
        json(r#"[{"$file": "b.txt"}, "[1]\n", [{"$file": "x"}], {"$file": "x", "y": 1}]"#)
    );
    assert_eq!(Vec::from_iter(table.fixtures), ["fixtures/b.txt", "fixtures/data/a.json"]);
}

#[test]
fn only_a_handout_may_pin_a_withheld_implementation_or_leave_a_function_uncalled() {
    let mut sample = Sample::new().pinned();
    sample.declarations.implementations.retain(|name| name != "near_miss");
    assert_eq!(sample.problems(), ["tests/cases.rs declares no implementation `near_miss`"]);
    sample.declarations.functions.push("tested_in_secret".to_owned());
    let entry = HandedOut { withheld: vec!["near_miss".to_owned()], ..HandedOut::default() };
    sample.home.enclosure = Enclosure::Handout { entry: Box::new(entry), files: Default::default() };
    assert_eq!(sample.tables().len(), 1);
}
