//! Files that are not JSON.

use casebook_engine::report::errors;
use casebook_engine::table::{Source, TableError};
use casebook_engine::text::boundary_before;
use casebook_engine::value::{self, Kind, Node, Value};
use proptest::prelude::*;

use crate::generate::{self, seeded};
use crate::sample::{Sample, assert_snapshot};

fn with_input(input: &str) -> String {
    format!(
        "{{\n  \"function\": \"label\",\n  \"cases\": [\n    {{ \"id\": \"first\", \"input\": {input} }}\n  ]\n}}\n"
    )
}

#[test]
fn each_habit_is_named_with_its_place_and_remedy() {
    let sound = with_input("1");
    let tables = [
        ("bare-key", with_input("{a: 1}")),
        ("bare-word", with_input("True")),
        ("comma-in-array", with_input("[1, 2,]")),
        ("comma-in-object", with_input("1,")),
        ("comma-missing", with_input(r#"1 "expected": 2"#)),
        ("comment-block", with_input("/* one */ 1")),
        ("comment-line", format!("// Sample.\n{sound}")),
        ("conflict", sound.replace("  ]", "<<<<<<< HEAD\n  ]")),
        ("cut-short", sound.replace("  ]\n}\n", "")),
        ("empty", String::new()),
        ("escape-path", with_input(r#""C:\data""#)),
        ("escape-quote", with_input(r#""it\'s""#)),
        ("fence", format!("```json\n{sound}```\n")),
        ("line-end-in-string", with_input("\"one\n#two\"")),
        ("nan", with_input("NaN")),
        ("no-break-space", with_input("\u{a0}1")),
        ("number-leading-zero", with_input("007")),
        ("number-too-large", with_input("1e999")),
        ("quotes-curly", with_input("“ok”")),
        ("quotes-single", with_input("'ok'")),
        ("twice", sound.repeat(2)),
    ];
    let count = tables.len();
    let sample = tables.into_iter().fold(Sample::new(), |sample, (name, text)| sample.table(name, text));
    assert_eq!(sample.problems().len(), count);
    assert_snapshot!("syntax", sample.report());
}

#[test]
fn an_id_within_an_input_is_not_taken_for_the_cases() {
    let case_of = |case: &str| Sample::new().table("a", format!(r#"{{"cases": [{case}]}}"#)).load().1.remove(0).case;
    assert_eq!(case_of(r#"{"id": "outer", "input": {"id": "inner",}}"#).as_deref(), Some("outer"));
    assert_eq!(case_of(r#"{"input": {"id": "inner",}, "id": "outer"}"#), None);
}

#[test]
fn a_snippet_cannot_steer_a_terminal() {
    let text = with_input("\u{1b}]0;title\u{7} \u{9b}2J \u{202e}");
    let shown = errors::all("sample", &Sample::new().table("a", text).load().1);
    assert!(shown.contains("title") && !shown.contains("\u{1b}]"), "{shown:?}");
    assert!(!shown.contains(['\u{7}', '\u{9b}', '\u{202e}']), "{shown:?}");
}

fn assert_spans_hold_their_nodes(text: &str, node: Node) {
    for member in node.members() {
        assert_eq!(Value::parse(&text[member.key_span.clone()]).unwrap().as_str(), Some(&*member.key));
    }
    match (value::parse(&text[node.span]).unwrap().kind, node.kind) {
        (Kind::Scalar(again), Kind::Scalar(scalar)) => assert_eq!(again, scalar),
        (Kind::Array(again), Kind::Array(items)) if again.len() == items.len() => {
            items.into_iter().for_each(|item| assert_spans_hold_their_nodes(text, item));
        }
        (Kind::Object(again), Kind::Object(members)) if again.len() == members.len() => {
            members.into_iter().for_each(|member| assert_spans_hold_their_nodes(text, member.node));
        }
        other => panic!("a span holds another value: {other:?}"),
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn every_part_knows_where_it_stood(value in generate::value()) {
        let text = format!("\r\n {value}\t");
        assert_spans_hold_their_nodes(&text, value::parse(&text).unwrap());
    }

    #[test]
    fn damaged_json_is_refused_as_serde_json_refuses_it_and_with_a_place(
        value in generate::value(),
        at: prop::sample::Index,
        cut in 0..3_usize,
        inserted in generate::text(),
    ) {
        let mut text = value.to_string();
        let start = boundary_before(&text, at.index(text.len() + 1));
        text.replace_range(start..boundary_before(&text, start + cut), &inserted);
        let is_json = serde_json::from_str::<serde::de::IgnoredAny>(&text).is_ok();
        match value::parse(&text) {
            Ok(_) => prop_assert!(is_json),
            Err(error) => {
                prop_assert!(!is_json || error.message.starts_with("this "), "{}", error);
                let shown = errors::one(&TableError::syntax(&Source::new("a.json".to_owned(), text), error, &casebook_rust::CONVENTIONS));
                prop_assert!(shown.contains("a.json:"), "{}", shown);
            }
        }
    }
}
