//! Tables as editors and file managers leave them.

use crate::sample::{Sample, assert_snapshot, json};

const CLEAN: &str = r#"{
  "function": "label",
  "fails": { "near_miss": "crash" },
  "cases": [
    { "id": "größe-😀", "input": "é\n", "expected": { "a": 1, "b": 2 }, "fails": { "candidate": "timeout" } }
  ]
}
"#;

/// The same text as each sort of editor saves it.
fn savings(text: &str) -> [(&'static str, Vec<u8>); 6] {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        ("clean", text.into()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("UTF-8 with a mark", format!("\u{feff}{text}").into()),
        ("UTF-8 with a mark and CRLF", marked.clone().into()),
        ("UTF-16LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
    ]
}

#[track_caller]
fn assert_reads_as_clean(sample: &Sample, name: &str) {
    let [table] = &sample.tables()[..] else { panic!("there should be one table") };
    let [case] = &table.cases[..] else { panic!("there should be one case") };
    assert_eq!((&*table.name, &*table.function, &*case.id), (name, "label", "größe-😀"));
    assert_eq!(case.input.as_str(), Some("é\n"));
    assert_eq!(case.expectation.as_ref().unwrap().returned(), Some(&json(r#"{"a": 1, "b": 2}"#)));
    let pins = ["candidate", "near_miss"].map(|name| case.pin(name).unwrap().to_value());
    assert_eq!(pins, ["timeout".into(), "crash".into()]);
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    for (_, bytes) in savings(CLEAN) {
        assert_reads_as_clean(&Sample::new().table("a", bytes), "a");
    }
}

#[test]
fn encodings_and_line_ends_do_not_move_a_mistake() {
    for (right, wrong) in [("\"expected\"", "\"expect\""), ("} }\n", "} },\n"), ("  ]\n}\n", "")] {
        let text = CLEAN.replace(right, wrong);
        let clean = Sample::new().table("a", &text).report();
        assert!(clean.contains("cases/a.json:5:"), "{clean}");
        for (saving, bytes) in savings(&text) {
            assert_eq!(Sample::new().table("a", bytes).report(), clean, "{saving}");
        }
    }
}

#[test]
fn encodings_and_line_ends_change_no_fixture() {
    for (name, content, value) in [("a.JSON", "[\n\"é\"\n]\n", r#"["é"]"#), ("ü b.txt", "é\nb\n", r#""é\nb\n""#)] {
        let table = CLEAN.replace(r#""é\n""#, &format!(r#"{{"$file": "{name}"}}"#));
        for (saving, bytes) in savings(content) {
            let tables = Sample::new().table("a", &table).file(&format!("fixtures/{name}"), bytes).tables();
            assert_eq!(tables[0].cases[0].input, json(value), "{name} as {saving}");
        }
    }
}

#[test]
fn keys_may_come_in_any_order() {
    let reversed = r#"{"cases":[{"fails":{"candidate":"timeout"},"expected":{"b":2,"a":1},"input":"\u00e9\n",
        "id":"größe-\ud83d\ude00"}],"fails":{"near_miss":"crash"},"function":"label"}"#;
    assert_reads_as_clean(&Sample::new().table("a", reversed), "a");
}

#[test]
fn a_table_may_have_any_name_and_folder() {
    for (path, name) in [
        ("A.JSON", "A"),
        ("my table.Json", "my table"),
        ("週 1/таблица.json", "таблица"),
        ("v1.2.json", "v1.2"),
        ("#1 basics.json", "#1 basics"),
        ("#2/a.json", "a"),
    ] {
        assert_reads_as_clean(&Sample::new().file(&format!("cases/{path}"), CLEAN), name);
    }
}

#[test]
fn litter_is_no_table() {
    let litter = "a.json~ a.json.bak a.json.orig .a.json.swp #a.json# .#a.json ._a.json ~$a.json .~lock.a.json# \
                  a.json.tmp a.json___jb_tmp___ .DS_Store Thumbs.db __MACOSX/a.json .history/a.json";
    let sample = litter.split(' ').fold(Sample::new(), |sample, name| sample.file(&format!("cases/{name}"), CLEAN));
    let notes = format!("A table looks like this:\n{CLEAN}");
    assert_reads_as_clean(&sample.file("cases/README.md", notes).file("cases/.gitkeep", "").table("a", CLEAN), "a");
}

#[cfg(unix)]
#[test]
fn a_link_to_nowhere_is_a_mistake_unless_it_is_an_editors_lock() {
    let sample = Sample::new().table("a", CLEAN);
    std::os::unix::fs::symlink("nowhere", sample.path("cases/.#a.json")).unwrap();
    assert_reads_as_clean(&sample, "a");
    std::os::unix::fs::symlink("nowhere", sample.path("cases/b.json")).unwrap();
    assert!(matches!(&sample.problems()[..], [problem] if problem.contains("b.json")), "{}", sample.report());
}

#[test]
fn a_file_that_looks_like_a_table_is_never_skipped_in_silence() {
    let commented = format!("// More cases.\n{CLEAN}").into_bytes();
    let [.., (_, utf16)] = savings(CLEAN);
    let named =
        ["b.jsonc", "b.json5", "b.yaml", "b.YML", "b.toml", "b.json.txt", ".json"].map(|name| (name, Vec::new()));
    for (name, content) in named.into_iter().chain([("b", CLEAN.into()), ("b.txt", utf16), ("b.txt", commented)]) {
        let problems = Sample::new().table("a", CLEAN).file(&format!("cases/{name}"), content).problems();
        assert_eq!(problems, [format!("cases/{name} looks like a table, but would not be run")]);
    }
}

#[test]
fn a_file_that_cannot_be_used_is_named_with_the_cause() {
    let unmarked: Vec<_> = "{}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let sample = Sample::new()
        .table("a", CLEAN)
        .table("more/a", CLEAN)
        .file("cases/b.yaml", "function: label")
        .table("latin-1", b"{\n\"description\": \"caf\xe9\"}")
        .table("unmarked-utf-16", unmarked);
    assert_snapshot!("files", sample.report());
}

#[test]
fn finding_no_table_says_where_it_looked() {
    for sample in [Sample::new(), Sample::new().file("cases/a.json~", CLEAN)] {
        assert_eq!(sample.problems(), ["there are no tables in cases"]);
    }
}
