//! Times the way from an edit to its verdict.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use anyhow::{Context, Result};
use serde_json::json;

use crate::place::{Bench, Place, succeed, succeed_saying};
use crate::report::{self, Target};
use crate::timing::{medians, seconds};
use crate::work::{self, Exercise, USUAL_CASES};

const ROUNDS: usize = 21;
const PLAIN: &str = "a plain crate";

pub fn run(bench: &Bench) -> Result<()> {
    edit_a_source(bench)?;
    edit_a_case(bench)
}

fn edit_and_test(place: &Place, path: &str, edit: usize, arguments: &[&str], verdict: &str) -> Result<f64> {
    seconds(|| {
        place.write(path, work::repair(edit))?;
        succeed_saying(&mut place.cargo(arguments), verdict)
    })
}

fn edit_a_source(bench: &Bench) -> Result<()> {
    let exercise = Exercise::add(bench, "week-00/edited", USUAL_CASES, true)?;
    let plain = bench.place("plain")?;
    let apart = bench.place("apart")?;
    let handout = bench.place("handout")?;
    work::plain_crate(&plain, "", USUAL_CASES, 0)?;
    work::plain_crate_with_test_file(&apart, USUAL_CASES)?;
    succeed(bench.verb(&["handout", "--through", "week-00"]).arg(&handout.root))?;
    let source = format!("{}/src/repaired.rs", exercise.folder);
    let passed = format!("{USUAL_CASES} passed; 0 failed");
    let in_plain = |place, edit| edit_and_test(place, "src/repaired.rs", edit, &["test"], &passed);
    let in_course = |place, edit, verdict| edit_and_test(place, &source, edit, &["test", "-p", "edited"], verdict);
    in_plain(&plain, 0)?;
    in_plain(&apart, 0)?;
    in_course(&handout, 0, &passed)?;
    let alone = harness_alone(bench, &handout, &exercise.folder)?;
    let in_alone = |edit| edit_and_test(&alone, "src/repaired.rs", edit, &["test"], "passed; 0 failed");
    in_alone(0)?;
    let [instructor, student, by_itself, theirs, theirs_apart] = medians(
        ROUNDS,
        [
            &mut |edit| in_course(&bench.course, edit, "passed; 0 failed"),
            &mut |edit| in_course(&handout, edit, &passed),
            &mut |edit| in_alone(edit),
            &mut |edit| in_plain(&plain, edit),
            &mut |edit| in_plain(&apart, edit),
        ],
    )?;
    report::times("edit one source, `cargo test -p`, in a handout", student, PLAIN, theirs, Target::AtMost(1.3));
    report::times("the same", student, "a plain crate with `tests/cases.rs`", theirs_apart, Target::None);
    report::times("the same with the harness alone", by_itself, PLAIN, theirs, Target::AtMost(1.3));
    report::times("the same in the course", instructor, PLAIN, theirs, Target::None);
    let idle = |place: &Place, arguments: &[&str]| seconds(|| succeed(&mut place.cargo(arguments)).map(drop));
    let [ours, theirs] = medians(
        ROUNDS,
        [&mut |_| idle(&handout, &["test", "--no-run", "-p", "edited"]), &mut |_| idle(&plain, &["test", "--no-run"])],
    )?;
    report::times("in a handout, cargo finding nothing to build", ours, PLAIN, theirs, Target::None);

    let mut watch = handout.command(&bench.xtask).arg("watch").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut screen = BufReader::new(watch.stdout.take().context("it is piped")?).lines().map_while(Result::ok);
    // The verdict changes with every save, so that no earlier screen can be taken for it.
    let mut save = |edit: usize| {
        let (code, verdict) = match edit % 2 {
            0 => (work::repair(edit), "all cases pass"),
            _ => (work::repair(edit).replace(".trim()", ""), "still the original bug"),
        };
        seconds(|| {
            handout.write(&source, code)?;
            screen.find(|line| line.contains(verdict)).map(drop).context("`watch` ended")
        })
    };
    for edit in 2 * ROUNDS + 1..2 * ROUNDS + 5 {
        save(edit)?;
    }
    let [ours, theirs] = medians(ROUNDS, [&mut save, &mut |edit| in_plain(&plain, ROUNDS + edit)])?;
    watch.stdin.take().context("it is piped")?.write_all(b"q")?;
    watch.wait()?;
    report::times("under `watch`, save to verdict", ours, PLAIN, theirs, Target::AtMost(0.9));
    Ok(())
}

/// Makes the same exercise as a crate in no course.
fn harness_alone(bench: &Bench, handout: &Place, folder: &str) -> Result<Place> {
    let alone = bench.place("alone")?;
    let read = |path: &str| fs::read_to_string(handout.root.join(folder).join(path));
    let linked = json!(handout.root.join(".cargo/linked"));
    let dependency = format!("casebook = {{ path = {linked}, package = \"casebook-linked\" }}");
    alone.write(
        "Cargo.toml",
        read("Cargo.toml")?.replace("casebook.workspace = true", &dependency).replace("[lib]", "[lib]\ntest = false"),
    )?;
    for path in ["src/lib.rs", "src/candidate.rs", "tests/cases.rs", "cases/contract.json"] {
        alone.write(path, read(path)?)?;
    }
    Ok(alone)
}

fn edit_a_case(bench: &Bench) -> Result<()> {
    let exercise = Exercise::add(bench, "week-02/tabled", 1000, false)?;
    let plain = bench.place("plain")?;
    work::plain_crate(&plain, "", 1000, 0)?;
    succeed(&mut plain.cargo(&["test"]))?;
    let [ours, theirs] = medians(
        ROUNDS,
        [
            &mut |edit| {
                exercise.write_table(1000, edit)?;
                seconds(|| succeed_saying(&mut bench.course.cargo(&["test", "-p", "tabled"]), "1001 passed"))
            },
            &mut |edit| {
                work::write_tests(&plain, 1000, edit)?;
                seconds(|| succeed_saying(&mut plain.cargo(&["test"]), "1000 passed"))
            },
        ],
    )?;
    report::times("edit one case of 1,000", ours, "editing the `#[test]`s", theirs, Target::AtMost(0.25));
    Ok(())
}
