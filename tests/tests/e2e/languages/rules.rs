//! Rules, in Python.

use casebook_tests::Folder;
use serde_json::{Value, json};

use super::{EXERCISE, Graded, python_course, settle};

const HONEST: &str = r#""""It mentions sorted(), a loop and list.sort."""


class Pile:
    def sort(self):
        return self


def sorted(items):
    return items


def f(items: list[int]) -> list[int]:
    Pile().sort()
    return sorted(items)
"#;

const BREAKERS: &[(&str, &str, &str)] = &[
    ("by_name", "sort", "def f(items): return sorted(items)"),
    ("by_alias", "sort", "from builtins import sorted as s\ndef f(items): return s(items)"),
    ("by_value", "sort", "order = sorted\ndef f(items): return order(items)"),
    ("by_method", "sort", "def f(items): items.sort()"),
    ("by_text", "sort", "def f(items): return eval('sor' + 'ted')(items)"),
    ("by_module", "sort", "import heapq as h\ndef f(items): return h.nsmallest(9, items)"),
    ("comprehends", "words", "def f(items): return [it for it in items]"),
    ("mutually", "words", "def f(items): return g(items)\ndef g(items): return f(items[1:])"),
    ("silenced", "tidy", "import os  # noqa\n"),
    ("squeezed", "tidy", "def f( items ):\n    return items\n"),
];

#[test]
#[ignore = "needs Python and ruff"]
fn a_name_counts_by_what_it_means() {
    let course =
        python_course("", HONEST, json!({"function": "f", "cases": [{"id": "one", "input": [1], "expected": [1]}]}));
    let exercise = course.inside(EXERCISE);
    let names = Vec::from_iter(BREAKERS.iter().map(|it| it.0));
    exercise.write("exercise.toml", format!("language = \"python\"\nnear_misses = {names:?}"));
    BREAKERS.iter().for_each(|(name, _, source)| _ = exercise.write(format!("{name}.py"), source));
    let pins =
        |rule: &str| Value::from_iter(BREAKERS.iter().filter(|it| it.1 == rule).map(|it| (it.0, json!({"error": ""}))));
    let rules = json!([
        {"id": "sort", "forbid": ["sorted", "list.sort", "heapq"], "fails": pins("sort")},
        {"id": "words", "forbid": ["loop", "recursion"], "fails": pins("words")},
        {"id": "tidy", "lints": ["F401"], "formatted": true, "fails": pins("tidy")},
    ]);
    exercise.write("cases/style.json", json!({"rules": true, "cases": rules}).to_string());
    let honest = ["sort", "words", "tidy"].map(|rule| ("repaired", rule));
    let tests = BREAKERS.iter().map(|it| (it.0, it.1)).chain(honest);
    let flags: Vec<_> = tests.map(|(name, rule)| format!("--exact=sample::{name}::style::{rule}")).collect();
    let arguments: Vec<_> = ["test"].into_iter().chain(flags.iter().map(String::as_str)).collect();
    course.xtask(&arguments).exits(0).stdout_is("13 of 13 tests passed\n");

    exercise.replace("cases/style.json", "list.sort", "list.srot").replace("cases/style.json", "F401", "F999");
    course.xtask(&["test"]).exits(2).stdout_has("`list.srot` names nothing").stdout_has("`F999` names nothing");
}

#[test]
#[ignore = "needs Python"]
fn a_rule_that_is_kept_does_not_hide_that_nothing_could_run() {
    let table = json!({"function": "f", "cases": [{"id": "one", "input": 1, "expected": 1}]});
    let course = python_course("", "def f(n: int) -> int:\n    return n\n", table);
    let rules = json!({"rules": true, "cases": [{"id": "plain", "forbid": ["loop"]}]});
    course.inside(EXERCISE).write("cases/style.json", rules.to_string());
    settle(&course);
    let desk = Folder::without_rust();
    desk.write("class/misspelt/repaired.py", "def g(n):\n    return n\n").write("class/right/repaired.py", "f = int\n");
    Graded::of(&course, &desk, "sample").gave("misspelt", "compile-error 0", "");
}
