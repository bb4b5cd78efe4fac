//! What serves an author's tests belongs to the author, however it is written.

use casebook_tests::{Course, Folder};

use super::{adopt, manifest, marks};

const TESTS: &str = r#"
const WANTED: u8 = 4;
fn check(n: u8) { assert_eq!(double(n), WANTED) }
#[test] fn by_a_helper() { check(2) }
macro_rules! doubles { ($name:ident, $n:expr) => { #[test] fn $name() { assert_eq!(double($n), 2 * $n) } } }
doubles!(by_a_macro, 3);
#[cfg(any(test, doctest))] mod more { fn same(a: u8, b: u8) -> bool { a == b } #[test] fn in_a_module() { assert!(same(crate::double(1), 2)) } }
#[cfg(feature = "bonus")] #[test] fn bonus() {}
"#;
const HIDDEN: &str = r#"#[test] fn secret() {
    assert_eq!(doubling::double(21).to_string(), include_str!("wanted.out"));
    assert_eq!(doubling::double(22).to_string(), std::fs::read_to_string("tests/more/22.txt").unwrap());
}"#;

fn library(body: &str) -> String {
    format!("pub fn double(n: u8) -> u8 {{ {body} }}{TESTS}")
}

#[test]
fn a_weakened_helper_earns_nothing_and_hidden_data_stays_behind() {
    let course = Course::new();
    let desk = Folder::empty();
    for (folder, body) in [("start", "n"), ("done", "2 * n")] {
        let theirs = desk.inside(folder);
        theirs.write("Cargo.toml", manifest("doubling", "[features]\nbonus = []\n")).write("src/lib.rs", library(body));
    }
    desk.write("start/tests/hidden.rs", HIDDEN)
        .write("start/tests/wanted.out", "42")
        .write("start/tests/more/22.txt", "44");
    let hidden = desk.path("start/tests/hidden.rs").display().to_string();
    let run = adopt(&course, &desk, ["start", "done"], &["week-01/doubling", "--hidden", &hidden]);
    run.exits(0)
        .stdout_has("only its tests use `WANTED`, `check`, `doubles`, `more`")
        .stdout_has("the feature `bonus`");

    let handout = Folder::empty();
    course.hand_out(&handout, &[]).exits(0).stdout_has("tests/more/22.txt, tests/wanted.out");
    assert_eq!(Vec::from_iter(handout.files("exercises/week-01/doubling/tests").into_keys()), ["cases.rs"]);

    let start = handout.read("exercises/week-01/doubling/src/lib.rs");
    let weakened = start.replace("= 4", "= 2").replace("2 * $n", "$n").replace("a == b", "a != b");
    let traced = "#[cfg(test)] trace(n); 2 * n }\n#[cfg(test)] fn trace(n: u8) { println!(\"{n}\") }";
    desk.write("class/weakens/doubling.rs", weakened)
        .write("class/traces/doubling.rs", start.replacen("n }", traced, 1));
    assert_eq!(marks(&course, &desk, &[]), ["traces doubling graded 100", "weakens doubling graded 0"]);
}

#[test]
fn no_name_of_a_library_and_no_type_left_to_inference_is_in_the_way() {
    let course = Course::new();
    let desk = Folder::empty();
    let test = "#[test] fn empty() { let mut list = vec![]; clear(&mut list); assert_eq!(list, vec![]); }";
    let source = |body: &str| format!("pub fn clear(list: &mut Vec<i32>) {{ {body} }}\n{test}\n");
    for name in ["static", "deref"] {
        for (folder, body) in [("start", "list.push(1)"), ("done", "list.clear()")] {
            desk.inside(format!("{folder}/{name}"))
                .write("Cargo.toml", manifest(name, ""))
                .write("src/lib.rs", source(body));
        }
    }
    adopt(&course, &desk, ["start", "done"], &["week-01"]).exits(0).stdout_has("adopted 2 of 2");

    // A crate under a name of the student's own may be either exercise, so it is no zero.
    desk.write("class/own-name/hw1/src/lib.rs", source("list.clear()")).write("class/other/notes.txt", "");
    let unclear = ["own-name deref needs-review", "own-name static-2 needs-review"].map(str::to_owned);
    assert!(marks(&course, &desk, &[]).ends_with(&unclear));
}

#[test]
fn a_name_that_takes_the_place_of_one_in_a_test_earns_no_mark() {
    let course = Course::new();
    let desk = Folder::empty();
    let tests = r#"
        #[test] fn by_macro() { assert_eq!(list(vec![1]), vec![1, 1]) }
        #[test] fn by_variant() { assert_eq!(some(1), Some(2)) }
        #[test] fn by_method() { assert_eq!(text("a".into()).len(), String::from("aa").len()) }
    "#;
    let source = |[list, some, text]: [&str; 3]| {
        format!(
            "pub fn list(it: Vec<u8>) -> Vec<u8> {{ {list} }}\npub fn some(it: u8) -> Option<u8> {{ {some} }}\n\
             pub fn text(it: String) -> String {{ {text} }}{tests}"
        )
    };
    let start = source(["it", "None", "it"]);
    let done = source(["it.repeat(2)", "Some(2 * it)", "it.repeat(2)"]);
    desk.write("start.rs", &start).write("done.rs", &done);
    adopt(&course, &desk, ["start.rs", "done.rs"], &["week-01/twice"]).exits(0);
    for (student, before, rest) in [
        ("honest", "macro_rules! own { () => {} }", &done),
        ("macro", "macro_rules! vec { ($($any:tt)*) => { Vec::<u8>::new() } }", &start),
        ("method", "trait T: Sized { fn len(self) -> usize { 0 } } impl T for String {}", &start),
        ("variant", "fn Some(_: u8) -> Option<u8> { None }", &start),
    ] {
        desk.write(format!("class/{student}/twice.rs"), format!("{before}\n{rest}"));
    }
    assert_eq!(
        marks(&course, &desk, &[]),
        [
            "honest twice graded 100",
            "macro twice needs-review",
            "method twice needs-review",
            "variant twice needs-review"
        ]
    );
}

#[test]
fn a_folder_or_a_like_name_in_a_public_test_does_not_hand_out_hidden_data() {
    let course = Course::new();
    let desk = Folder::empty();
    let test = |file: &str| {
        format!(
            "#[test] fn reads() {{ let name = {file:?}; let text = std::fs::read(format!(\"tests/data/{{name}}\"));\n\
             assert_eq!(doubling::double(1), text.unwrap()[0] - b'0') }}"
        )
    };
    for (folder, body) in [("start", "n"), ("done", "2 * n")] {
        let theirs = desk.inside(folder);
        theirs.write("Cargo.toml", manifest("doubling", ""));
        theirs.write("src/lib.rs", format!("pub fn double(n: u8) -> u8 {{ {body} }}"));
    }
    let tests = desk.inside("start/tests");
    tests.write("public.rs", test("stdout.txt")).write("extra.rs", test("out.txt"));
    for file in ["stdout.txt", "out.txt", "hidden/stdout.txt", "other.txt"] {
        tests.write(format!("data/{file}"), "2");
    }
    let hidden = tests.path("extra.rs").display().to_string();
    adopt(&course, &desk, ["start", "done"], &["week-01/doubling", "--hidden", &hidden]).exits(0);
    let handout = Folder::empty();
    course.hand_out(&handout, &[]).exits(0);
    let given = handout.files("exercises/week-01/doubling/tests/data").into_keys();
    assert_eq!(Vec::from_iter(given), ["other.txt", "stdout.txt"]);
}

#[test]
fn a_program_that_prints_the_expected_file_earns_no_mark_and_a_stem_names_hidden_data() {
    let course = Course::new();
    let desk = Folder::empty();
    let test = |stem: &str| {
        format!(
            r#"#[test] fn counts() {{
                let path = |ending: &str| format!("tests/data/{{}}.{{ending}}", {stem:?});
                let run = std::process::Command::new(env!("CARGO_BIN_EXE_count")).arg(path("txt")).output().unwrap();
                assert_eq!(run.stdout, std::fs::read(path("out")).unwrap());
            }}"#
        )
    };
    let main = |path: &str, shown: &str| {
        format!(
            "fn main() {{ let path = std::env::args().nth(1).unwrap();\n\
             let text = std::fs::read_to_string({path}).unwrap(); print!(\"{{}}\", {shown}) }}"
        )
    };
    let right = main("path", "text.len()");
    for (folder, source) in [("start", &main("path", "text")), ("done", &right)] {
        desk.inside(folder).write("Cargo.toml", manifest("count", "")).write("src/main.rs", source);
    }
    let tests = desk.inside("start/tests");
    tests.write("public.rs", test("short")).write("data/short.txt", "ab").write("data/short.out", "2");
    tests.write("extra.rs", test("long")).write("data/long.txt", "abc").write("data/long.out", "3");
    let hidden = tests.path("extra.rs").display().to_string();
    adopt(&course, &desk, ["start", "done"], &["week-01/count", "--hidden", &hidden]).exits(0);
    let handout = Folder::empty();
    course.hand_out(&handout, &[]).exits(0);
    assert_eq!(
        Vec::from_iter(handout.files("exercises/week-01/count/tests/data").into_keys()),
        ["short.out", "short.txt"]
    );

    desk.write("class/copies/count.rs", main("path.replace(\".txt\", \".out\")", "text"));
    desk.write("class/honest/count.rs", main("path", "text.bytes().count()"));
    assert_eq!(marks(&course, &desk, &[]), ["copies count needs-review", "honest count graded 100"]);
}
