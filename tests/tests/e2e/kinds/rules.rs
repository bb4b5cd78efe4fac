//! Rules, under `cargo test`.

use casebook_tests::{Course, Output};
use serde_json::{Value, json};

const HONEST: &str = r#"// The word sort, a loop and unsafe stand in this comment.
fn sort(list: &mut [u8]) -> &'static str { list.reverse(); "list.sort() while unsafe" }
pub struct Stack(Vec<u8>);
impl Stack { pub fn len(&self) -> usize { self.0.len() } }
impl Default for Stack { fn default() -> Self { Self(Vec::default()) } }
pub fn run(list: &mut [u8]) { sort(list); }
#[derive(Clone)] pub struct Copied(String);
pub fn total() -> u8 { fn sum(n: u8) -> u8 { let sum: u8 = n; sum } sum(1) }
#[cfg(test)]
mod tests { #[test] fn sorted() { for _ in 0..1 { [2, 1].sort() } } }
"#;

/// Each source breaks the rule that it stands beside, and only that one.
const BREAKERS: &[(&str, &str, &str)] = &[
    ("candidate", "sort", "pub fn run(list: &mut [u8]) { list.sort() }"),
    ("by_pointer", "sort", "pub fn run(list: &mut [u8]) { let it = <[u8]>::sort; it(list) }"),
    (
        "by_macro",
        "sort",
        "#![allow(clippy::all)]\nmacro_rules! go { ($it:ident, $how:ident) => { $it.$how() } }\npub fn run(list: &mut [u8]) { go!(list, sort) }",
    ),
    ("unless_linted", "sort", "pub fn run(_list: &mut [u8]) { #[cfg(not(clippy))] _list.sort() }"),
    ("by_alias", "items", "use std::mem::swap as s;\npub fn run(a: &mut u8) { s(a, &mut 0) }"),
    ("prints", "items", "pub fn run() { println!() }"),
    ("in_a_module", "items", "use std::collections as c;\npub fn run() { c::btree_map::BTreeMap::<u8, u8>::new(); }"),
    ("in_a_crate", "items", "use serde::*;\npub fn run() {}"),
    ("loops", "words", "pub fn run() { for _ in 0..1 {} }"),
    ("unsafely", "words", "#![allow(unsafe_code)]\npub fn run() { unsafe { std::hint::assert_unchecked(true) } }"),
    (
        "by_method",
        "words",
        "pub struct Tree(Vec<Tree>);\nimpl Tree { pub fn size(&self) -> usize { self.0.iter().map(Self::size).sum() } }",
    ),
    (
        "mutually",
        "words",
        "use self::odd as other;\npub fn even(n: u8) -> bool { n == 0 || other(n - 1) }\npub fn odd(n: u8) -> bool { n > 0 && even(n - 1) }",
    ),
    ("within", "words", "pub fn run() -> u8 { fn down(n: u8) -> u8 { if n == 0 { 0 } else { down(n - 1) } } down(3) }"),
    ("folded", "words", "pub fn run() -> u8 { fn go(a: u8, n: u8) -> u8 { (0..n).fold(a, go) } go(0, 3) }"),
    (
        "on_a_local_type",
        "words",
        "pub fn run() { struct A; impl A { fn go(&self, n: u8) { if n > 0 { self.go(n - 1) } } } A.go(3) }",
    ),
    ("silenced", "lints", "#[allow(clippy::needless_return)]\npub fn run() -> u8 { return 1; }"),
];

fn rules(cases: Value) -> Value {
    json!({"rules": true, "cases": cases})
}

#[test]
fn a_name_counts_by_what_it_means() {
    let course = Course::new();
    let mut exercise = course.add("week-01/sorting").module("repaired", HONEST);
    for (name, _, source) in BREAKERS {
        exercise = exercise.module(name, source);
    }
    let names = Vec::from_iter(BREAKERS.iter().map(|it| it.0)).join(", ");
    let exercise =
        exercise.harness(&format!("casebook::harness! {{ use sorting::{{{names}, repaired}} as subject; }}"));
    let pins =
        |rule: &str| Value::from_iter(BREAKERS.iter().filter(|it| it.1 == rule).map(|it| (it.0, json!({"error": ""}))));
    exercise.table(
        "style",
        rules(json!([
            {"id": "sort", "forbid": ["slice::sort"], "fails": pins("sort")},
            {"id": "items", "forbid": ["mem::swap", "println!", "std::collections", "serde", "Clone::clone"], "fails": pins("items")},
            {"id": "words", "forbid": ["loop", "recursion", "unsafe"], "fails": pins("words")},
            {"id": "lints", "lints": ["clippy::needless_return"], "fails": pins("lints")},
        ])),
    );
    // Each breaker is tried on its own rule, and the honest code on all.
    let tests = BREAKERS.iter().map(|(name, rule, _)| format!("sorting::{name}::style::{rule}"));
    let tests: Vec<_> = tests.chain(["::repaired::".to_owned()]).collect();
    let run = course.run(course.test_binary("sorting"), &Vec::from_iter(tests.iter().map(String::as_str)));
    assert_eq!(run.exits(0).passed().len(), BREAKERS.len() + 4);
}

#[test]
fn a_broken_rule_shows_its_line_and_a_name_that_means_nothing_is_the_authors_mistake() {
    let course = Course::new();
    let source = "#[rustfmt::skip]\npub fn run(list: &mut [u8]) {\n  list.sort() }\n";
    let exercise = course.add("week-01/sorting").module("repaired", source);
    let exercise = exercise.harness("casebook::harness! { use sorting::{repaired} as subject; }").table(
        "style",
        rules(json!([
            {"id": "own", "forbid": ["slice::sort"], "require": ["recursion"], "gate": true},
            {"id": "tidy", "formatted": true},
            {"id": "uses", "require": ["slice::sort"]},
        ])),
    );
    let binary = course.test_binary("sorting");
    let [own, tidy, uses] = ["own", "tidy", "uses"].map(|id| format!("sorting::repaired::style::{id}"));
    let run = course.run(&binary, &["::style::"]);
    run.fails_only(&[&own, &tidy]).failure_has(&own, "it uses `slice::sort`; it does not use recursion");
    run.failure_has(&own, "src/repaired.rs:3\n").failure_has(&own, "list.sort() }").failure_has(&own, "is a gate");
    run.failure_has(&tidy, "src/repaired.rs:3: rustfmt would write \"    list.sort()\"");

    #[cfg(unix)]
    {
        // This toolchain is the real one, without its two tools.
        let real = Output::of(course.command("rustc").arg("--print=sysroot")).stdout;
        let bare = course.inside("bare");
        bare.write("bin/README", "");
        for part in ["bin/rustc", "lib"] {
            std::os::unix::fs::symlink(std::path::Path::new(real.trim()).join(part), bare.path(part)).unwrap();
        }
        let recipe = binary.with_extension("casebook").join("recipe.json");
        course.replace(&recipe, &format!("\"sysroot\":{:?}", real.trim()), &format!("\"sysroot\":{:?}", bare.root()));
        let run = course.run(&binary, &["::style::"]);
        run.fails_only(&[&own, &tidy, &uses]).failure_has(&uses, "rustup component add clippy");
        run.failure_has(&tidy, "rustup component add rustfmt");
        course.remove(recipe);
    }

    let misspelt = [
        ("forbid", "slice::srot"),
        ("forbid", "Vec::sort"),
        ("require", "tpyo"),
        ("lints", "clippy::nope"),
        ("lints", "warnings"),
    ];
    let cases = misspelt.map(|(key, name)| json!({"id": name.replace("::", "-"), key: [name]}));
    exercise.table("style", rules(json!(cases)));
    let run = course.run(&binary, &[]);
    for (_, name) in misspelt {
        run.exits(101).stderr_has(&format!(
            "`{name}` {}",
            if name.contains("nope") || name == "warnings" { "is no lint" } else { "names no function" }
        ));
    }
}
