//! `import`, on made-up data with every shape that Exercism's schema allows.

use casebook_tests::{Course, Folder, checkout};
use serde_json::{Value, json};

const DATA: &str = r#"{
  "exercise": "odds-and-ends",
  "comments": ["Sample data."],
  "cases": [
    { "uuid": "aaaaaaaa-1", "description": "Old", "property": "echoBigN", "input": { "n": 1 }, "expected": 2 },
    { "uuid": "bbbbbbbb-2", "reimplements": "aaaaaaaa-1", "description": "Newer", "property": "retired",
      "input": { "n": 1 }, "expected": 3 },
    { "description": "Outer group", "comments": ["A note."], "scenarios": ["big-integer"], "cases": [
      { "description": "Inner: it's \"nested\"", "cases": [
        { "uuid": "cccccccc-3", "reimplements": "bbbbbbbb-2", "description": "127 bits", "property": "echoBigN",
          "comments": ["A note."], "scenarios": [],
          "input": { "n": 170141183460469231731687303715884105727 }, "expected": 170141183460469231731687303715884105727 }
      ] }
    ] },
    { "uuid": "dddddddd-4", "description": "n is +1", "property": "echoBigN", "input": { "n": 1 }, "expected": 1 },
    { "uuid": "eeeeeeee-5", "description": "n is -1", "property": "echoBigN", "input": { "n": -1 },
      "expected": { "error": "any wording" } },
    { "uuid": "1", "description": "Größe", "property": "type", "input": { "firstItem": "é\n", "in": [1], "gen": true },
      "expected": ["é\n", [1], true] },
    { "uuid": "2", "description": "", "property": "type", "input": { "firstItem": "" }, "expected": ["", null, null] },
    { "uuid": "3", "description": "no input", "property": "nothing", "input": {}, "expected": {} },
    { "uuid": "4", "description": "null", "property": "same", "input": { "value": null }, "expected": null },
    { "uuid": "5", "description": "fraction", "property": "same", "input": { "value": 0.10 }, "expected": 1e-1 },
    { "uuid": "6", "description": "dollar", "property": "same", "input": { "value": { "$file": "a" } },
      "expected": { "$file": "a" } },
    { "uuid": "7", "description": "inner error", "property": "same", "input": { "value": [{ "error": "a" }] },
      "expected": [{ "error": "a" }] },
    { "description": "no uuid", "property": "same", "input": { "value": false }, "expected": false },
    { "description": "no uuid", "property": "same", "input": { "value": [] }, "expected": [] }
  ]
}"#;

const HARNESS: &str = r#"casebook::harness! {
    use odds as subject;
    fn echo_big_n(n: i128) { subject::unsigned(n) }
    fn r#type(first_item: String, r#in: Option<Vec<u8>>, r#gen: Option<bool>) { (first_item, r#in, r#gen) }
    fn nothing() { serde_json::Map::new() }
    fn same(value: serde_json::Value) { value }
}"#;

const PRINTED: &str = "\
cases/echo_big_n.json: 3 cases for `fn echo_big_n(n)`
  note: each case that expects an error takes any error, so code with one error for everything passes; `--keep-errors` requires the messages
cases/type.json: 2 cases for `fn r#type(first_item, r#in, r#gen)`
  note: a parameter that a case omits is null
cases/nothing.json: 1 case for `fn nothing()`
  note: every case expects {}, which tests nothing: move what the inputs expect into `expected`
cases/same.json: 6 cases for `fn same(value)`
  note: expected fractions may be rounded: add a `tolerance`
left out 2 superseded cases
";

const IMPORT: &[&str] = &["import", "data.json", "--out", "cases"];

#[test]
fn every_shape_becomes_a_table_that_runs() {
    let course = Course::new();
    let exercise = course.add("week-01/odds").harness(HARNESS);
    let exercise =
        exercise.shared("pub fn unsigned(n: i128) -> Result<u128, impl std::fmt::Display> { u128::try_from(n) }");
    exercise.replace("Cargo.toml", "serde.workspace", "serde_json.workspace").write("data.json", DATA);
    exercise.xtask(IMPORT).exits(0).stdout_is(&PRINTED.replace('/', std::path::MAIN_SEPARATOR_STR));

    let run = course.cargo(&["test", "--", "repaired"]);
    let passed: Vec<_> = run.exits(0).passed().iter().map(|name| &name["odds::repaired::".len()..]).collect();
    let names = [
        "echo_big_n::n-is-1",
        "echo_big_n::n-is-1-eeeeeeee",
        "echo_big_n::outer-group-inner-its-nested-127-bits",
        "nothing::no-input",
        "same::dollar",
        "same::fraction",
        "same::inner-error",
        "same::no-uuid",
        "same::no-uuid-2",
        "same::null",
        "type::case",
        "type::größe",
    ];
    assert_eq!(passed, names);

    let numbers = exercise.read("cases/echo_big_n.json");
    for part in [&format!("\"input\": {},", i128::MAX), r#""error": "","#, "`odds-and-ends` in exercism/", "MIT"] {
        assert!(numbers.contains(part), "no {part} in {numbers}");
    }
    assert!(exercise.read("cases/same.json").contains("\"input\": 0.10,"));
    let schema = jsonschema::validator_for(&course.read_json(checkout().join("harness/table.schema.json"))).unwrap();
    for name in exercise.files("cases").keys() {
        let table = exercise.read_json(format!("cases/{name}"));
        assert_eq!(table["$schema"], "../../../../harness/table.schema.json");
        schema.validate(&table).unwrap();
    }
}

#[test]
fn error_messages_are_kept_if_asked_for() {
    let folder = Folder::empty();
    folder.write("data.json", DATA).xtask(&[IMPORT, &["--keep-errors"]].concat()).exits(0).lacks("takes any error");
    assert!(folder.read("cases/echo_big_n.json").contains(r#""error": "any wording","#));
}

#[test]
fn nothing_is_overwritten_and_the_same_data_gives_the_same_bytes_however_it_is_saved() {
    let folder = Folder::empty();
    folder.write("data.json", DATA).xtask(IMPORT).exits(0);
    let tables = folder.files("cases");
    let windows = format!("\u{feff}{}", DATA.replace('\n', "\r\n"));
    for saved in [windows.encode_utf16().flat_map(u16::to_le_bytes).collect(), windows.into_bytes()] {
        folder.write("data.json", saved).remove("cases/type.json").xtask(IMPORT).exits(0);
        assert!(folder.files("cases") == tables);
    }

    folder.remove("cases").write("cases/same.json", "mine");
    folder.xtask(IMPORT).exits(2).stdout_is("").stderr_has("same.json exists already");
    assert_eq!(Vec::from_iter(folder.files("cases")), [("same.json".to_owned(), b"mine".to_vec())]);
}

#[test]
fn other_files_are_refused_with_the_place() {
    let folder = Folder::empty();
    folder.xtask(IMPORT).exits(2).stderr_has("cannot read data.json");
    for (text, cause) in [
        ("<!DOCTYPE html>".to_owned(), "data.json:1:1"),
        (r#"{"function": "f", "cases": []}"#.to_owned(), "it needs `exercise`"),
        (r#"{"exercise": "e", "cases": []}"#.to_owned(), "holds no cases"),
        (DATA.replace(r#""input": {},"#, ""), "data.json:21: this is not Exercism's canonical data: it needs `input`"),
        (DATA.replace("\"nothing\"", "\"same \""), "it needs `property`, a name"),
        (DATA.replace("1701411", "1e999, 1"), "data.json:12"),
    ] {
        folder.write("data.json", text).xtask(IMPORT).exits(2).stdout_is("").stderr_has(cause);
    }
    assert!(!folder.exists("cases"));
}

#[test]
fn a_long_array_fills_its_lines_unless_it_holds_rows_of_text() {
    let numbers = Value::from_iter(100..150);
    let rows = vec!["#".repeat(40); 3];
    let case = json!({"description": "long", "property": "draw", "input": {"numbers": numbers}, "expected": rows});
    let folder = Folder::empty();
    folder.write("data.json", json!({"exercise": "draw", "cases": [case]}).to_string()).xtask(IMPORT).exits(0);
    let text = folder.read("cases/draw.json");
    let lines_with = |start: &str| text.lines().filter(|line| line.trim().starts_with(start)).collect::<Vec<_>>();
    assert_eq!(lines_with("1").iter().map(|line| line.len()).collect::<Vec<_>>(), [117, 117, 36], "{text}");
    assert_eq!(lines_with("\"#").len(), 3, "{text}");
    assert_eq!(folder.read_json("cases/draw.json")["cases"][0]["input"], numbers);
}
