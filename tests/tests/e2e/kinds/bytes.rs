//! Programs whose input and output are bytes.

use casebook_tests::Course;
use serde_json::json;

const COPIES: &str = r#"use std::io::{Read, Write};

pub fn main() {
    let mut bytes = std::fs::read("in").unwrap_or_default();
    std::io::stdin().read_to_end(&mut bytes).unwrap();
    eprint!("{}", bytes.len());
    std::fs::write("out", &bytes).unwrap();
    std::io::stdout().write_all(&bytes).unwrap();
}
"#;

#[test]
fn an_exact_case_gives_and_compares_every_byte() {
    let course = Course::new();
    let loses_returns = COPIES.replace("std::fs::write", "bytes.retain(|byte| *byte != b'\\r');\n    std::fs::write");
    let exercise = course.add("week-01/copy").module("repaired", COPIES).module("candidate", &loses_returns);
    course.write("fixtures/dos.txt", "a\r\nb\r\n").write("fixtures/raw.json", b"\xef\xbb\xbf\x00\xff\r\n");
    let copied = |id: &str, bytes: serde_json::Value, length: &str| json!({"id": id, "input": {"files": {"in": bytes}}, "expected": {"stdout": bytes, "stderr": length, "files": {"out": bytes}}});
    let mut lenient = copied("lenient", json!({"$file": "dos.txt"}), "4");
    lenient["exact"] = false.into();
    let cases = [
        copied("dos", json!({"$file": "dos.txt"}), "6"),
        copied("raw", json!({"$file": "raw.json"}), "7"),
        json!({"id": "hex", "input": {"stdin": {"$hex": "00 ff efbfbd 5c78 3431"}}, "expected": {"stdout": {"$hex": "00ffefbfbd5c783431"}, "stderr": "9"}}),
        lenient,
    ];
    let exercise = exercise.table("bytes", json!({"program": "copy", "exact": true, "cases": cases}));
    let exercise = exercise.harness("casebook::harness! { use copy::{candidate, repaired} as subject; program copy; }");
    course
        .xtask(&["pin", "copy"])
        .exits(0)
        .stdout_has("changed 2 pins")
        .stdout_has("bytes::dos")
        .stdout_has("bytes::raw");

    let counts_as_on_disk = json!({"program": "copy", "cases": [copied("counted", json!({"$file": "dos.txt"}), "6")]});
    exercise.table("plain", counts_as_on_disk);
    let run = course.cargo(&["test", "-p", "copy", "--", "repaired"]);
    let name = "copy::repaired::plain::counted";
    run.fails_only(&[name])
        .failure_has(name, r#"has \r\n line ends, which were taken as \n; "exact": true keeps them"#);
}
