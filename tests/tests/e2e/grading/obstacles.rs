//! What the sandbox or the machine put in a call's way costs no mark.

use std::net::TcpListener;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Stdio};
use std::time::Duration;
use std::{fs, io};

use casebook_tests::Output;
use walkdir::WalkDir;

use super::school::*;

#[test]
fn a_failure_after_a_refusal_needs_review_and_the_note_names_the_call() {
    let school = School::new();
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let connects = format!("std::net::TcpStream::connect(\"{}\").is_ok()", server.local_addr().unwrap());
    let writes = format!("std::fs::write({:?}, \"\").is_ok()", school.at("outside"));
    let attempts = [
        ("file", &*writes, "outside"),
        ("large", "std::fs::File::create(\"large\").unwrap().set_len(300 << 20).is_ok()", "256 MiB"),
        ("process", "std::process::Command::new(\"/bin/true\").status().is_ok()", "start a process"),
        ("socket", &*connects, "`socket`"),
    ];
    for (name, works, _) in attempts {
        school.hand_in(name, double(&format!("if {works} {{ n * 2 }} else {{ -1 }}")));
    }
    school.hand_in("x-hidden", double(&format!("if n < 9 || {connects} {{ n * 2 }} else {{ -1 }}")));
    school.hand_in("x-recovers", double(&format!("let _ = {connects}; n * 2")));
    // The runtime tries much that is refused, and carries on.
    let probes = "std::thread::spawn(std::thread::available_parallelism).join().unwrap().unwrap(); (n * 2).min(6)";
    school.hand_in("x-wrong", double(probes));

    // The second run would take the outcomes from the cache, if they were there.
    for _ in 0..2 {
        school.grade("class", &[]).exits(1).stdout_has("2 graded, 5 needs-review");
        for (name, _, words) in attempts {
            assert_has(school.record(name)["note"].as_str().unwrap(), words);
            assert_has(&school.feedback(name), words);
        }
        assert_eq!(school.marks()[4..], ["x-hidden needs-review", "x-recovers graded 100", "x-wrong graded 25"]);
    }
    assert_has(school.record("x-hidden")["note"].as_str().unwrap(), "`socket`");
    assert_keeps_secrets(&school.feedback("x-hidden"));
}

#[test]
#[ignore = "it needs the right to mount a small disk"]
fn a_failure_on_a_full_disk_needs_review_and_is_not_remembered() {
    let school = School::new();
    let needs_room = "if n == 4 && std::fs::write(\"data\", vec![1; 200 << 20]).is_err() { return -1; } n * 2";
    school.exercise.edit_json("cases/contract.json", |table| table["timeout_ms"] = 60_000.into());
    school.hand_in("right", double(needs_room));
    fs::create_dir(school.at("small")).unwrap();
    let mut command = school.command("class", &[]);
    let small = std::ffi::CString::new(school.at("small")).unwrap();
    let mount = move || {
        let none = std::ptr::null();
        let private = libc::MS_REC | libc::MS_PRIVATE;
        // SAFETY: each pointer is null or a string that outlives the call. The mounts are the new process's alone.
        let failed = unsafe {
            libc::unshare(libc::CLONE_NEWNS) != 0
                || libc::mount(none, c"/".as_ptr(), none, private, none.cast()) != 0
                || libc::mount(c"tmpfs".as_ptr(), small.as_ptr(), c"tmpfs".as_ptr(), 0, c"size=180m".as_ptr().cast())
                    != 0
        };
        if failed { Err(io::Error::last_os_error()) } else { Ok(()) }
    };
    // SAFETY: the closure makes three system calls, and does not allocate.
    Output::of(unsafe { command.env("TMPDIR", school.at("small")).pre_exec(mount) }).exits(1);
    assert_eq!(school.marks(), ["right needs-review"]);
    assert_has(school.record("right")["note"].as_str().unwrap(), "disk");

    school.grade("class", &[]).exits(0);
    assert_eq!(school.marks(), ["right graded 100"]);
}

/// A run that has got as far as a case which never ends.
fn stuck(school: &School) -> Child {
    let mut command = school.command("class", &[]);
    // SAFETY: it only undoes what a shell does for a job in the background.
    unsafe { command.pre_exec(|| Ok(_ = libc::signal(libc::SIGINT, libc::SIG_DFL))) };
    let mut run = command.env("TMPDIR", school.at("tmp")).stdout(Stdio::null()).spawn().unwrap();
    while !WalkDir::new(school.at("tmp")).into_iter().flatten().any(|entry| entry.file_name() == "started") {
        assert_eq!(run.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(10));
    }
    run
}

#[test]
fn a_signal_leaves_nothing_behind_and_the_next_run_removes_what_a_kill_left() {
    let school = School::new();
    school.exercise.edit_json("cases/contract.json", |table| table["timeout_ms"] = 600_000.into());
    school.hand_in("ann", double("while n == 4 { std::fs::write(\"started\", \"\").unwrap(); std::thread::park() } n"));
    school.desk.write("tmp/casebook-notes/mine.txt", "");
    let left = || fs::read_dir(school.at("tmp")).unwrap().count() - 1;

    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGKILL] {
        let mut run = stuck(&school);
        // SAFETY: the child has not been waited for, so the id is still its own.
        unsafe { libc::kill(run.id() as i32, signal) };
        assert_eq!(run.wait().unwrap().signal(), Some(signal));
        assert_eq!(left(), usize::from(signal == libc::SIGKILL));
    }
    school.hand_in("ann", GOOD);
    Output::of(school.command("class", &[]).env("TMPDIR", school.at("tmp"))).exits(0);
    assert_eq!(left(), 0);
    assert!(school.desk.exists("tmp/casebook-notes/mine.txt"));
}
