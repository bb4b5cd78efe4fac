//! How `pin` changes a table's text.

use casebook_course::table_text::Draft;
use casebook_engine::value::Value as Json;
use casebook_teach::authoring::pin::edit::{Changes, apply};
use casebook_tests::checkout;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

const IMPLEMENTATIONS: [&str; 2] = ["candidate", "near"];

fn draft(pin: &Value) -> Option<Draft> {
    (!pin.is_null()).then(|| Draft::of(&Json::parse(&pin.to_string()).unwrap()))
}

/// The pin that holds for a case, or null.
fn pin_of<'a>(table: &'a Value, case: usize, name: &str) -> &'a Value {
    match table["cases"][case].get("fails") {
        Some(Value::Null) => &Value::Null,
        own => own.and_then(|pins| pins.get(name)).unwrap_or(&table["fails"][name]),
    }
}

#[test]
fn any_layout_with_any_old_pins_comes_out_right_and_keeps_its_other_members() {
    let old_pins = [
        r#""why": "unpinned""#,
        r#""fails": null"#,
        r#""fails": {}"#,
        r#""fails": {"candidate": null}"#,
        r#""fails":{"near":"crash","candidate":"crash"}"#,
        "\"fails\" :\n{ \"candidate\": {\"returns\": \"BOTH\"} ,\n \"near\": {\"error\": \"x\"} }",
    ];
    let members = select(old_pins.to_vec())
        .prop_map(|old| vec![r#""id": "ID""#, r#""input":"word""#, r#""expected" : 1.50"#, old])
        .prop_shuffle();
    let long = json!({"returns": Value::from_iter(1000..1040)});
    let pin = select(vec![json!(null), json!("crash"), json!({"returns": "BOTH"}), json!({"returns": null}), long]);
    let gaps = select(vec!["", " ", "\n", "\n    ", "\r\n\t"]);
    let cases = prop::collection::vec((members, gaps, [pin.clone(), pin]), 1..4);
    let heads =
        select(vec!["", r#""fails": {"candidate": "crash"},"#, r#""fails": {"near": "crash", "candidate": "crash"},"#]);
    let tables =
        prop::collection::vec((heads, cases), 400).new_tree(&mut TestRunner::deterministic()).unwrap().current();

    for (head, cases) in tables {
        let written = cases.iter().enumerate().map(|(id, (members, gap, _))| {
            format!("{{{gap}{}{gap}}}", members.join(&format!(",{gap}"))).replace("ID", &id.to_string())
        });
        let old = format!("{{{head}\"function\": \"echo\", \"cases\": [{}]}}", written.collect::<Vec<_>>().join(","));
        let wanted = cases
            .iter()
            .enumerate()
            .flat_map(|(id, (.., pins))| IMPLEMENTATIONS.into_iter().zip(pins).map(move |(name, pin)| (id, name, pin)));
        let table = serde_json::from_str(&old).unwrap();
        let mut changes = Changes::new();
        for (id, name, pin) in wanted.clone().filter(|(id, name, pin)| pin_of(&table, *id, name) != *pin) {
            changes.entry(id).or_default().push((name.to_owned(), draft(pin)));
        }

        let text = apply(&old, &changes).unwrap();
        // Unlike `serde_json`, this refuses a repeated key.
        Json::parse(&text).unwrap_or_else(|error| panic!("{error} in {text}"));
        let table = serde_json::from_str(&text).unwrap();
        wanted.for_each(|(id, name, pin)| assert_eq!(pin_of(&table, id, name), pin, "{old}\nbecame\n{text}"));
        let mut rest = text.strip_prefix(&format!("{{{head}")).unwrap_or_else(|| panic!("{head} changed in {text}"));
        for (id, (members, ..)) in cases.iter().enumerate() {
            for member in members.iter().filter(|member| !member.contains("fails")) {
                let found = rest.split_once(&member.replace("ID", &id.to_string()));
                rest = found.unwrap_or_else(|| panic!("{member} changed or moved in {text}")).1;
            }
        }
    }
}

#[test]
fn pins_that_outgrow_their_line_get_one_each() {
    let whole = std::fs::read_to_string(checkout().join("exercises/week-12/lru-cache/cases/contract.json")).unwrap();
    let candidate = r#""candidate": { "returns": [null, null, null, 1, "a", "b"] }"#;
    let swapped = r#""swapped": { "returns": [null, null, null, 1, "c", "b"] }"#;
    let wrapped = format!("{{\n        {candidate},\n        {swapped}\n      }}");
    let position = whole[..whole.find(&wrapped).unwrap()].matches("\"id\":").count() - 1;
    let pin = draft(&json!({"returns": [null, null, null, 1, "c", "b"]}));
    let changes = Changes::from([(position, vec![("swapped".to_owned(), pin)])]);
    assert_eq!(apply(&whole.replacen(&wrapped, &format!("{{ {candidate} }}"), 1), &changes).unwrap(), whole);
}
