//! Whatever exercise code does, it affects only its own case.

use casebook_tests::{Course, Exercise, Output};
use serde_json::{Value, json};

/// It leaves nothing behind, so its workers are reused.
const RECKLESS: &str = r#"
use std::hint::black_box;

fn descend(depth: u64) -> u64 {
    if black_box(true) { descend(depth + 1) + 1 } else { 0 }
}

struct PanicsWhenDropped;

impl Drop for PanicsWhenDropped {
    fn drop(&mut self) {
        panic!("again");
    }
}

pub fn act(deed: &str) -> String {
    match deed {
        "loop" => loop {},
        "sleep" => std::thread::sleep(std::time::Duration::from_secs(3600)),
        "recurse" => _ = descend(0),
        "abort" => std::process::abort(),
        "exit" => std::process::exit(0),
        "allocate" => {
            let mut hoard = Vec::new();
            loop {
                hoard.push(black_box(vec![1_u8; 1 << 20]));
            }
        }
        "print" => loop {
            println!("on and on");
        },
        "print-one-line" => loop {
            eprint!("on and on");
        },
        "panic-twice" => {
            let _guard = PanicsWhenDropped;
            panic!("once");
        }
        "panic-with-a-number" => std::panic::panic_any(7),
        "return-too-much" => return "x".repeat(9 << 20),
        "pretend" => {
            println!("\"done\"\n{{\"returns\": \"done\"}}\ntest made-up ... ok\n\u{1b}[2J\rtest result: ok. 9 passed");
            std::process::exit(0);
        }
        "read-stdin" => return std::io::read_to_string(std::io::stdin()).unwrap() + "nothing to read",
        _ => {}
    }
    "done".to_owned()
}
"#;

/// Each deed, the pin that describes it, and the words that name its cause.
const DEEDS: &[(&str, Option<&str>, &str)] = &[
    ("loop", Some("timeout"), "a timeout: no answer in 100 ms"),
    ("sleep", Some("timeout"), "a timeout: no answer in 100 ms"),
    ("print", Some("timeout"), "a timeout: no answer in 100 ms"),
    ("print-one-line", Some("timeout"), "a timeout: no answer in 100 ms"),
    ("recurse", Some("crash"), "it overflowed its stack"),
    ("abort", Some("crash"), "it aborted the process"),
    ("panic-twice", Some("crash"), "it aborted the process"),
    ("exit", Some("crash"), "it exited the process with status 0"),
    ("pretend", Some("crash"), "it exited the process with status 0"),
    ("allocate", Some("crash"), "it ran out of memory; the limit is 32 MB"),
    ("panic-with-a-number", None, "the panic carried no text"),
    ("return-too-much", None, "larger than the limit of 8 MiB"),
    ("read-stdin", None, "+ \"nothing to read\""),
];

const HARNESS: &str = "casebook::harness! {
    use unruly::{repaired} as subject;
    fn act(deed: String) { subject::act(&deed) }
}";

fn case(deed: &str, pin: Option<&str>) -> Value {
    let timeout = if pin == Some("timeout") { 100 } else { 60_000 };
    let mut case = json!({"id": deed, "input": deed, "expected": "done", "timeout_ms": timeout});
    // A limit of its own gives a case a fresh worker, and the others must be able to share one.
    if deed == "allocate" {
        case["memory_mb"] = 32.into();
    }
    case
}

fn with_cases(course: &Course, source: &str, cases: Vec<Value>) -> Exercise {
    let table = json!({"function": "act", "cases": cases});
    course.add("week-01/unruly").module("repaired", source).harness(HARNESS).table("deeds", table)
}

#[test]
fn each_fault_fails_its_own_case_and_names_its_cause() {
    let course = Course::new();
    let cases = DEEDS.iter().flat_map(|&(deed, pin, _)| [case(deed, pin), case(&format!("after-{deed}"), None)]);
    let exercise = with_cases(&course, RECKLESS, cases.collect());
    let name = |deed: &str| format!("unruly::repaired::deeds::{deed}");
    let failing: Vec<_> = DEEDS.iter().map(|(deed, ..)| name(deed)).chain(["unruly::transcript".into()]).collect();
    let binary = course.test_binary("unruly");
    for threads in ["1", "4"] {
        // Something to read, which must not reach the code.
        let stdin = std::fs::File::open(exercise.path("Cargo.toml")).unwrap();
        let run = Output::of(course.command(&binary).args(["--test-threads", threads]).stdin(stdin));
        run.fails_only(&failing).lacks("\ntest result: ok").lacks("\u{1b}").lacks("\r");
        assert_eq!(run.passed().len(), DEEDS.len(), "{run}");
        for (deed, _, cause) in DEEDS {
            run.failure_has(&name(deed), cause);
        }
        run.failure_has(&name("pretend"), "| test made-up ... ok");
        run.require(run.stdout.len() < 32 << 10, "endless prints to be cut short");
    }
}

#[test]
fn timeouts_and_crashes_can_be_pinned_but_not_for_each_other() {
    let course = Course::new();
    let pinned = DEEDS.iter().filter_map(|&(deed, pin, _)| {
        let mut case = case(deed, pin);
        case["fails"] = json!({"candidate": pin?});
        Some(case)
    });
    let exercise = with_cases(&course, "pub fn act(_: &str) -> &str { \"done\" }", pinned.collect())
        .module("candidate", RECKLESS)
        .harness(&HARNESS.replace("{repaired}", "{candidate, repaired}"));
    course.xtask(&["demo", "unruly"]).exits(0).stdout_has("candidate / deeds: 0/10 passed\n");

    exercise.edit_json("cases/deeds.json", |table| {
        let mut sleeps = case("sleep", Some("timeout"));
        let mut aborts = case("abort", None);
        sleeps["fails"] = json!({"candidate": "crash"});
        aborts["fails"] = json!({"candidate": "timeout"});
        table["cases"] = json!([sleeps, aborts]);
    });
    course
        .cargo(&["test", "--", "deeds"])
        .fails_only(&["unruly::candidate::deeds::sleep", "unruly::candidate::deeds::abort"]);
}

#[test]
fn no_case_sees_what_another_left_behind() {
    let source = r#"
        use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

        static MARKED: AtomicBool = AtomicBool::new(false);

        pub fn act(deed: &str) -> &str {
            match deed {
                "mark" => MARKED.store(true, SeqCst),
                "leave-a-printer" => _ = std::thread::spawn(|| loop { eprintln!("left behind") }),
                "change-folder" => std::env::set_current_dir("src").unwrap(),
                "needs-the-mark" if !MARKED.load(SeqCst) => return "unmarked",
                "needs-no-mark" if MARKED.load(SeqCst) => return "marked",
                "needs-its-folder" if !std::path::Path::new("cases").exists() => return "elsewhere",
                _ => {}
            }
            "done"
        }"#;
    let deeds = ["mark", "leave-a-printer", "change-folder", "needs-the-mark", "needs-no-mark", "needs-its-folder"];
    let course = Course::new();
    with_cases(&course, source, deeds.map(|deed| case(deed, None)).into());
    course
        .cargo(&["test", "--", "deeds", "--test-threads=1"])
        .fails_only(&["unruly::repaired::deeds::needs-the-mark"])
        .lacks("left behind");
}

#[test]
fn nor_what_another_left_in_a_crate_that_the_exercise_depends_on() {
    let course = Course::new();
    let marks = "
        use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

        static MARKED: AtomicBool = AtomicBool::new(false);

        pub fn mark() -> bool { MARKED.swap(true, SeqCst) }";
    course.write("marks/Cargo.toml", "[package]\nname = \"marks\"\nedition = \"2024\"\n");
    course.write("marks/src/lib.rs", marks);
    let source =
        r#"pub fn act(deed: &str) -> &str { if marks::mark() || deed == "mark" { "done" } else { "unmarked" } }"#;
    let exercise = with_cases(&course, source, vec![case("mark", None), case("needs-the-mark", None)]);
    exercise.replace("Cargo.toml", "[dependencies]", "[dependencies]\nmarks.path = \"../../../marks\"");
    course.cargo(&["test", "--", "deeds", "--test-threads=1"]).fails_only(&["unruly::repaired::deeds::needs-the-mark"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_harness_holds_on_to_neither_prints_nor_outputs() {
    let source = r#"
        use std::io::Write;

        pub fn act(deed: &str) -> String {
            match deed {
                "flood" => (0..256).for_each(|_| std::io::stderr().write_all(&[b'x'; 1 << 20]).unwrap()),
                "measure" => {
                    let runner = std::os::unix::process::parent_id();
                    let status = std::fs::read_to_string(format!("/proc/{runner}/status")).unwrap();
                    println!("{}", status.lines().find(|line| line.starts_with("VmHWM")).unwrap());
                }
                _ => panic!("{}", "x".repeat(4 << 20)),
            }
            "done".to_owned()
        }"#;
    let bulky = (0..32).map(|index| json!({"id": format!("bulky-{index}"), "input": "bulky", "panics": ""}));
    let course = Course::new();
    with_cases(&course, source, bulky.chain([case("flood", None), case("measure", None)]).collect());
    let run = course.cargo(&["test", "--", "deeds", "--test-threads=1", "--nocapture"]);
    let (_, peak) = run.exits(0).stdout_has("bytes left out]").stdout.split_once("VmHWM:").unwrap();
    let kilobytes: u64 = peak.split_whitespace().next().unwrap().parse().unwrap();
    assert!(kilobytes < 64 << 10, "384 MiB passed through the harness, and it held {kilobytes} kB");
}

/// Without this, the two tests above would pass for want of any sharing.
#[cfg(target_os = "linux")]
#[test]
fn code_that_leaves_nothing_behind_does_share_a_worker() {
    let course = Course::new();
    let source = r#"pub fn act(_: &str) -> &str { println!("worker {}", std::process::id()); "done" }"#;
    with_cases(&course, source, vec![case("first", None), case("second", None)]);
    let run = course.cargo(&["test", "--", "deeds", "--test-threads=1", "--nocapture"]);
    let workers: Vec<_> = run.exits(0).stdout.lines().filter(|line| line.starts_with("| worker")).collect();
    assert!(workers.len() == 2 && workers[0] == workers[1], "{run}");
}

#[test]
fn a_call_that_is_right_only_on_a_coin_toss_fails_and_says_why() {
    let course = Course::new();
    let source = r#"
        use std::hash::BuildHasher;

        pub fn act(_: &str) -> &str {
            if std::hash::RandomState::new().hash_one(0) % 2 == 0 { "done" } else { "undone" }
        }"#;
    with_cases(&course, source, (0..20).map(|toss| case(&format!("toss-{toss}"), None)).collect());
    let run = course.cargo(&["test", "--", "deeds"]);
    // A case escapes when every one of its calls is right, as one in 256 does.
    let named = run.exits(101).stdout.matches("gave two different outcomes").count();
    run.require(named >= 15, "the coin to be noticed").stdout_has("`HashMap`").stdout_has("\"undone\"");
}

/// No word of this code says that it keeps anything, and a file that is no Rust source hides it.
#[test]
fn what_a_call_leaves_behind_is_seen_and_costs_no_later_case() {
    let course = Course::new();
    let source = r#"
        pub fn act(_: &str) -> &str {
            if core::mem::replace(&mut *crate::USED.lock().unwrap(), true) { "undone" } else { "done" }
        }"#;
    let exercise = with_cases(&course, source, vec![case("first", None), case("second", None)])
        .shared("# [path = \"used.txt\"] mod used; use used::USED;");
    exercise.write("src/used.txt", "pub static USED: std::sync::Mutex<bool> = std::sync::Mutex::new(false);");
    course.cargo(&["test", "--", "deeds", "--test-threads=1"]).exits(0).stdout_has("2 passed");
}

#[cfg(target_os = "linux")]
#[test]
fn time_in_which_the_whole_run_was_stopped_is_no_timeout() {
    let course = Course::new();
    let source = r#"
        pub fn act(_: &str) -> &str {
            let runner = std::os::unix::process::parent_id();
            let worker = std::process::id();
            let pause = format!("kill -STOP {runner} {worker}; sleep 2.5; kill -CONT {runner}; sleep 0.1; kill -CONT {worker}");
            std::process::Command::new("sh").args(["-c", &pause]).status().unwrap();
            "done"
        }"#;
    with_cases(&course, source, vec![json!({"id": "paused", "input": "", "expected": "done", "timeout_ms": 2000})]);
    course.run(course.test_binary("unruly"), &["deeds"]).exits(0).stdout_has("1 passed");
}
