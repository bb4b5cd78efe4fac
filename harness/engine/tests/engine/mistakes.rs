//! Tables that are JSON, but wrong. Each snapshot is one run.

use casebook_engine::report::{errors, plain};
use casebook_engine::table::TableError;
use casebook_engine::value::{UnknownKeys, from_value};

use crate::sample::{Sample, assert_snapshot};

/// A table with each case on a line of its own, from line 3.
fn table(settings: &str, cases: &[&str]) -> String {
    format!("{{ \"function\": \"label\", {settings}\n  \"cases\": [\n    {}\n] }}\n", cases.join(",\n    "))
}

const SOUND: &str = r#"{ "id": "sound", "input": 1, "expected": [1] }"#;

#[test]
fn keys() {
    let cases = [
        r#"{ "id": "misspelt", "input": 1, "expcted": 1 }"#,
        r#"{ "id": "misspelt-required", "inptu": 1, "expected": 1 }"#,
        r#"{ "id": "unknown", "input": 1, "output": 1 }"#,
        r#"{ "id": "repeated", "input": 1, "expected": 1, "expected": 2 }"#,
        r#"{ "id": "repeated-within", "input": { "a": 1, "a": 2 }, "expected": 1 }"#,
        r#"{ "id": "no-input", "expected": 1 }"#,
        r#"{ "input": 1, "expected": 1 }"#,
        r#"{ "id": "a::b", "input": 1, "expected": 1 }"#,
        r#"{ "id": "nothing", "input": 1 }"#,
        r#"{ "id": "two-outcomes", "input": 1, "expected": 1, "error": "" }"#,
        r#"{ "id": "idle-check", "input": 1, "error": "", "check": "short" }"#,
        r#"{ "id": "no-message", "input": 1, "panics": true }"#,
    ];
    let sample = Sample::new().table("cases", table("", &cases)).table("empty", table(r#""hiden": true,"#, &[]));
    assert_snapshot!("keys", sample.table("list", format!("[{SOUND}]")).report());
}

#[test]
fn names() {
    let cases = [
        r#"{ "id": "check", "input": 1, "check": "shrot" }"#,
        r#"{ "id": "implementation", "input": 1, "expected": 1, "fails": { "canddate": "crash" } }"#,
        r#"{ "id": "far-off", "input": 1, "expected": 1, "fails": { "starter": "crash" } }"#,
        r#"{ "id": "repaired", "input": 1, "expected": 1, "fails": { "repaired": "crash" } }"#,
    ];
    let sample = Sample::new()
        .table("contract", table(r#""mistakes": { "near-miss": "Sample." },"#, &cases))
        .table("function", table("", &[SOUND]).replace("label", "lable"))
        .table("table", table(r#""extends": "contracts","#, &[SOUND]));
    assert_snapshot!("names", sample.report());
}

#[test]
fn relations() {
    let extending = |parent: &str, id| table(&format!(r#""extends": "{parent}","#), &[&SOUND.replace("sound", id)]);
    let mut sample = Sample::new()
        .table("base", table("", &[SOUND, SOUND]))
        .table("child", extending("base", "sound"))
        .table("cycle-a", extending("cycle-b", "a"))
        .table("cycle-b", extending("cycle-a", "b"))
        .table("itself", extending("itself", "a"))
        .table("other-function", extending("base", "a").replace("label", "count"))
        .table("public", extending("secret", "a"))
        .table("secret", table(r#""hidden": true, "fails": { "candidate": "crash" },"#, &[SOUND]));
    sample.declarations.functions.extend(["count".to_owned(), "uncalled".to_owned()]);
    assert_snapshot!("relations", sample.report());
}

#[test]
fn pins() {
    let cases = [
        r#"{ "id": "equal", "input": 1, "expected": 1, "fails": { "candidate": { "returns": 1.0 } } }"#,
        "{ \"id\": \"reordered\", \"input\": 1, \"expected\": [1, 2], \"unordered\": [\"\"],\n      \
         \"fails\": { \"candidate\": { \"returns\": [2, 1] } } }",
        r#"{ "id": "narrower", "input": 1, "error": "", "fails": { "candidate": { "error": "x" } } }"#,
        r#"{ "id": "from-the-table", "input": 1, "expected": 0 }"#,
        r#"{ "id": "bare", "input": 1, "expected": 1, "fails": { "candidate": 2 } }"#,
    ];
    let text = table(r#""fails": { "near_miss": { "returns": 0 } },"#, &cases);
    assert_snapshot!("pins", Sample::new().table("contract", text).report());
}

#[test]
fn settings() {
    let cases = [
        r#"{ "id": "negative", "input": 1, "expected": 1, "points": -1 }"#,
        r#"{ "id": "quoted", "input": 1, "expected": 1, "points": "2" }"#,
        r#"{ "id": "zero", "input": 1, "expected": 1, "timeout_ms": 0 }"#,
        r#"{ "id": "bare", "input": 1, "expected": 1, "tolerance": 0.1 }"#,
        r#"{ "id": "abridged", "input": 1, "expected": 1, "tolerance": { "abs": 0.1 } }"#,
        r#"{ "id": "no-array", "input": 1, "expected": { "rows": [] }, "unordered": ["/row"] }"#,
        r#"{ "id": "no-slash", "input": 1, "expected": { "rows": [] }, "unordered": ["rows"] }"#,
        r#"{ "id": "no-index", "input": 1, "expected": [[1], [2]], "unordered": ["", "/0"] }"#,
    ];
    let sample = Sample::new().table("cases", table("", &cases));
    assert_snapshot!("settings", sample.table("table", table(r#""unordered": ["/rows"],"#, &[SOUND])).report());
}

fn reading(files: &[&str]) -> String {
    let case =
        |(index, file)| format!(r#"{{ "id": "file-{index}", "input": {{ "$file": "{file}" }}, "expected": 1 }}"#);
    let cases: Vec<_> = files.iter().enumerate().map(case).collect();
    table("", &cases.iter().map(String::as_str).collect::<Vec<_>>())
}

#[test]
fn fixtures() {
    let files = [
        "club/roster.jsn",
        "fixtures/club/roster.json",
        "../outside.txt",
        "/outside.txt",
        r"club\\roster.json",
        "club",
        "bad.json",
        "empty.json",
    ];
    let sample = Sample::new()
        .file("outside.txt", "")
        .file("fixtures/club/roster.json", "[]")
        .file("fixtures/bad.json", "[\n  1,\n]\n")
        .file("fixtures/empty.json", "");
    assert_snapshot!("fixtures", sample.table("contract", reading(&files)).report());
}

#[test]
fn a_mistake_in_a_fixture_is_reported_once() {
    let sample = Sample::new().file("fixtures/bad.json", "[1,]").table("a", reading(&["bad.json"; 3]));
    assert_eq!(sample.table("b", reading(&["bad.json"])).problems(), ["JSON allows no comma after the last item"]);
}

#[cfg(unix)]
#[test]
fn a_link_cannot_lead_out_of_fixtures() {
    let sample =
        Sample::new().file("outside.txt", "").file("fixtures/inside.txt", "").table("a", reading(&["link.txt"]));
    std::os::unix::fs::symlink("../outside.txt", sample.path("fixtures/link.txt")).unwrap();
    assert_eq!(sample.problems(), ["`link.txt` leaves fixtures/"]);
}

#[test]
fn an_input_of_the_wrong_type_is_shown_where_it_stands() {
    let case = r#"{ "id": "größe", "input": [[1, 2], [3, "4"]], "expected": 1 }"#;
    let table = Sample::new().pinned().table("contract", table("", &[case])).tables().remove(0);
    let misfit = from_value::<Vec<Vec<u8>>>(&table.cases[0].input, UnknownKeys::Refuse).unwrap_err();
    let mistake = TableError::misfit(&table, &table.cases[0], "`label`", &misfit, &casebook_rust::CONVENTIONS);
    assert_snapshot!("wrong-type", plain(&errors::one(&mistake)) + "\n");
}

#[test]
fn a_mistake_far_along_one_line_keeps_its_column() {
    let before = format!(r#"{{"description": "{}", "#, "é".repeat(5000));
    let text = format!(r#"{before}"hiden": true, "function": "label", "cases": [{SOUND}]}}"#);
    let report = Sample::new().table("a", text).report();
    assert!(report.contains(&format!("cases/a.json:1:{}\n", before.chars().count() + 1)), "{report}");
    assert!(report.contains(r#""hiden": true"#) && report.len() < 2000, "{report}");
}
