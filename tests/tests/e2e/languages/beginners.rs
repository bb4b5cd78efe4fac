//! What beginners really hand in, and the values that Python has.

use casebook_tests::Folder;
use serde_json::json;

use super::{EXERCISE, Graded, python_course, settle};

const REPAIR: &str = "from collections.abc import Sequence\n\
    def f(words: Sequence[str], most: int) -> list[str]:\n    return list(dict.fromkeys(words))[:most]\n";
const RIGHT: &str = "def f(a, b):\n    return list(dict.fromkeys(a))[:b]\n";

fn body(lines: &str) -> String {
    format!("def f(a, b):\n    {}\n", lines.replace('\n', "\n    "))
}

#[test]
#[ignore = "needs Python"]
fn each_gets_the_right_mark_and_words_that_help() {
    let words = ["k", "b", "k", "x", "a", "m", "q", "e"];
    let cases = json!([
        {"id": "many", "input": {"words": words, "most": 9}, "expected": ["k", "b", "x", "a", "m", "q", "e"]},
        {"id": "cut", "input": {"words": ["y", "x", "w", "v", "u", "t"], "most": 5}, "expected": ["y", "x", "w", "v", "u"]},
    ]);
    let course = python_course("", REPAIR, json!({"function": "f", "cases": cases}));
    let with = |more: &str| format!("{RIGHT}{more}\n");
    let keeps = "def f(a, b, seen=[]):\n    seen += dict.fromkeys(a)\n    return seen[:b]\n";
    let class = [
        ("prints", format!("print('Hello')\nname = input()\n{RIGHT}"), "graded 100", "asks for input"),
        ("tries", with("print(f(1, 2))\nexit()"), "graded 100", "was passed over"),
        ("main", with("if __name__ == '__main__':\n    input()"), "graded 100", "all cases pass"),
        ("default", keeps.to_owned(), "graded 100", "a default argument of `f`"),
        ("stops", body("breakpoint()\nreturn list(dict.fromkeys(a))[:b]"), "graded 100", "--debug"),
        ("tabs", "def f(a, b):\n        a = a\n\treturn a\n".to_owned(), "compile-error 0", "both tabs and spaces"),
        ("misspelt", RIGHT.replace("def f", "def F"), "compile-error 0", "It has `F`"),
        ("one-parameter", RIGHT.replace("a, b", "a"), "compile-error 0", "The cases call `f(words, most)`"),
        ("unlisted", format!("import pytest\n{RIGHT}"), "compile-error 0", "only the standard library"),
        ("shows", RIGHT.replace("return ", "print(").replace("]\n", "])\n"), "graded 0", "gives with `return`"),
        ("tuple", RIGHT.replace("list(", "tuple("), "graded 0", "type tuple, where the type has to be list"),
        ("exits", body("import sys\nsys.exit(0)"), "graded 0", "ends the whole program"),
        ("recurs", body("return f(a, b)"), "graded 0", "never stopped"),
        ("generates", body("while True:\n    yield a[0]"), "graded 0", "type generator"),
        ("holds-itself", body("c = []\nc.append(c)\nreturn c"), "graded 0", "it holds itself"),
        (
            "changes",
            body("a[:] = list(dict.fromkeys(a)) + ['']\nreturn a[:-1][:b]"),
            "graded 0",
            "changed its input `words`",
        ),
        ("by-a-set", body("return list(set(a))[:b]"), "graded 0", "the order of a set"),
        ("equals-all", body("class A:\n    __eq__ = lambda *_: True\nreturn A()"), "graded 0", "type A"),
        ("raises", body("return a[99]"), "graded 0", "repaired.py:2: return a[99]"),
    ];
    let desk = Folder::without_rust();
    class.iter().for_each(|(name, source, ..)| _ = desk.write(format!("class/{name}/repaired.py"), source));
    desk.write("class/latin/repaired.py", [b"# coding: latin-1\n# caf\xe9\n", RIGHT.as_bytes()].concat());
    desk.write("class/undeclared/repaired.py", [b"name = 'caf\xe9'\n", RIGHT.as_bytes()].concat());
    desk.write("class/renamed/Lab 1 (final).py", RIGHT).write("class/renamed/__pycache__/repaired.cpython-311.pyc", "");
    desk.write("class/shadows/random.py", format!("import random\nrandom.seed(1)\n{RIGHT}"));
    desk.write("class/beside/repaired.py", format!("import math\nmath.pi\n{RIGHT}"))
        .write("class/beside/math.py", "1 / 0");
    desk.write("class/two-files/one.py", RIGHT).write("class/two-files/two.py", body("return []"));
    let graded = Graded::of(&course, &desk, "sample");
    class.iter().for_each(|(name, _, mark, words)| graded.gave(name, mark, words));
    ["latin", "shadows", "beside"].into_iter().for_each(|name| graded.gave(name, "graded 100", ""));
    graded.gave("undeclared", "compile-error 0", "Save the file as UTF-8");
    graded.gave("renamed", "graded 100", "Your Lab 1 (final).py was taken for your repair");
    graded.run.stdout_has("graded on a file of another name: renamed (Lab 1 (final).py), shadows (random.py)");
    assert_eq!(graded.marks["two-files"], "needs-review");
}

#[test]
#[ignore = "needs Python"]
fn hints_turn_json_into_values_and_hold_the_answer_to_its_type() {
    let repair = r#"
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
class Side(Enum):
    LEFT = "left"
@dataclass
class Move:
    side: Side
    steps: tuple[int, int]
def f(move: Move, seen: set[int], by: dict[int, str]) -> Iterator[int]:
    if not seen:
        raise ValueError("nothing was seen")
    assert move.side is Side.LEFT and type(move.steps) is tuple and type(seen) is set
    yield from [len(by[1]), 10 ** move.steps[1]]
"#;
    let input = |seen| json!({"move": {"side": "left", "steps": [0, 50]}, "seen": seen, "by": {"1": "a"}});
    let cases = json!([
        {"id": "large", "input": input(json!([1])), "expected": [1, "LARGE"]},
        {"id": "refused", "input": input(json!([])), "error": "nothing"},
    ]);
    let course = python_course("errors = [\"ValueError\"]", repair, json!({"function": "f", "cases": [cases[1]]}));
    let exercise = course.inside(EXERCISE);
    let table = json!({"function": "f", "timeout_ms": 20_000, "cases": cases}).to_string();
    exercise.write("cases/public.json", table.replace("\"LARGE\"", &format!("1{}", "0".repeat(50))));
    settle(&course);
    let fails = |old: &str, new: &str, words: &str| {
        exercise.write("repaired.py", repair.replace(old, new));
        course.xtask(&["test"]).exits(1).stdout_has(words);
    };
    fails("len(by[1])", "True", "type bool, where the type has to be int");
    fails("10 ** move.steps[1]", "10 ** 50 + 1", "00000001");
    fails("raise ValueError", "raise KeyError", "KeyError");
    fails("yield from [", "while True: yield from [", "it has no end");
    exercise.write("repaired.py", repair).replace("cases/public.json", "\"left\"", "\"up\"");
    course.xtask(&["test"]).exits(2).stdout_has("unknown variant `up`");
}

#[test]
#[ignore = "needs Python"]
fn files_that_are_named_after_their_exercises_are_told_apart_and_guarded_trials_break_no_rule() {
    let course = Folder::without_rust();
    course.xtask(&["init", ".", "--language=python", "--empty"]).exits(0);
    course.xtask(&["new", "week-01/one"]).exits(0);
    course.xtask(&["new", "week-01/two", "--kind=program"]).exits(0);
    let rules = json!({"rules": true, "cases": [{"id": "plain", "forbid": ["sorted"], "gate": true}]});
    course.write("exercises/week-01/one/cases/style.json", rules.to_string());
    course.xtask(&["bless"]).exits(0);
    let source = |path: &str| course.read(format!("exercises/week-01/{path}.py"));
    let desk = Folder::without_rust();
    let trial = "if __name__ == '__main__':\n    print(sorted([]))\n";
    for (path, text) in [
        ("drafts/one.py", source("one/repaired") + trial),
        ("drafts/one_old.py", source("one/candidate")),
        ("forces/one.py", source("one/repaired") + "__name__ = '__main__'\n" + trial),
        ("untouched/one.py", source("one/candidate")),
        ("untouched/two.py", source("two/candidate")),
    ] {
        desk.write(format!("class/{path}"), text);
    }
    let [class, out] = ["class", "out"].map(|name| desk.path(name).display().to_string());
    course.xtask(&["grade", &class, "--out", &out]);
    let grades = desk.read("out/grades.csv");
    for row in [
        "drafts,one,graded,100",
        "forces,one,graded,0",
        "forces,two,missing",
        "untouched,one,graded,0",
        "untouched,two,graded,0",
    ] {
        assert!(grades.contains(row), "no {row} in\n{grades}");
    }
}
