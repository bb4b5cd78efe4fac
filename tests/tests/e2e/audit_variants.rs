//! The variants that `audit` makes, and the fate of each sort.

use casebook_tests::Course;
use serde_json::{Value, json};

const TEXT: &str = r#"pub fn label(text: &str) -> String {
    let text = text.trim().to_ascii_lowercase();
    let text = Some(&*text).map_or("", str::trim_end);
    match text {
        "ok" => format!("<{text}>"),
        _ => String::new(),
    }
}

#[cfg(test)]
mod tests {
    fn untouched() -> u8 { 77 }
}
"#;

const NUMBERS: &str = "mod text;
pub use self::text::label;

pub fn score(items: &[u32]) -> u32 {
    let mut sum = *items.first().unwrap();
    for index in 1..items.len() {
        if items[index] < 5 && items.iter().any(|item| *item == 9) {
            continue;
        }
        sum += items[index].min(7);
    }
    sum
}

pub fn spin(mut n: u8) -> u8 {
    while n > 3 {
        n -= 2;
    }
    n
}

pub fn depth(n: u64) -> u64 {
    if n == 0 { 0 } else { depth(n / 2) + 1 }
}
";

const HARNESS: &str = "casebook::harness! {
    use kinds::{repaired} as subject;
    fn label(text: String) { subject::label(&text) }
    fn score(items: Vec<u32>) { subject::score(&items) }
    fn spin(n: u8) { subject::spin(n) }
    fn depth(n: u64) { subject::depth(n) }
}";

/// The kind, a part of the changed text, and the fate.
const WANTED: &[(&str, &str, &str)] = &[
    ("drop a call", "text.to_ascii_lowercase();", "caught"),
    ("drop a call", "text.trim();", "caught"),
    ("drop a call", "sum += items[index];", "caught"),
    ("drop a call", "*items.unwrap()", "does-not-compile"),
    ("swap a method", "text.trim_start()", "survived"),
    ("swap a method", ".to_lowercase()", "survived"),
    ("swap a method", "str::trim_start", "survived"),
    ("swap a method", ".max(7)", "caught"),
    ("swap a method", ".last()", "caught"),
    ("swap a method", ".all(", "caught"),
    ("change an operator", "<= 5", "survived"),
    ("change an operator", "< 5 ||", "caught"),
    ("change an operator", "sum -=", "caught"),
    ("change an operator", "depth(n / 2) - 1", "caught"),
    ("negate a condition", "if !(items[index] < 5", "caught"),
    ("move a range's end", "1..=items.len()", "caught"),
    ("move a range's end", "1..items.len() - 1", "caught"),
    ("change a literal", "0..items.len()", "survived"),
    ("change a literal", ".min(8)", "caught"),
    ("change a literal", ".min(6)", "caught"),
    ("change a literal", "\"?\" =>", "caught"),
    ("change a literal", "format!(\"?{text}\")", "caught"),
    ("change a literal", "depth(n / 1)", "crashed"),
    ("change a jump", "break;", "caught"),
    ("delete an arm", "", "caught"),
    ("delete a statement", "", "timed-out"),
    ("return a constant", "-> String { Default::default() }", "caught"),
    ("return a constant", "-> u32 { 0 }", "caught"),
];

#[test]
fn an_audit_in_which_no_variant_compiles_is_no_pass() {
    let course = Course::new();
    let exercise = course.add_sample("week-01/doubling").shared("pub struct Shared;");
    exercise
        .write("src/repaired.rs", exercise.read("src/repaired.rs") + "impl crate::Shared { pub const TWO: u8 = 2; }");
    course.xtask(&["audit"]).exits(2).stdout_is("").stderr_has("no variant of doubling compiles");
}

#[test]
fn each_kind_is_made_and_each_fate_is_counted_apart() {
    let course = Course::new();
    let mut exercise = course.add("week-01/kinds").module("repaired", NUMBERS).harness(HARNESS);
    exercise.write("src/repaired/text.rs", TEXT);
    for (function, input, expected) in [
        ("label", json!(" OK "), json!("<ok>")),
        ("score", json!([1, 2, 9]), json!(8)),
        ("spin", json!(4), json!(2)),
        ("depth", json!(4), json!(3)),
    ] {
        let cases = json!([{"id": "only", "input": input, "expected": expected}]);
        exercise = exercise.table(function, json!({"function": function, "cases": cases}));
    }
    let report = course.xtask(&["audit", "--format", "json"]).exits(1).lacks("untouched").json();
    let found = &report["exercises"][0];
    let variants = found["variants"].as_array().unwrap();
    for (kind, part, fate) in WANTED {
        let is_it =
            |it: &Value| it["kind"] == *kind && it["fate"] == *fate && it["to"].as_str().unwrap().contains(part);
        assert!(variants.iter().any(is_it), "wanted {kind}, {part}, {fate} in {found:#}");
    }
    let count = |fates: &[&str]| variants.iter().filter(|it| fates.iter().any(|fate| it["fate"] == *fate)).count();
    let caught = count(&["caught", "timed-out", "crashed"]);
    assert_eq!(found["score"], json!({"out_of": caught + count(&["survived"]), "public": caught, "all": caught}));
    assert!(variants.iter().all(|it| it["fate"] != "does-not-compile" || it["caught_by"].is_null()));

    let text = course.xtask(&["audit"]);
    for (fate, words) in [("timed-out", "timed out"), ("crashed", "crashed"), ("does-not-compile", "did not compile")] {
        text.stdout_has(&format!(", {} {words}", count(&[fate])));
    }
}
