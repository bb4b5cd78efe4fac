//! No worker, and no process that one started, outlives its run.
#![cfg(unix)]

use std::fs::File;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use casebook_tests::{Course, Exercise, xtask_binary};
use serde_json::json;

/// The worker and its child share a lock, which is free again only once both are gone. Each gives up
/// long after the test's own patience, so that a failed test leaves nothing for good.
const SOURCE: &str = r#"
pub fn linger(then: &str) {
    let held = std::fs::File::create("held").unwrap();
    held.lock().unwrap();
    std::process::Command::new("sleep").arg("180").stdin(held.try_clone().unwrap()).spawn().unwrap();
    std::mem::forget(held);
    std::fs::write("started", "").unwrap();
    let start = std::time::Instant::now();
    match then {
        "loop" => while start.elapsed().as_secs() < 180 {},
        "exit" => std::process::exit(0),
        _ => {}
    }
}
"#;

fn lingering(course: &Course) -> Exercise {
    let harness = "casebook::harness! {
        use lingering::{repaired} as subject;
        fn linger(then: String) { subject::linger(&then) }
    }";
    course.add("week-01/lingering").module("repaired", SOURCE).harness(harness)
}

fn set_case(exercise: &Exercise, then: &str, timeout_ms: u32) {
    let case = json!({"id": "it", "input": then, "expected": null, "timeout_ms": timeout_ms});
    exercise.write("cases/only.json", json!({"function": "linger", "cases": [case]}).to_string());
}

#[track_caller]
fn wait_until(what: &str, holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[track_caller]
fn assert_none_survive(exercise: &Exercise, event: &str) {
    exercise.remove("started");
    let held = File::open(exercise.path("held")).unwrap();
    wait_until(&format!("every process was gone after {event}"), || held.try_lock().is_ok());
}

/// In a process group of its own, as a shell starts a command, and once the case is under way.
fn start(exercise: &Exercise, program: &Path, arguments: &[&str]) -> Child {
    let mut command = exercise.command(program);
    command.args(arguments).process_group(0).stdout(Stdio::null()).stderr(Stdio::null());
    // SAFETY: `signal` may be called between fork and exec. A background job inherits Ctrl-C as ignored.
    unsafe {
        command.pre_exec(|| {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            Ok(())
        });
    }
    let child = command.spawn().unwrap();
    wait_until("the case had started", || exercise.exists("started"));
    assert!(File::open(exercise.path("held")).unwrap().try_lock().is_err(), "the running case holds the lock");
    child
}

#[test]
fn none_survive_the_end_of_a_run() {
    let course = Course::new();
    let exercise = lingering(&course);
    let binary = course.test_binary("lingering");
    for (then, timeout_ms, exit) in [("return", 60_000, 0), ("exit", 60_000, 101), ("loop", 1000, 101)] {
        set_case(&exercise, then, timeout_ms);
        course.run(&binary, &["only"]).exits(exit);
        assert_none_survive(&exercise, then);
    }
}

#[test]
fn none_survive_ctrl_c_or_a_killed_parent() {
    let course = Course::new();
    let exercise = lingering(&course);
    let binary = course.test_binary("lingering");
    set_case(&exercise, "loop", 600_000);
    for (program, arguments) in [(&*binary, &["only"][..]), (xtask_binary(), &["demo", "lingering"])] {
        let mut run = start(&exercise, program, arguments);
        // SAFETY: the child has not been waited for, so its id still names its own group.
        assert_eq!(unsafe { libc::killpg(run.id() as libc::pid_t, libc::SIGINT) }, 0);
        assert!(!run.wait().unwrap().success());
        assert_none_survive(&exercise, "Ctrl-C");

        let mut run = start(&exercise, program, arguments);
        run.kill().and_then(|()| run.wait()).unwrap();
        assert_none_survive(&exercise, "a kill");
    }
}

#[test]
fn a_killed_demo_leaves_no_good_record() {
    let course = Course::new();
    let exercise = lingering(&course);
    set_case(&exercise, "return", 60_000);
    course.xtask(&["demo", "lingering"]).exits(0);
    assert_none_survive(&exercise, "a demo");
    set_case(&exercise, "loop", 600_000);
    let mut demo = start(&exercise, xtask_binary(), &["demo", "lingering"]);
    demo.kill().and_then(|()| demo.wait()).unwrap();
    assert_eq!(course.read_json(course.record_path("lingering"))["result"], "not-run");
}
