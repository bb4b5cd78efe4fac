use casebook_tests::Course;

#[test]
fn a_starter_is_held_to_the_error_that_the_compiler_gives_now() {
    let course = Course::new();
    course.xtask(&["new", "week-01/moves", "--kind", "compile"]).exits(0);
    let exercise = course.inside("exercises/week-01/moves");
    let candidate = "moves::candidate::contract::empty";
    course.cargo(&["test"]).exits(0).stdout_has("candidate  passed 0/2; failed as declared");
    exercise.write("src/candidate.rs", exercise.read("src/repaired.rs"));
    course.cargo(&["test"]).exits(101).failure_has(candidate, "is declared to fail this case, but passes it");
    exercise.write("src/candidate.rs", "pub fn twice(word: String) -> String { word.len() }");
    course.cargo(&["test"]).exits(101).failure_has(candidate, "error[E0308]: mismatched types");
    course.xtask(&["pin", "moves"]).exits(0).stdout_has("the compiler's error \"E0308\"");
    course.cargo(&["test"]).exits(0);
    exercise.write("src/lib.rs", "pub mod candidate;\npub mod repaired;");
    course.xtask(&["pin", "moves"]).exits(2).stderr_has("write `apart candidate;`");
}

#[test]
fn implementations_that_cannot_share_a_crate_are_run_and_audited_apart() {
    let course = Course::new();
    course.xtask(&["new", "week-01/shown", "--kind", "compile"]).exits(0);
    let exercise = course.inside("exercises/week-01/shown");
    let shown = |sum: &str| {
        format!("impl From<u8> for crate::Sum {{\n    fn from(n: u8) -> Self {{\n        Self({sum})\n    }}\n}}\n")
    };
    exercise.write("src/lib.rs", "pub mod repaired;\npub struct Sum(pub u8);");
    exercise.write("src/candidate.rs", shown("n")).write("src/repaired.rs", shown("[n, 1].iter().sum()"));
    exercise.replace(
        "tests/cases.rs",
        "fn twice(word: String) { subject::twice(word) }",
        "fn sum(n: u8) { shown::Sum::from(n).0 }",
    );
    exercise
        .write("cases/contract.json", r#"{"function": "sum", "cases": [{"id": "two", "input": 2, "expected": 3}]}"#);
    course.xtask(&["pin", "shown"]).exits(0).stdout_has("now:    returns 2");
    let audit = course.xtask(&["audit", "shown", "--format", "json"]).exits(0).json();
    let fates: Vec<_> = audit["exercises"][0]["variants"].as_array().unwrap().iter().map(|it| &it["fate"]).collect();
    assert!(
        fates.iter().any(|fate| *fate == "caught") && fates.iter().any(|fate| *fate == "does-not-compile"),
        "{audit}"
    );
}
