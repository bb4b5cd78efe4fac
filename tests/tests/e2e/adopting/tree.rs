//! A tree of single files, each with another sort of task.

use casebook_tests::{Course, Folder};

use super::{adopt, marks};

fn test_of(code: &str, body: &str) -> String {
    format!("{code}\n#[cfg(test)]\nmod tests {{\n    use super::*;\n    #[test]\n    fn holds() {{ {body} }}\n}}\n")
}

fn sizes(value: &str) -> String {
    test_of("struct Pair(u8, u8);", &format!("assert_eq!(size_of::<Pair>(), {value});"))
}

const LINTED: &str = "fn main() { let flag = std::env::args().count() > 0; if flag == true { println!(\"on\") } }";

#[test]
fn each_sort_of_task_is_graded_soundly_or_refused_by_name() {
    let course = Course::new();
    let desk = Folder::empty();
    let one = "pub fn one() -> u8 { 1 }";
    let ignored = "\n#[test] #[ignore] fn later() { assert_eq!(one(), 1) }\n#[test] #[ignore] fn never() { panic!() }";
    for (path, starter, solution) in [
        ("a_basics/runs.rs", "fn main() { x = 1; }".into(), "fn main() { let _x = 1; }".into()),
        (
            "a_basics/bounds.rs",
            "pub fn less<T>(a: T, b: T) -> bool { a < b }".into(),
            "pub fn less<T: Ord>(a: T, b: T) -> bool { a < b }".into(),
        ),
        ("a_basics/test.rs", format!("pub fn one() -> u8 {{ 0 }}{ignored}"), format!("{one}{ignored}")),
        ("b_more/sizes.rs", sizes("todo!()"), sizes("2")),
        ("b_more/tidy.rs", LINTED.into(), LINTED.replace(" == true", "")),
        ("b_more/asserts.rs", test_of(one, "assert!();"), test_of(one, "assert!(one() == 1);")),
        ("b_more/writes_a_test.rs", test_of(one, ""), test_of(one, "assert_eq!(one(), 1);")),
        ("b_more/done_already.rs", "fn main() {}".into(), "fn main() {} // Done.".to_owned()),
    ] {
        desk.write(format!("start/{path}"), starter).write(format!("done/{path}"), solution);
    }
    desk.write("start/a_basics/README.md", "A sample reading.")
        .write("start/b_more/unsolved.rs", "")
        .write("done/extra.rs", "");
    let run = adopt(&course, &desk, ["start", "done"], &[]);
    run.exits(1).stdout_has("adopted 5 of 9 exercises").stdout_has("extra.rs is left out");
    run.stdout_has("b_more/asserts.rs: refused: its task lies in its tests");
    run.stdout_has(
        "writes_a_test.rs: refused: the starter passes as it is, and would get free marks: its task lies in its tests",
    );
    run.stdout_has("done_already.rs: refused: the starter passes as it is")
        .stdout_has("unsolved.rs: refused: it has no solution");
    run.stdout_has("test-2: wrote exercises/a_basics/test-2").stdout_has("the solution fails them: never");
    run.stdout_has("the lints `clippy::bool_comparison`");
    assert!(course.exists("exercises/a_basics/README.md") && !course.exists("exercises/b_more/asserts"));

    for (path, bytes) in
        desk.files("done").into_iter().chain(desk.files("start").into_iter().map(|(path, it)| (format!("!{path}"), it)))
    {
        let name = path.rsplit('/').next().unwrap().replace("test.rs", "test-2.rs");
        if course.exists(format!("fixtures/transcripts/{}", name.replace(".rs", ".txt"))) {
            desk.write(format!("class/{}/{name}", if path.starts_with('!') { "starter" } else { "solution" }), bytes);
        }
    }
    desk.write("class/works-it-out/sizes.rs", sizes("1 + 1") + "// A comment.");
    desk.write("class/asks-the-code/sizes.rs", sizes("size_of::<Pair>()"));
    desk.write("class/changes-the-code/sizes.rs", sizes("1").replace("u8, u8", "u8"));
    desk.write("class/silences/tidy.rs", format!("#![allow(clippy::all)]\n{LINTED}"));
    let all = marks(&course, &desk, &[]);
    let of = |student: &str| Vec::from_iter(all.iter().filter_map(|row| row.strip_prefix(student)));
    assert_eq!(of("solution "), ["bounds", "runs", "test-2", "sizes", "tidy"].map(|name| format!("{name} graded 100")));
    assert_eq!(
        of("starter "),
        ["bounds compile-error 0", "runs compile-error 0", "test-2 graded 0", "sizes compile-error 0", "tidy graded 0"]
    );
    assert_eq!(of("works-it-out "), ["sizes graded 100"]);
    assert_eq!([of("asks-the-code "), of("changes-the-code ")], [["sizes compile-error 0"]; 2]);
    assert!(desk.read("out/feedback/asks-the-code.html").contains("more than the blanks was changed"));
    assert_eq!(of("silences "), ["tidy graded 0"]);
}
