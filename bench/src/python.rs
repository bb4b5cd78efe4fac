//! Times Python exercises beside pytest and otter-grader. Casebook is built as it is for the wheel.

use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::json;

use crate::place::{self, Bench, Place, succeed, succeed_saying};
use crate::report::{self, Target};
use crate::timing::{medians, peak_megabytes, seconds, seconds_in_parallel};
use crate::work::{STUDENTS, USUAL_CASES, cases};

const FOLDER: &str = "exercises/week-02/label";
/// Otter takes so long over each that it gets a smaller class.
const STUDENTS_FOR_OTTER: usize = 20;
const PYTEST: [&str; 3] = ["-q", "-p", "no:cacheprovider"];

/// Each `edit` gives different code with the same results.
fn repair(edit: usize) -> String {
    format!(
        r#"LABELS = {{"ok": "passed", "fail": "failed", "status {edit}": "retired"}}


def label(raw: str) -> str:
    return LABELS.get(raw.strip().lower(), "unknown")
"#
    )
}

pub fn run(bench: &Bench) -> Result<()> {
    let casebook = bench.checkout.executable(&["build", "--release", "-p", "cargo-casebook", "--bin", "casebook"])?;
    let course = course(bench, &casebook)?;
    if succeed(course.command("pytest").arg("--version")).is_err() {
        report::skipped("Python", "pytest is not installed");
        return Ok(());
    }
    edit(bench, &course, &casebook)?;
    grade(bench, &course, &casebook)
}

fn course(bench: &Bench, casebook: &Path) -> Result<Place> {
    let course = bench.place("python")?;
    let verb = |words: &[&str]| succeed(course.command(casebook).args(words));
    verb(&["init", ".", "--language=python"])?;
    verb(&["new", "week-02/label"])?;
    let cases = cases(USUAL_CASES, 0).enumerate();
    let cases = cases.map(
        |(number, (input, expected))| json!({ "id": format!("case-{number}"), "input": input, "expected": expected }),
    );
    let table = json!({ "function": "label", "cases": Vec::from_iter(cases) });
    course.write(&format!("{FOLDER}/cases/contract.json"), table.to_string())?;
    course.write(&format!("{FOLDER}/repaired.py"), repair(0))?;
    course.write(&format!("{FOLDER}/candidate.py"), repair(0).replace(".strip()", ""))?;
    verb(&["pin", "label"])?;
    verb(&["bless", "label"])?;
    Ok(course)
}

fn write_for_pytest(place: &Place, edit: usize) -> Result<()> {
    let tests = cases(USUAL_CASES, 0).enumerate();
    let tests = tests
        .map(|(number, (input, expected))| format!("def test_{number}(): assert label({input:?}) == {expected:?}\n"));
    place.write("test_label.py", "from repaired import label\n".to_owned() + &tests.collect::<String>())?;
    place.write("repaired.py", repair(edit))
}

/// Other plugins would only slow it.
fn pytest(place: &Place) -> Result<()> {
    succeed_saying(place.command("pytest").args(PYTEST).env("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1"), "20 passed")
}

fn edit(bench: &Bench, course: &Place, casebook: &Path) -> Result<()> {
    let handout = bench.place("python-handout")?;
    succeed(course.command(casebook).arg("handout").arg(&handout.root))?;
    let plain = bench.place("python-plain")?;
    let mut ours = |edit| {
        handout.write(&format!("{FOLDER}/repaired.py"), repair(edit))?;
        seconds(|| succeed_saying(handout.command(casebook).args(["test", "label"]), "(20/20)"))
    };
    let mut theirs = |edit| {
        write_for_pytest(&plain, edit)?;
        seconds(|| pytest(&plain))
    };
    let [ours, theirs] = medians(21, [&mut ours, &mut theirs])?;
    report::times("Python: an edit to its verdict", ours, "pytest", theirs, Target::AtMost(0.5));
    Ok(())
}

fn grade(bench: &Bench, course: &Place, casebook: &Path) -> Result<()> {
    let class = |count: usize| -> Result<Place> {
        let place = bench.place(&format!("python-class-{count}"))?;
        (0..count).try_for_each(|student| place.write(&format!("in/sample-{student}/repaired.py"), repair(student)))?;
        Ok(place)
    };
    let command = |class: &Place| {
        place::remove(&class.root.join("out"))?;
        let mut command = course.command(casebook);
        command.args(["grade", "--exercise=label"]).arg(class.root.join("in")).arg("--out").arg(class.root.join("out"));
        anyhow::Ok(command)
    };
    let require_full_marks = |class: &Place, count: usize| {
        let grades = std::fs::read_to_string(class.root.join("out/grades.csv"))?;
        ensure!(grades.matches(",graded,100,").count() == count, "not every submission got full marks");
        Ok(())
    };
    let usual = class(STUDENTS)?;
    let mut ours = |_| {
        let mut command = command(&usual)?;
        seconds(|| succeed(&mut command).map(drop))
    };
    let [ours] = medians(3, [&mut ours])?;
    require_full_marks(&usual, STUDENTS)?;
    let theirs = seconds_in_parallel(STUDENTS, |thread, student| {
        let place = bench.place(&format!("pytest-{thread}"))?;
        write_for_pytest(&place, student)?;
        pytest(&place)
    })?;
    let work = "Python: `grade`, 200 distinct submissions";
    report::times(work, ours, "pytest once for each", theirs, Target::TimesFaster(10.0));
    match succeed(course.command("otter").arg("--version")) {
        Ok(_) => {
            let theirs = seconds_in_parallel(STUDENTS_FOR_OTTER, |thread, student| otter(bench, thread, student))?;
            let [ours, theirs] = [ours / STUDENTS as f64, theirs / STUDENTS_FOR_OTTER as f64];
            report::times("the same, for each submission", ours, "`otter check`", theirs, Target::TimesFaster(10.0));
        }
        Err(_) => report::skipped("the same, beside otter-grader", "it is not installed"),
    }
    let large = class(10 * STUDENTS)?;
    let mut command = command(&large)?;
    let mut memory = None;
    let time = seconds(|| peak_megabytes(&mut command).map(|peak| memory = peak))?;
    require_full_marks(&large, 10 * STUDENTS)?;
    report::times("Python: `grade`, 2,000 distinct submissions", time, "200 submissions", ours, Target::AtMost(12.0));
    if let Some(megabytes) = memory {
        report::amount("the same, peak memory", megabytes, "MB", 300.0);
    }
    Ok(())
}

fn otter(bench: &Bench, thread: usize, student: usize) -> Result<()> {
    let place = bench.place(&format!("otter-{thread}"))?;
    let case = |(input, expected)| json!({ "code": format!(">>> label({input:?})\n'{expected}'\n") });
    let suite = json!({ "type": "doctest", "cases": Vec::from_iter(cases(USUAL_CASES, 0).map(case)) });
    place.write(
        "tests/label.py",
        format!("OK_FORMAT = True\ntest = {}\n", json!({ "name": "label", "suites": [suite] })),
    )?;
    place.write("repaired.py", repair(student))?;
    succeed_saying(place.command("otter").args(["check", "repaired.py"]), "All tests passed")
}
