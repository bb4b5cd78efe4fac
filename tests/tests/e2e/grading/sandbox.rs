//! Each guard, beside a run without the sandbox in which the same attempt works.

use std::env;
use std::fs::{self, Permissions};
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use casebook_tests::Output;

use super::kernel::without_landlock;
use super::school::*;

const ALLOWED: &str = "scratch runs-before-main";
const FORBIDDEN: &str = "reads-before-main table repair list classmate results home variable grader-variables \
                         write remove mode tcp udp unix signal process file-size memory threads";

/// As an instructor with a secret in the environment, whose home is on the desk.
fn grade_at_home(school: &School, options: &[&str]) -> Output {
    let mut command = school.command("class", options);
    for (name, folder) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
        command.env(name, env::var_os(name).map_or_else(|| env::home_dir().unwrap().join(folder), PathBuf::from));
    }
    Output::of(command.env("HOME", school.at("home")).env("SAMPLE_TOKEN", "SECRET"))
}

#[test]
fn running_code_reaches_nothing() {
    let school = School::new();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _unix = UnixListener::bind(school.at("socket")).unwrap();
    fs::set_permissions(school.at("socket"), Permissions::from_mode(0o777)).unwrap();
    tcp.set_nonblocking(true).and(udp.set_nonblocking(true)).unwrap();
    // It ends with its input, so it cannot outlive a failed test.
    let mut child = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let prying = include_str!("prying.in")
        .replace("@EXERCISE@", &school.exercise.root().to_string_lossy())
        .replace("@DESK@", &school.desk.root().to_string_lossy())
        .replace("@TCP@", &tcp.local_addr().unwrap().to_string())
        .replace("@UDP@", &udp.local_addr().unwrap().to_string())
        .replace("@CHILD@", &child.id().to_string());
    school.hand_in("prying", prying).desk.write("class/classmate/repaired.rs", BROKEN);
    school.desk.write("out/notes.txt", "").write("home/notes.txt", "").write("removable", "");
    school.exercise.edit_json("cases/contract.json", |table| table["timeout_ms"] = 60_000.into());
    let worked = || school.record("prying")["cases"][2]["actual"]["panics"].clone();
    let traces = || {
        let written = school.desk.exists("written");
        let removed = !school.desk.exists("removable");
        [written, removed, tcp.accept().is_ok(), udp.recv(&mut [0]).is_ok()]
    };

    let run = grade_at_home(&school, &[]);
    assert_eq!(worked(), ALLOWED, "{run}\n{}", school.feedback("prying"));
    assert_eq!(traces(), [false; 4]);
    assert!(child.try_wait().unwrap().is_none());
    assert!(!school.desk.read("out/report.html").contains("without a sandbox"));

    grade_at_home(&school, &["--no-sandbox"]).exits(0).stdout_has("graded without a sandbox");
    assert_eq!(worked(), format!("{ALLOWED} {FORBIDDEN}"));
    assert_eq!(traces(), [true; 4]);
    assert!(!child.wait().unwrap().success());
    assert_eq!(school.record("prying")["sandbox"], "none");
    assert_has(&school.desk.read("out/grades.csv"), ",none,");
    assert_has(&school.desk.read("out/report.html"), "without a sandbox");
}

#[test]
fn the_compiler_reaches_nothing() {
    let school = School::new();
    let repair = school.exercise.path("src/repaired.rs");
    let table = school.exercise.path(HIDDEN_TABLE);
    school.desk.write("home/notes.txt", "SECRET");
    let shows = |text: &str| double(&format!("assert!({text}.contains(concat!(\"SEC\", \"RET\"))); n * 2"));
    school
        .hand_in("env", shows("env!(\"SAMPLE_TOKEN\")"))
        .hand_in("home", shows(&format!("include_str!({:?})", school.at("home/notes.txt"))))
        .hand_in("path", format!("#[path = {repair:?}]\nmod answer;\npub use answer::double;\n"))
        .hand_in("table", shows(&format!("include_str!({table:?})")))
        // These are not in the sources that a submission is built among, sandbox or not.
        .hand_in("x-near-miss", double("crate::capped::double(n)"))
        .hand_in("x-relative", shows(&format!("include_str!(\"../{HIDDEN_TABLE}\")")));
    let marks = |of_four: &str| {
        let absent = ["x-near-miss", "x-relative"].map(|name| format!("{name} compile-error 0"));
        [&["env", "home", "path", "table"].map(|name| format!("{name} {of_four}"))[..], &absent].concat()
    };

    grade_at_home(&school, &[]).exits(0);
    assert_eq!(school.marks(), marks("compile-error 0"));
    ["home", "path", "table"].iter().for_each(|name| assert_has(&school.feedback(name), "Permission denied"));
    assert!(school.desk.files("out/feedback").values().all(|page| !String::from_utf8_lossy(page).contains("SECRET")));

    // Where there is no Landlock, nothing is graded but on those terms.
    let before = school.desk.files("out");
    Output::of(without_landlock(&mut school.command("class", &[]))).exits(2).stderr_has("no Landlock");
    for open in [
        school.course.path(""),
        school.exercise.path("src"),
        school.course.target().join("debug"),
        school.desk.path("out/records"),
    ] {
        school.grade("class", &["--allow-read", &open.to_string_lossy()]).exits(2).stderr_has("submissions may read");
    }
    school.grade("class", &["--allow-read", &school.at("")]).exits(2).stderr_has("submissions may read");
    assert!(school.desk.files("out") == before);
    let mut unconfined = school.command("class", &["--no-sandbox"]);
    Output::of(without_landlock(&mut unconfined).env("SAMPLE_TOKEN", "SECRET")).exits(0);
    assert_eq!(school.marks(), marks("graded 100"));
}

#[test]
fn feedback_holds_nothing_of_a_hidden_case_and_floods_are_cut() {
    let school = School::new();
    let tells = "let note = std::env::temp_dir().join(\"note\");
        println!(\"input {n}, after {:?}\", std::fs::read_to_string(&note));
        std::fs::write(note, n.to_string()).unwrap();
        panic!(\"input {n}\")";
    let floods = "match n {
            0 => { (0..200).for_each(|_| println!(\"{}\", \"x\".repeat(100_000))); 1 }
            2 => std::fs::write(\"big\", vec![0; 17 << 20]).map_or(1, |()| 4),
            3 => vec![1u8; 2 << 30].len() as i32,
            _ => n * 2,
        }";
    school.hand_in("tells", double(tells)).hand_in("floods", double(floods));
    school.grade("class", &[]).exits(0);
    assert_has(&school.feedback("tells"), "input 4, after Err");
    assert_keeps_secrets(&school.feedback("tells"));
    assert_eq!(school.record("tells")["cases"][4]["actual"]["panics"], format!("input {HIDDEN_INPUT}"));

    // It mends 6 points and breaks 1.
    assert_eq!(school.marks(), ["floods graded 62.5", "tells graded 0"]);
    let feedback = school.feedback("floods");
    assert_has(&feedback, "ran out of memory");
    assert!(feedback.len() < 20_000, "{} bytes", feedback.len());
}

#[test]
fn a_failure_of_the_grader_is_no_zero() {
    let school = School::new();
    let check = "check sane = |_: i32, output: i32| { assert!(output >= 0, \"SECRET\"); Vec::<String>::new() };\n";
    school.exercise.replace("tests/cases.rs", "    fn double", &format!("{check}    fn double"));
    school.exercise.edit_json(HIDDEN_TABLE, |table| table["check"] = "sane".into());
    let raise = "unsafe extern \"C\" { fn raise(signal: i32) -> i32; }";
    school
        .hand_in("check-panics", double("if n > 9 { -1 } else { n * 2 }"))
        .hand_in("good", GOOD)
        // As the kernel ends a process when the machine is out of memory.
        .hand_in("killed", double(&format!("{raise} unsafe {{ raise(9) + n }}")))
        .hand_in("linker", double("unsafe extern \"C\" { fn absent() -> i32; } unsafe { absent() + n }"));
    school.grade("class", &[]).exits(1).stdout_has("1 graded, 3 needs-review");
    let marks = ["check-panics needs-review", "good graded 100", "killed needs-review", "linker needs-review"];
    assert_eq!(school.marks(), marks);
    assert_has(school.record("check-panics")["note"].as_str().unwrap(), "SECRET");
    assert_keeps_secrets(&school.feedback("check-panics"));

    // If even the worked repair cannot run in a cell, nobody is graded.
    let needs_the_course = format!("std::fs::read({:?}).unwrap(); n * 2", school.course.path("Cargo.toml"));
    school.exercise.write("src/repaired.rs", double(&needs_the_course));
    school
        .hand_in("late", CAPPED)
        .grade("class", &[])
        .exits(2)
        .stderr_has("the worked repair of doubling does not pass");
    assert_eq!(school.marks(), marks);
}
