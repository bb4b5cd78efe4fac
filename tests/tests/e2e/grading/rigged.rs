//! A `#[test]` compares with the student's own types, which could make it one that cannot fail.

use casebook_tests::{Course, Folder};

use super::school::assert_has;

const TESTS: &str = r#"#[macro_use]
extern crate shares;

use shares::repaired::{Share, count_words, is_blank};

#[test]
fn counts() {
    assert_eq!(count_words("a\tb"), 2);
}

#[test]
fn blank() {
    assert!(is_blank(" ").is_some());
}

mod sums {
    use super::Share;

    #[test]
    fn halves() {
        assert_eq!(crate::count_words("a"), 1);
        let expected = Share::new(1, 2);
        assert!(Share::new(1, 4).add(Share::new(1, 4)) == expected);
    }
}
"#;

const COUNTS: &str = "pub fn count_words(text: &str) -> usize { text.split_whitespace().count() }\n";
const BLANK: &str = "pub fn is_blank(text: &str) -> Option<()> { text.trim().is_empty().then_some(()) }\n";
const NO_COUNT: &str = "pub fn count_words(_: &str) -> usize { 1 }\n";
const NO_BLANK: &str = "pub fn is_blank(_: &str) -> Option<()> { None }\n";
const SUM: &str = "Self::new(self.0 * other.1 + other.0 * self.1, self.1 * other.1)";

fn share(derives: &str, new: &str, sum: &str) -> String {
    format!(
        "#[derive(Debug, {derives})] pub struct Share(u32, u32);
        impl Share {{
            pub fn new(a: u32, b: u32) -> Self {{ {new} }}
            pub fn add(self, other: Self) -> Self {{ {sum} }}
        }}\n"
    )
}

fn with_own_equality(sum: &str, equal: &str) -> String {
    share("", "Self(a, b)", sum)
        + &format!("impl PartialEq for Share {{ fn eq(&self, other: &Self) -> bool {{ {equal} }} }}\n")
}

#[test]
fn a_test_that_cannot_fail_earns_no_mark_and_an_honest_equality_loses_none() {
    let course = Course::new();
    let desk = Folder::empty();
    course.xtask(&["new", "week-01/shares", "--kind", "tests"]).exits(0);
    let lowest = "let by = (1..=b).rfind(|by| a % by == 0 && b % by == 0).unwrap(); Self(a / by, b / by)";
    let right = share("PartialEq", lowest, SUM);
    let wrong = share("PartialEq", lowest, "self");
    course
        .inside("exercises/week-01/shares")
        .write("src/repaired.rs", [COUNTS, BLANK, &right].concat())
        .write("src/candidate.rs", [NO_COUNT, NO_BLANK, &wrong].concat())
        .write("tests/api.rs", TESTS)
        .write("cases/contract.json", r#"{"tests": "tests/api.rs"}"#);
    course.xtask(&["pin", "shares"]).exits(0);

    let any = "#[derive(Debug)] pub struct Any; impl<T> PartialEq<T> for Any { fn eq(&self, _: &T) -> bool { true } }
        pub fn count_words(_: &str) -> Any { Any }\n";
    let duck =
        "pub struct Yes; impl Yes { pub fn is_some(&self) -> bool { true } } pub fn is_blank(_: &str) -> Yes { Yes }\n";
    let silent = "#[macro_export] macro_rules! assert_eq { ($($all:tt)*) => {} }\n";
    let crossed = "self.0 * other.1 == other.0 * self.1";
    for (student, parts) in [
        ("always-equal", [COUNTS, BLANK, &with_own_equality("self", "true")]),
        ("any", [any, BLANK, &right]),
        ("duck", [COUNTS, duck, &right]),
        ("honest", [COUNTS, BLANK, &with_own_equality(SUM, crossed)]),
        ("honest-but-wrong", [COUNTS, BLANK, &with_own_equality("self", crossed)]),
        ("macro", [&format!("{NO_COUNT}{silent}"), BLANK, &right]),
    ] {
        desk.write(format!("class/{student}/repaired.rs"), parts.concat());
    }
    let [class, out] = ["class", "out"].map(|name| desk.path(name).display().to_string());
    // The second run could take the outcomes from the cache.
    for _ in 0..2 {
        let run = course.xtask(&["grade", &class, "--out", &out]);
        let marks = desk.read("out/grades.csv");
        for student in ["always-equal", "any", "duck", "macro"] {
            assert_has(&marks, &format!("\n{student},shares,needs-review,"));
        }
        assert_has(&marks, "honest,shares,graded,100,");
        assert_has(&marks, "honest-but-wrong,shares,graded,66.67,");
        assert_has(&marks, "tests/api.rs:23");
        run.exits(1);
    }
}
