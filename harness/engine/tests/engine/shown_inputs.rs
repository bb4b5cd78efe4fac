//! An input is shown as JSON that can be pasted into a table.

use casebook_engine::report::{failure, plain};
use casebook_engine::table::{Case, Kind};
use casebook_engine::value::Value;
use serde_json::json;

use crate::sample;

/// The text beside `label`, as a reader would copy it.
fn copied(shown: &str, label: &str) -> String {
    let shown = plain(shown);
    let (_, rest) = shown.split_once(label).unwrap_or_else(|| panic!("no {label} in:\n{shown}"));
    let mut lines = rest.lines();
    let first = lines.next().into_iter();
    first.chain(lines.take_while(|line| line.starts_with(' '))).collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn assert_pastes(shown: &str, label: &str, input: &Value) {
    assert_eq!(Value::parse(&copied(shown, label)).ok().as_ref(), Some(input), "{shown}");
}

#[test]
fn a_functions_input_reads_back_as_itself() {
    for input in [
        json!({"entries": [{"name": "Moles", "score": -3}, {"name": "Owls", "score": 4}], "places": 2}),
        json!("one\ntwo\r\n\tthree \"quoted\" \\"),
        json!({"a\u{a0}key": ["\u{0}\u{1b}[31m\u{202e}\u{e0001}"], "lines": "a\nb"}),
        json!("long ".repeat(200)),
        json!(Vec::from_iter(0..300)),
        json!(vec![json!({"add": [1, 2]}); 60]),
        json!([[], {}, [[]], null]),
    ] {
        let input = sample::json(&input.to_string());
        let shown = failure::input(&input);
        assert_pastes(&shown, "input:", &input);
        assert!(!plain(&shown).contains(['\u{a0}', '\u{202e}', '\u{e0001}', '\r', '\t']), "{shown}");
    }
}

#[test]
fn a_look_alike_is_spelt_as_json_spells_it() {
    let input = Value::from("O\u{212a} \u{1f980}");
    assert_pastes(&failure::input(&input), "that is:", &input);
}

#[test]
fn a_text_of_several_lines_is_also_shown_as_lines() {
    let shown = plain(&failure::input(&sample::json(r#"{"file": "a = 1\nb = 2"}"#)));
    assert!(shown.contains("│a = 1\n") && shown.contains("│b = 2\n"), "{shown}");
}

#[test]
fn a_programs_input_reads_back_as_itself() {
    let input = sample::json(r#"{"args": ["-l", "a.txt"], "stdin": "x\ny\n", "files": {"a.txt": "one\ntwo\n"}}"#);
    let case = Case { kind: Kind::Program, input, ..Case::default() };
    assert_pastes(&failure::call("wc", &case), "input:", &case.input);
}

#[test]
fn a_huge_input_is_cut_short() {
    for input in [json!("x".repeat(100_000)), json!(vec![[1, 2]; 10_000])] {
        let shown = failure::input(&sample::json(&input.to_string()));
        assert!(shown.len() < 6000 && shown.contains(" more "), "{shown}");
    }
}
