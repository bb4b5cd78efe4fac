//! The committed schema and the parser accept the same tables.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use casebook_engine::table::{self, CASE_KEYS, RULE_KEYS, TABLE_KEYS};
use jsonschema::Validator;
use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::sample::Sample;

static SCHEMA: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../../table.schema.json")).unwrap());
static VALIDATOR: LazyLock<Validator> = LazyLock::new(|| jsonschema::validator_for(&SCHEMA).unwrap());

/// Every key is tried with every one of these, so each is right for some keys and wrong for most.
fn samples() -> Vec<Value> {
    let scalars =
        json!([null, true, 0, 1, 2.0, 0.5, -1, 1_000_000, 1_000_001, 1_048_576, 1_048_577, 3_600_000, 3_600_001]);
    let texts = json!(["parent", "student", "", "a b", " a", "a\u{a0}", "a\tb", "a\u{85}b", "a:b", "a::b", "größe"]);
    let lists = json!([[], [""], ["/*"], ["rows"], [1], [{ "id": "a", "input": 1, "expected": [[]] }], [{}]]);
    let objects = json!([
        {}, { "exactly": "a" }, { "exactly": 1 }, { "exactly": "a", "b": 1 },
        { "absolute": 0 }, { "relative": 0.1, "absolute": 1 }, { "relative": -1 }, { "absolute": "1" }, { "abs": 1 },
        { "repaired": "crash" }, { "$file": "a.json" }, { "$file": 1 }, { "$file": "" }, { "$file": "../a.json" },
        { "$file": "/a.json" }, { "$file": "a\\b" }, { "$file": 1, "b": 1 }, { "a": [{ "$file": 1 }] },
        { "$literal": { "$file": 1 } }
    ]);
    let pins = json!([
        null, "timeout", "crash", "hang", 1, {}, { "returns": 7 }, { "returns": { "$file": 1 } }, { "return": 7 },
        { "error": "" }, { "error": 1 }, { "panics": { "exactly": "a" } }, { "panics": null }, { "returns": 7, "error": "" }
    ]);
    let pins = pins.as_array().unwrap().iter().map(|pin| json!({ "candidate": pin }));
    [scalars, texts, lists, objects].iter().flat_map(|group| group.as_array().unwrap().clone()).chain(pins).collect()
}

fn minimal() -> Value {
    json!({ "function": "label", "cases": [{ "id": "a", "input": 1, "expected": [[]] }] })
}

/// Asserts that the two agree on each table, and counts those that they accept.
#[track_caller]
fn accepted(tables: impl IntoIterator<Item = Value>) -> usize {
    let parent = minimal().to_string().replace(r#""a""#, r#""inherited""#);
    let sample = Sample::new().file("tests/api.rs", "").file("fixtures/a.json", "1").table("parent", parent);
    let agreed = tables.into_iter().filter(|text| {
        std::fs::write(sample.path("cases/a.json"), text.to_string()).unwrap();
        // A schema cannot know which names exist, so neither is the parser told, and `extends` may miss.
        let (_, mut mistakes) = table::load(&sample.home, None);
        mistakes.retain(|mistake| !mistake.problem.starts_with("there is no table"));
        assert_eq!(
            VALIDATOR.is_valid(text),
            mistakes.is_empty(),
            "{text}: {:?}",
            mistakes.first().map(|it| &it.problem)
        );
        mistakes.is_empty()
    });
    agreed.count()
}

#[test]
fn they_know_the_same_keys_and_each_is_described() {
    for (place, keys) in [
        ("/properties", TABLE_KEYS),
        ("/definitions/case/properties", CASE_KEYS),
        ("/definitions/rule/properties", RULE_KEYS),
    ] {
        let properties = SCHEMA.pointer(place).unwrap().as_object().unwrap();
        assert_eq!(properties.keys().map(String::as_str).collect::<BTreeSet<_>>(), keys.iter().copied().collect());
        for (key, property) in properties {
            let target = property["$ref"].as_str().map_or(property, |path| SCHEMA.pointer(&path[1..]).unwrap());
            assert!(target["description"].is_string(), "{key}");
        }
    }
}

#[test]
fn they_agree_on_every_value_of_every_key() {
    for (place, keys) in [("", TABLE_KEYS), ("/cases/0", CASE_KEYS)] {
        // These keys belong to tables of other kinds.
        for &key in keys.iter().filter(|key| !["program", "tests", "rules", "exact"].contains(key)) {
            let count = accepted(samples().into_iter().map(|sample| {
                let mut table = minimal();
                let object = table.pointer_mut(place).unwrap().as_object_mut().unwrap();
                if matches!(key, "error" | "panics") {
                    object.remove("expected");
                }
                if matches!(key, "share" | "max_cases" | "example") {
                    object.insert("by".to_owned(), json!("student"));
                }
                object.insert(key.to_owned(), sample);
                table
            }));
            assert!(0 < count && count < samples().len(), "`{key}` took {count} samples");
        }
    }
}

#[test]
fn they_agree_on_which_keys_go_together() {
    let keys = ["id", "input", "expected", "error", "panics", "check", "unknown"];
    let tables = (0..1 << (keys.len() + 1)).map(|chosen| {
        let case = keys.iter().enumerate().filter(|(bit, _)| chosen & (2 << bit) != 0);
        let case: Value = case.map(|(_, key)| (*key, "text")).collect();
        let mut table = json!({ "function": "label", "cases": [case] });
        if chosen & 1 != 0 {
            table["check"] = json!("short");
        }
        table
    });
    // `expected`, `error`, `panics`, `check`, or `expected` and `check`; under a table's check, also none.
    assert_eq!(accepted(tables), 5 + 6);
}

#[test]
fn they_agree_on_tables_of_the_other_kinds() {
    let run = json!([{ "id": "a", "input": {}, "expected": {} }]);
    let right = [
        json!({ "program": "wc", "cases": run, "fails": { "candidate": { "compile_error": "E0382" } } }),
        json!({ "tests": "tests/api.rs" }),
        json!({ "tests": "tests/api.rs", "hidden": true, "cases": [{ "id": "a::b", "points": 2 }] }),
    ];
    let wrong = [
        json!({ "program": "wc" }),
        json!({ "program": "wc", "function": "wc", "cases": run }),
        json!({ "program": "wc", "cases": run, "fails": { "candidate": { "compile_error": "E" } } }),
        json!({ "tests": "src/api.rs" }),
        json!({ "tests": "tests/api.rs", "cases": run }),
        json!({ "tests": "tests/api.rs", "by": "student" }),
    ];
    assert_eq!((accepted(right), accepted(wrong)), (3, 0));
}

#[test]
fn they_agree_on_rules_and_on_exact_bytes() {
    let rule = |keys: Value| {
        let mut rule = json!({ "id": "a" });
        rule.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
        json!({ "rules": true, "cases": [rule] })
    };
    let run = json!([{ "id": "a", "input": {}, "expected": {}, "exact": false }]);
    let right = [
        rule(json!({ "forbid": ["slice::sort", "vec!"], "gate": true, "points": 2 })),
        rule(json!({ "require": ["recursion"], "lints": ["clippy::all"], "formatted": true })),
        json!({ "program": "wc", "exact": true, "cases": run }),
    ];
    let wrong = [
        rule(json!({})),
        rule(json!({ "formatted": false })),
        rule(json!({ "forbid": [] })),
        rule(json!({ "forbid": "loop" })),
        rule(json!({ "forbid": ["Vec<u8>"] })),
        rule(json!({ "forbid": ["loop"], "input": 1 })),
        json!({ "rules": true, "cases": [] }),
        json!({ "rules": false, "cases": [{ "id": "a", "formatted": true }] }),
        json!({ "rules": true, "hidden": true, "cases": [{ "id": "a", "formatted": true }] }),
        json!({ "function": "label", "cases": run }),
        json!({ "program": "wc", "exact": 1, "cases": run }),
        json!({ "tests": "tests/api.rs", "exact": true }),
    ];
    assert_eq!((accepted(right), accepted(wrong)), (3, 0));
}

#[test]
fn they_agree_on_what_a_students_table_may_have() {
    let keys = [("by", json!("student")), ("share", json!(1)), ("hidden", json!(true)), ("cases", json!([]))];
    let tables = (0..1 << keys.len()).map(|chosen| {
        let mut table = minimal();
        keys.iter()
            .enumerate()
            .filter(|(bit, _)| chosen & (1 << bit) != 0)
            .for_each(|(_, (key, it))| table[key] = it.clone());
        table
    });
    // With `by`, `share` and an empty list are free; without it, only `hidden` is.
    assert_eq!(accepted(tables), 4 + 2);
}

#[test]
fn they_agree_on_what_is_no_table() {
    let mut unknown = minimal();
    let cases = minimal()["cases"].clone();
    unknown["unknown"] = json!(1);
    assert_eq!(accepted([unknown, json!({ "cases": cases }), json!({ "function": "label" }), cases, json!(null)]), 0);
}

#[test]
fn every_shipped_table_names_the_schema_and_satisfies_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let schema = root.join("harness/table.schema.json").canonicalize().unwrap();
    let files = WalkDir::new(root.join("exercises")).into_iter().map(|entry| entry.unwrap().into_path());
    let tables: Vec<_> = files
        .filter(|path| path.parent().unwrap().ends_with("cases") && path.extension().is_some_and(|end| end == "json"))
        .collect();
    assert!(!tables.is_empty());
    for path in tables {
        let table: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        let named = path.with_file_name(table["$schema"].as_str().unwrap_or("no $schema"));
        assert_eq!(named.canonicalize().ok().as_ref(), Some(&schema), "{}", path.display());
        assert_eq!(VALIDATOR.validate(&table).map_err(|error| error.to_string()), Ok(()), "{}", path.display());
    }
}
