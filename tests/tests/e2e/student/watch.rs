//! `watch`, through pipes.

use std::time::Duration;

use casebook_tests::{Folder, Watching};
use snapbox::{assert_data_eq, file};

use super::editions::{DOUBLING, OTHER_WORK, WORK, double, student};

/// As many editors do.
fn save_by_rename(student: &Folder, path: &str, text: &str) {
    let draft = format!("{path}.tmp");
    student.write(&draft, text);
    std::fs::rename(student.path(draft), student.path(path)).unwrap();
}

#[test]
fn it_follows_keys_and_saves_to_the_end() {
    let student = student();
    let mut watch = Watching::start(&student, &[]);
    assert!(!watch.until("doubling: 2/4").contains("hint:"));
    watch.press("n").until("other: 2/3");
    watch.press("lk").until("> week-01  doubling  not edited");
    watch.press("\n").until("doubling: 2/4");

    student.write(WORK, double("m * 2"));
    assert!(watch.until("cannot find value `m`").contains("doubling: does not compile"));
    save_by_rename(&student, WORK, &double("(n * 2).min(6)"));
    watch.until("doubling: 3/4");
    assert_data_eq!(watch.press("h").until("hint:"), file!["../snapshots/watch.txt"].raw());

    save_by_rename(&student, WORK, &double("n + n"));
    let screen = watch.until("Done. doubling: all public cases pass");
    assert!(screen.contains("other: 2/3") && screen.contains("1/2 exercises done"), "{screen}");
    save_by_rename(&student, OTHER_WORK, &double("n + n"));
    watch.until("Every exercise is done");
    student.write("fixtures/four.json", "5");
    assert!(!watch.until("1/2 exercises done").contains("Every exercise"));
    watch.quit();
}

#[test]
fn a_save_ends_a_hung_run_even_when_it_polls() {
    let student = student();
    let signs = Folder::empty();
    student.edit_json(format!("{DOUBLING}/cases/basic.json"), |table| table["timeout_ms"] = 600_000.into());
    let sign = signs.path("hung");
    student
        .write(WORK, double(&format!("std::fs::write({sign:?}, [n as u8]).unwrap(); loop {{ std::thread::park() }}")));
    let watch = Watching::start(&student, &["--poll"]);
    let has_hung = (0..9000).any(|_| (std::thread::sleep(Duration::from_millis(20)), sign.exists()).1);
    assert!(has_hung);
    student.write(WORK, double("n + n"));
    watch.until("Done. doubling");
    watch.quit();
}

#[test]
fn it_starts_at_the_first_that_is_not_done_and_outlives_a_broken_manifest() {
    let student = student();
    student.write(WORK, double("n + n"));
    let watch = Watching::start(&student, &[]);
    let screen = watch.until("1/2 exercises done");
    assert!(screen.contains("other: 2/3") && !screen.contains("Done."), "{screen}");
    let manifest = student.read("Cargo.toml");
    save_by_rename(&student, "Cargo.toml", "[workspace");
    watch.until("cargo cannot read the workspace");
    save_by_rename(&student, "Cargo.toml", &manifest);
    watch.until("1/2 exercises done");
    watch.quit();

    let watch = Watching::start(&student, &["doubling"]);
    assert!(watch.until("q quit").contains(&format!("edit {WORK}\n\ndoubling: all public cases pass")));
    watch.quit();
    student.xtask(&["watch", "dubling"]).exits(2).stderr_has("`doubling`");
}

/// After the first save, a worker is built without cargo, and on Linux against a shared library.
#[test]
fn faults_are_named_however_the_worker_was_built() {
    let student = student();
    student.edit_json(format!("{DOUBLING}/cases/basic.json"), |table| {
        table["timeout_ms"] = 60_000.into();
        table["memory_mb"] = 32.into();
    });
    student.write(WORK, double("m"));
    let watch = Watching::start(&student, &["doubling"]);
    watch.until("does not compile");
    for (body, cause) in [
        ("std::process::exit(n - n)", "it exited the process with status 0"),
        ("n.saturating_add(i32::MAX) + 1", "attempt to add with overflow"),
        ("double(n) + 1", "it overflowed its stack"),
        ("vec![1_u8; 1 << 30].len() as i32 + n", "it ran out of memory"),
        ("panic!(\"sample {n}\")", "src/repaired.rs:2:5"),
    ] {
        student.write(WORK, double(body));
        watch.until(cause);
    }
    student.write(WORK, double("n + n"));
    watch.until("Done. doubling");
    watch.quit();
}

#[test]
fn it_follows_what_an_exercise_takes_from_outside_its_folder() {
    let student = student();
    student.write("extras/zero.txt", "0");
    student.write(WORK, double("n * units::PAIR + include!(\"../../../../extras/zero.txt\")"));
    let mut watch = Watching::start(&student, &["doubling"]);
    watch.until("all public cases pass");
    student.replace("shared/units/src/lib.rs", "= 2", "= 3");
    watch.until("doubling: 1/4");
    watch.press("r").until("doubling: 1/4");
    student.replace("shared/units/src/lib.rs", "= 3", "= 2");
    watch.until("all public cases pass");
    student.write("extras/zero.txt", "1");
    watch.until("doubling: 0/4");
    watch.quit();
}
