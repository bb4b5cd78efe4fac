//! Reading the tests of an adopted crate, whose code need not parse.

use casebook_course::tree::Tree;
use casebook_rust::adopted::{differs_only_in_blanks, has_blanks, spelled_tests, without_tests};
use casebook_teach::languages::rust::adoption::Doctests;

fn library(text: &str) -> Tree {
    Tree::from([("lib.rs".to_owned(), text.into())])
}

#[test]
fn tests_are_told_from_code_and_every_line_stays_where_it_was() {
    let code = [
        "\u{feff}//! Größe.\n#![allow(unused)]\n",
        "const LIMIT = Pair { a: 1 }.a\n",
        "fn broken(a u8) -> &'static str { \"#[test] fn no() {}\" }\n",
        "#[cfg(not(windows))] mod inner { pub const fn f() {} ",
        "}\n",
    ];
    let tests = [
        "#[cfg(test)]\nuse std::{fs, io};\n",
        "/// Docs.\n#[tokio::test(flavor = \"x\")]\nasync fn a() {}\n",
        "#[cfg(all(test, unix))] mod more;\nmod tests { #[test] fn b() {} }\n",
        "#[test] fn c() {} ",
        "",
    ];
    let text: String = code.iter().zip(tests).flat_map(|(code, tests)| [*code, tests]).collect();
    let rest = without_tests(&text).unwrap();
    assert!(rest.split_whitespace().eq(code.concat().split_whitespace()), "{rest}");
    assert_eq!((rest.len(), rest.lines().count()), (text.len(), text.lines().count()));
    assert_eq!(without_tests("fn a() { ("), None);
    assert_eq!(without_tests(&("(".repeat(100_000) + &")".repeat(100_000))), None);
}

#[test]
fn tests_are_the_same_whatever_their_layout_and_wherever_their_module_is_kept() {
    let inline = spelled_tests(&library("mod a { #[test] fn t() { f(1) } }"));
    let in_a_file = |path: &str, text: &str| spelled_tests(&Tree::from([(path.to_owned(), text.into())]));
    assert_eq!(inline, in_a_file("a.rs", "#[test]\r\nfn t() {\r\n    f(1) // One.\r\n}"));
    assert_eq!(inline, in_a_file("a/mod.rs", "#[test] fn t() { f(1) }"));
    assert_ne!(inline, in_a_file("a.rs", "#[test] fn t() { f()1 }"));
}

#[test]
fn a_blank_takes_a_plain_value_and_nothing_else_may_change() {
    let with = |value: &str| library(&format!("fn f() {{}}\n#[test] fn t() {{ assert_eq!(size(), {value}); }}"));
    let starter = with("todo!(\"a number\")");
    assert!(has_blanks(&starter) && !has_blanks(&library("fn f() { todo!() }")));
    for value in ["8", "-1i8", "3 * (4 + 4),", "\"text\"", "true", "todo!(\"a number\")"] {
        assert!(differs_only_in_blanks(&with(value), &starter), "{value}");
    }
    for value in ["size()", "return", "{ 8 }", "", "8); return; assert_eq!(1, 1", "(size())"] {
        assert!(!differs_only_in_blanks(&with(value), &starter), "{value}");
    }
    assert!(!differs_only_in_blanks(&library("#[test] fn t() { assert_eq!(size(), 8); }"), &starter));
}

#[test]
fn each_example_that_rustdoc_would_run_becomes_a_test_and_the_others_are_named() {
    let source = r#"
//! ```
//! # let hidden = 1;
//! assert_eq!(hidden, 1);
//! ```
/// ```text
/// not Rust
/// ```
///
/// ```should_panic
/// panic!()
/// ```
#[inline]
pub const fn first() {}
impl Pair {
    /// ```no_run
    /// let n: u8 = "1".parse()?;
    /// # Ok::<(), std::num::ParseIntError>(())
    /// ```
    /// ```compile_fail,E0308
    /// let n: u8 = "";
    /// ```
    pub fn second(&self) {}
}
"#;
    let doctests = Doctests::of("pairs", &library(source));
    let text = doctests.source().unwrap();
    let tests: Vec<_> = text.split("#[test]\n").skip(1).collect();
    assert_eq!(tests.len(), 3, "{text}");
    assert!(tests[0].starts_with("fn top_example_1()") && tests[0].contains("\nlet hidden = 1;"), "{text}");
    assert!(
        tests[1].starts_with("#[should_panic]\nfn first_example_1()") && tests[1].contains("report(main())"),
        "{text}"
    );
    assert!(tests[2].contains("fn main() -> Result") && !tests[2].contains("report(main())"), "{text}");
    assert_eq!(doctests.notes, ["the `compile_fail` example of `second` in src/lib.rs is not graded"]);
}
