//! Times many cases that are already built.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::place::{Bench, Place, succeed, succeed_saying};
use crate::report::{self, Target};
use crate::timing::{medians, peak_megabytes, seconds};
use crate::work::{self, Exercise};

const ROUNDS: usize = 11;
const MANY: usize = 10_000;
const FEW: usize = 1000;

const DATATEST_SETTINGS: &str =
    "[dev-dependencies]\ndatatest-stable = \"0.3\"\n\n[[test]]\nname = \"files\"\nharness = false\n";
const DATATEST_HARNESS: &str = r#"
fn check(_: &std::path::Path, text: String) -> datatest_stable::Result<()> {
    let (input, expected) = text.split_once('\n').ok_or("two lines")?;
    assert_eq!(plain::repaired::label(input), expected);
    Ok(())
}
datatest_stable::harness! { { test = check, root = "cases" } }
"#;

fn passing(place: &Place, test: &Path, count: usize) -> Result<f64> {
    seconds(|| succeed_saying(&mut place.command(test), &format!("{count} passed; 0 failed")))
}

pub fn run(bench: &Bench) -> Result<()> {
    let course = &bench.course;
    let built = |name: &str, count| -> Result<PathBuf> {
        Exercise::add(bench, &format!("week-03/{name}"), count, false)?;
        course.executable(&["test", "--no-run", "-p", name])
    };
    let many = built("many", MANY)?;
    let few = built("few", FEW)?;
    // The transcript is one test more.
    let mut run_many = |_| passing(course, &many, MANY + 1);
    let mut run_few = |_| passing(course, &few, FEW + 1);

    let plain = bench.place("plain")?;
    work::plain_crate(&plain, "", MANY, 0)?;
    let test = plain.executable(&["test", "--no-run"])?;
    let [ours, tenth, theirs] = medians(ROUNDS, [&mut run_many, &mut run_few, &mut |_| passing(&plain, &test, MANY)])?;
    let work = "10,000 cases, run only, isolated";
    report::times(work, ours, "`#[test]`s, not isolated", theirs, Target::AtMost(1.0));
    report::times("10,000 cases", ours, "1,000 cases", tenth, Target::AtMost(12.0));
    match peak_megabytes(&mut course.command(&many))? {
        Some(peak) => report::amount("10,000 cases, peak memory", peak, "MB", 100.0),
        None => report::skipped("10,000 cases, peak memory", "not measured on this system"),
    }

    let files = bench.place("datatest")?;
    work::plain_crate(&files, DATATEST_SETTINGS, 0, 0)?;
    files.write("tests/files.rs", DATATEST_HARNESS)?;
    for (number, (input, expected)) in work::cases(MANY, 0).enumerate() {
        files.write(&format!("cases/{number}.txt"), format!("{input}\n{expected}"))?;
    }
    if succeed(&mut files.cargo(&["fetch"])).is_ok() {
        let test = files.executable(&["test", "--no-run", "--test", "files"])?;
        let [ours, theirs] = medians(ROUNDS, [&mut run_many, &mut |_| passing(&files, &test, MANY)])?;
        report::times(work, ours, "datatest-stable, not isolated", theirs, Target::None);
    } else {
        report::skipped(work, "datatest-stable could not be fetched");
    }

    let work = "1,000 cases, run only";
    if !plain.has_cargo_subcommand("nextest") {
        report::skipped(work, "cargo-nextest is not installed");
        return Ok(());
    }
    work::plain_crate(&plain, "", FEW, 0)?;
    // With these two files nextest starts no cargo, as Casebook's side does not.
    let listing = ["nextest", "list", "--list-type=binaries-only", "--message-format=json"];
    plain.write("binaries.json", plain.cargo(&listing).output()?.stdout)?;
    plain.write("metadata.json", plain.cargo(&["metadata", "--format-version=1"]).output()?.stdout)?;
    let nextest = ["nextest", "run", "--binaries-metadata=binaries.json", "--cargo-metadata=metadata.json"];
    let mut run_nextest = |_| seconds(|| succeed_saying(&mut plain.cargo(&nextest), "1000 passed"));
    let [ours, theirs] = medians(ROUNDS, [&mut run_few, &mut run_nextest])?;
    report::times(work, ours, "cargo-nextest on `#[test]`s", theirs, Target::TimesFaster(30.0));
    Ok(())
}
