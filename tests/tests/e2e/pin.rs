//! `pin`: what it writes, what it keeps, and when it refuses.

use casebook_tests::{Course, Exercise};
use serde_json::{Value, json};

const CANDIDATE: &str = r#"
use serde_json::{Value, json};

pub fn echo(input: Value) -> Result<Value, String> {
    Ok(match input.as_str() {
        Some("panic") => panic!("no luck"),
        Some("index") => Vec::<Value>::new()[3].clone(),
        Some("error") => return Err("refused".into()),
        Some("mute") => return Err(String::new()),
        Some("loop") => loop {},
        Some("exit") => std::process::exit(0),
        Some("flaky") => json!(std::process::id()),
        Some("long") => (1000..1040).collect(),
        Some("file") => json!([{"$file": "nowhere"}]),
        Some(text) => json!(text.to_uppercase()),
        None if input.is_array() => json!([3, 1, 2]),
        None => input,
    })
}
"#;
const NEAR: &str = "use serde_json::Value;
pub fn echo(input: Value) -> Result<Value, String> { Ok(if input == \"both\" { Value::Null } else { input }) }";
const REPAIRED: &str = "pub fn echo<T>(input: T) -> Result<T, String> { Ok(input) }";
const HARNESS: &str = "casebook::harness! {
    use echo::{candidate, near, repaired} as subject;
    fn echo(input: serde_json::Value) { subject::echo(input) }
}";

/// `repaired` returns its input, `candidate` does so for numbers, and `near` for all but "both".
fn echo(course: &Course) -> Exercise {
    let exercise = course.add("week-01/echo").module("candidate", CANDIDATE).module("near", NEAR);
    exercise.replace("Cargo.toml", "serde.workspace", "serde_json.workspace");
    exercise.module("repaired", REPAIRED).harness(HARNESS).table("base", table([case("both")]))
}

fn case(text: &str) -> Value {
    json!({"id": text, "input": text, "expected": text})
}

fn with(mut object: Value, key: &str, value: Value) -> Value {
    object[key] = value;
    object
}

fn table<const N: usize>(cases: [Value; N]) -> Value {
    json!({"function": "echo", "cases": cases[..]})
}

#[test]
fn each_outcome_becomes_a_pin_and_a_pin_that_matches_stays() {
    let course = Course::new();
    course.write("fixtures/loud.txt", "KEPT");
    let pinned = |case, pin| with(case, "fails", json!({"candidate": pin}));
    let number = json!({"id": "number", "input": 1, "expected": 1});
    let set = json!({"id": "set", "input": [1], "expected": [1], "unordered": [""]});
    let rows = [
        (case("word"), json!({"returns": "WORD"})),
        (case("panic"), json!({"panics": "no luck"})),
        (case("index"), json!({"panics": "out of bounds"})),
        (case("error"), json!({"error": "refused"})),
        (case("mute"), json!({"error": {"exactly": ""}})),
        (with(case("loop"), "timeout_ms", json!(300)), json!("timeout")),
        (case("exit"), json!("crash")),
        (case("file"), json!({"returns": [{"$literal": {"$file": "nowhere"}}]})),
        (set, json!({"returns": [1, 2, 3]})),
        (pinned(case("stale"), json!("crash")), json!({"returns": "STALE"})),
        (pinned(case("same"), json!({"returns": "same"})), json!({"returns": "SAME"})),
    ];
    let kept = [
        pinned(case("kept"), json!({"returns": {"$file": "loud.txt"}})),
        pinned(case("panic"), json!({"panics": "luck"})),
    ];
    let on_table = |cases| with(table(cases), "fails", json!({"candidate": {"panics": ""}}));
    let exercise = echo(&course)
        .table("outcomes", table(rows.clone().map(|(case, _)| case)))
        .table("kept", table(kept))
        .table("mended", table([pinned(number.clone(), json!("crash"))]))
        .table(
            "starter",
            on_table([case("panic"), number.clone(), case("word"), with(case("both"), "fails", json!(null))]),
        );
    let kept = exercise.read("cases/kept.json");

    let run = course.xtask(&["pin", "echo"]);
    run.exits(0).stdout_has("echo: changed 18 pins\nnext: `cargo xtask bless echo`\n").lacks("::kept::");
    let (_, change) = run.stdout.split_once("echo::candidate::outcomes::stale\n").unwrap();
    let change: Vec<_> = change.lines().take(2).collect();
    run.require(change[0].contains("crash") && change[1].contains("\"STALE\""), "the old pin, then the new one");
    assert_eq!(exercise.read_json("cases/outcomes.json"), table(rows.map(|(case, pin)| pinned(case, pin))));
    assert_eq!(exercise.read("cases/kept.json"), kept);
    assert_eq!(exercise.read_json("cases/mended.json"), table([number.clone()]));
    let both = with(case("both"), "fails", json!({"candidate": {"returns": "BOTH"}, "near": {"returns": null}}));
    assert_eq!(
        exercise.read_json("cases/starter.json"),
        on_table([case("panic"), pinned(number, json!(null)), pinned(case("word"), json!({"returns": "WORD"})), both])
    );

    let before = course.files("");
    course.xtask(&["pin", "echo"]).exits(0).stdout_is("echo: every pin matches; nothing changed\n");
    assert!(course.files("") == before);
}

#[test]
fn it_refuses_while_the_repair_fails_and_reports_what_cannot_be_pinned() {
    let course = Course::new();
    let exercise = echo(&course).table("wrong", table([with(case("word"), "expected", json!("other"))]));
    let before = course.files("exercises");
    course.xtask(&["pin", "echo"]).exits(1).stderr_has("echo::repaired::wrong::word").stderr_has("nothing was pinned");
    assert!(course.files("exercises") == before);

    exercise.write("cases/wrong.json", table([json!({"id": "blank", "input": "word"})]).to_string());
    let before = course.files("exercises");
    course.xtask(&["pin", "echo"]).exits(2).stderr_has("cases/wrong.json:1");
    assert!(course.files("exercises") == before);

    exercise.write("cases/wrong.json", table([case("flaky")]).to_string());
    course.xtask(&["pin", "echo"]).exits(1).stderr_has("wrong::flaky").stderr_has("differ from run to run");

    exercise.remove("cases/wrong.json").write("cases/base.json", table([case("word")]).to_string());
    course.xtask(&["pin", "echo"]).exits(1).stderr_has("`near`").stderr_has("add a case that it fails");
}

const UNPINNED: &str = r#"{
	"cases": [
		{"id":"tight","input":"word","expected":"word","why":"caf\u00e9"},

		{
			"id" : "spaced",
			"input" : "long",
			"expected" : "long",
			"why" : "é"
		},
		{ "fails": { "near": "crash" }, "id": "mended", "input": 1.50, "expected": 15e-1 }
	],
	"function":   "echo"
}"#;
const PINNED: &str = r#"{
	"cases": [
		{"id":"tight","input":"word","expected":"word", "fails":{ "candidate": { "returns": "WORD" } },"why":"caf\u00e9"},

		{
			"id" : "spaced",
			"input" : "long",
			"expected" : "long",
			"fails" : {
				"candidate": {
					"returns": [
						1000, 1001, 1002, 1003, 1004, 1005, 1006, 1007, 1008, 1009, 1010, 1011, 1012, 1013, 1014, 1015, 1016, 1017, 1018,
						1019, 1020, 1021, 1022, 1023, 1024, 1025, 1026, 1027, 1028, 1029, 1030, 1031, 1032, 1033, 1034, 1035, 1036, 1037,
						1038, 1039
					]
				}
			},
			"why" : "é"
		},
		{ "id": "mended", "input": 1.50, "expected": 15e-1 }
	],
	"function":   "echo"
}"#;

#[test]
fn layout_line_ends_and_encoding_stay_as_the_author_saved_them() {
    let saved = |text: &str| {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let wide = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        let forms = [text.into(), text.replace('\n', "\r\n").into(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)];
        forms.into_iter().chain([windows.into()]).enumerate().map(|(form, bytes)| (format!("form-{form}.json"), bytes))
    };
    let course = Course::new();
    let cases = echo(&course).inside("cases");
    saved(UNPINNED).for_each(|(name, bytes)| _ = cases.write(name, bytes));
    course.xtask(&["pin", "echo"]).exits(0);
    assert_eq!(cases.read("form-0.json"), PINNED);
    let found = cases.files("");
    saved(PINNED).for_each(|(name, bytes)| assert!(found[&name] == bytes, "{name} is not as it was saved"));
}
