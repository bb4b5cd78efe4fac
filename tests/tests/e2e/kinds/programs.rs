use casebook_tests::Course;
use serde_json::{Value, json};

const ANTICS: &str = r#"
use std::io::{Read, Write};

pub fn main() -> Result<std::process::ExitCode, String> {
    let words: Vec<_> = std::env::args().skip(1).collect();
    match &*words[0] {
        "echo" => print!("{:?}", &words[1..]),
        "crlf" => print!("a\r\nb\r\n"),
        "lines" => print!("one\ntwo\nthree\n"),
        "exit" => { print!("unflushed"); std::process::exit(3) }
        "code" => return Ok(7.into()),
        "err" => return Err("sample".into()),
        "panic" => { eprintln!("last words"); panic!("sample panic") }
        "abort" => std::process::abort(),
        "deep" => { fn deep(n: u64) -> u64 { std::hint::black_box(deep(n + 1)) + 1 } deep(0); }
        "flood" => loop { println!("{}", "x".repeat(1000)) },
        "hang" => loop { std::thread::park() },
        "bytes" => std::io::stdout().write_all(b"\xff").unwrap(),
        "read" => for _ in 0..2 { print!("{} ", std::io::stdin().read_to_end(&mut Vec::new()).unwrap()) },
        "list" => print!("{}", std::fs::read_dir(".").unwrap().count()),
        "move" => { eprint!("moved"); std::fs::rename("in/a.txt", "b.txt").unwrap() }
        _ => {}
    }
    Ok(0.into())
}
"#;

fn case(id: &str, arguments: &[&str], expected: Value) -> Value {
    json!({"id": id, "input": {"args": arguments}, "expected": expected})
}

#[test]
fn a_program_is_judged_by_what_it_did_and_how_it_ended() {
    let course = Course::new();
    let exercise = course.add("week-01/antics");
    exercise.write("src/lib.rs", "pub mod repaired;").write("src/repaired.rs", ANTICS);
    exercise.write("src/main.rs", "use antics::repaired::main;");
    let binding = "casebook::harness! { use antics::{repaired} as subject; program antics; check quiet = quiet; }
        fn quiet(_: casebook::program::Input, output: casebook::program::Output) -> Vec<String> {
            Vec::from_iter(Some(output.stderr).filter(|it| !it.is_empty()))
        }";
    let moving = json!({"args": ["move"], "files": {"in/a.txt": "text\n"}});
    let right = [
        case("arguments", &["echo", "--list", "", "a b"], json!({"stdout": r#"["--list", "", "a b"]"#})),
        case("the-workers-flag", &["--casebook-worker"], json!({})),
        case("line-ends", &["crlf"], json!({"stdout": "a\nb\n"})),
        case("exit", &["exit"], json!({"stdout": "unflushed", "exit": 3})),
        case("code", &["code"], json!({"exit": 7})),
        case("err", &["err"], json!({"exit": 1, "stderr": "Error: \"sample\"\n"})),
        case("empty-folder", &["list"], json!({"stdout": "0"})),
        json!({"id": "declared-panic", "input": {"args": ["panic"]}, "panics": "sample"}),
        json!({"id": "reads-twice", "input": {"args": ["read"], "stdin": "abc"}, "expected": {"stdout": "3 0 "}}),
        json!({"id": "never-reads", "input": {"args": [""], "stdin": "x".repeat(300_000)}, "expected": {}}),
        json!({"id": "files", "input": moving, "expected": {"files": {"b.txt": "text\n", "in/a.txt": null}}}),
    ];
    let wrong = [
        (case("diff", &["lines"], json!({"stdout": "one\n2\nthree\n"})), "  one\n          - 2\n          + two\n"),
        (case("unstated-exit", &["code"], json!({})), "exit:     expected 0, actual 7"),
        (case("unstated-stdout", &["lines"], json!({})), "+ three"),
        (case("panic", &["panic"], json!({"exit": 101})), "| last words"),
        (case("abort", &["abort"], json!({"exit": 134})), "it aborted"),
        (case("deep", &["deep"], json!({})), "overflowed its stack"),
        (case("flood", &["flood"], json!({})), "more than 4 MiB to stdout"),
        (case("bytes", &["bytes"], json!({"stdout": "\u{fffd}"})), "xff"),
        (json!({"id": "hang", "input": {"args": ["hang"]}, "expected": {}, "timeout_ms": 100}), "a timeout"),
        (json!({"id": "file", "input": moving, "expected": {"files": {"c.txt": "x"}}}), "expected \"x\", actual none"),
        (json!({"id": "folder", "input": moving, "expected": {"files": {"in": null}}}), "a folder or a link"),
        (json!({"id": "checked", "input": moving, "expected": {}, "check": "quiet"}), "problem:  moved"),
        (json!({"id": "leaves", "input": {"files": {"../out.txt": ""}}, "expected": {}}), "no path inside"),
        (json!({"id": "typo", "input": {"arg": []}, "expected": {}}), "args"),
    ];
    let cases: Vec<_> = right.iter().chain(wrong.iter().map(|(case, _)| case)).collect();
    exercise
        .write("tests/cases.rs", binding)
        .write("cases/runs.json", json!({"program": "antics", "cases": cases}).to_string());
    let name = |case: &Value| format!("antics::repaired::runs::{}", case["id"].as_str().unwrap());

    let binary = course.test_binary("antics");
    let run = course.run(&binary, &["runs"]);
    run.fails_only(&wrong.each_ref().map(|(case, _)| name(case)));
    assert_eq!(run.passed().len(), right.len());
    wrong.iter().for_each(|(case, part)| _ = run.failure_has(&name(case), part));
    course.run(&binary, &["--debug", "reads-twice"]).exits(101).stdout_has("'run read < ../stdin'").stdout_has("3 0 ");
}

#[test]
fn a_hunt_tries_a_program_on_new_inputs_and_writes_a_table_that_holds() {
    let course = Course::new();
    course.xtask(&["new", "week-01/tally", "--kind", "program"]).exits(0);
    course.cargo(&["run", "-q", "-p", "tally", "--", "fixtures/course.json"]).exits(0).stdout_is("2\n");
    let desk = casebook_tests::Folder::empty();
    let right = course.read("exercises/week-01/tally/src/repaired.rs");
    desk.write("wrong/repaired.rs", right.replace("split_whitespace()", "split_terminator([' ', '\\n'])"));
    desk.write("other-words/repaired.rs", right.replace("(path)?", "(path).map_err(|_| io::Error::other(\"no\"))?"));
    let mut hunt = vec![
        "hunt",
        "--answer=all=yes",
        "tally",
        desk.root().to_str().unwrap(),
        "--inputs=100",
        "--format=json",
        "--write=found",
    ];
    hunt.extend((!cfg!(target_os = "linux")).then_some("--no-sandbox"));
    let found = course.xtask(&hunt).exits(1).json();
    let results = json!([{"student": "other-words", "result": "no-difference"}, {"student": "wrong", "result": "differs", "input": {"stdin": "\n"}}]);
    assert_eq!(found["students"], results);
    course.cargo(&["test"]).exits(0).stdout_has("tally::repaired::found::hunted-1");
}
