//! Times `grade` with and without a table of each student's own.

use anyhow::{Result, ensure};
use serde_json::json;

use crate::place::{self, Bench, succeed, succeed_saying};
use crate::report::{self, Target};
use crate::timing::{medians, seconds};
use crate::work::{self, Exercise, STUDENTS, USUAL_CASES};

const TARGETS: usize = 5;

pub fn run(bench: &Bench) -> Result<()> {
    Exercise::add(bench, "week-06/plain", USUAL_CASES, true)?;
    let exercise = Exercise::add(bench, "week-06/own", USUAL_CASES, true)?;
    // Each target takes one more word for a status.
    let words: Vec<_> = (0..TARGETS).map(|number| format!("word_{number}")).collect();
    for word in &words {
        exercise.write(&format!("src/{word}.rs"), work::repair(0).replace("status 0", word))?;
    }
    let modules = [&["candidate".to_owned()], &words[..], &["repaired".to_owned()]].concat();
    exercise.declare(&modules)?;
    let case = |input: &String| json!({ "id": input, "input": input, "expected": "unknown" });
    let model = json!({ "function": "label", "by": "student", "cases": Vec::from_iter(words.iter().map(case)) });
    exercise.write("cases/mine.json", format!("{model:#}"))?;
    succeed(&mut bench.verb(&["pin", "own"]))?;

    let class = bench.place("class-own")?;
    for student in 0..STUDENTS {
        let others = (TARGETS..USUAL_CASES).map(|number| format!("sample {student} {number}"));
        let cases: Vec<_> = words.iter().cloned().chain(others).map(|input| case(&input)).collect();
        class.write(&format!("in/sample-{student}/repaired.rs"), work::repair(student))?;
        class.write(&format!("in/sample-{student}/mine.json"), json!({ "cases": cases }).to_string())?;
    }
    let out = class.root.join("out");
    let grade = |name: &str| {
        place::remove(&out)?;
        let mut command = bench.verb(&["grade", "--exercise", name, "--out"]);
        let took =
            seconds(|| succeed_saying(command.arg(&out).arg(class.root.join("in")), "compiled 200 submissions"))?;
        let full = std::fs::read_to_string(out.join("grades.csv"))?.matches(",graded,100,").count();
        ensure!(full == STUDENTS, "only {full} got full marks in {name}");
        Ok(took)
    };
    let [ours, theirs] = medians(1, [&mut |_| grade("own"), &mut |_| grade("plain")])?;
    report::times(
        "`grade`, 200 students with 20 cases each and five targets",
        ours,
        "the repairs alone",
        theirs,
        Target::AtMost(1.5),
    );
    Ok(())
}
