//! Times `grade` on a class in which no two submissions are alike.

use anyhow::Result;

use crate::place::{self, Bench, Place, succeed, succeed_saying};
use crate::report::{self, Target};
use crate::timing::seconds_in_parallel;
use crate::timing::{medians, seconds};
use crate::work::{self, Exercise, STUDENTS, USUAL_CASES};

const ROUNDS: usize = 3;

pub fn run(bench: &Bench) -> Result<()> {
    let exercise = Exercise::add(bench, "week-04/graded", USUAL_CASES, true)?;
    let jobs = std::thread::available_parallelism()?.get();
    let class = |count: usize| -> Result<Place> {
        let place = bench.place(&format!("class-{count}"))?;
        for student in 0..count {
            place.write(&format!("in/sample-{student}/repaired.rs"), work::repair(student))?;
        }
        Ok(place)
    };
    let grade = |class: &Place, compiled: usize| {
        let mut command = bench.verb(&["grade", "--exercise=graded", &format!("--jobs={jobs}")]);
        command.arg(class.root.join("in")).arg("--out").arg(class.root.join("out"));
        // Without a sandbox it would not be the same work, so the verb's refusal stands.
        seconds(|| succeed_saying(&mut command, &format!("compiled {compiled} submissions")))
    };
    let first_run = |class: &Place, count| {
        place::remove(&class.root.join("out"))?;
        grade(class, count)
    };
    let whole = class(STUDENTS)?;
    let tenth = class(STUDENTS / 10)?;
    let [ours, fewer, theirs] = medians(
        ROUNDS,
        [&mut |_| first_run(&whole, STUDENTS), &mut |_| first_run(&tenth, STUDENTS / 10), &mut |_| fresh_crates(bench)],
    )?;
    let work = "`grade`, 200 distinct submissions";
    report::times(work, ours, "a fresh crate and `cargo test` each", theirs, Target::TimesFaster(3.0));
    report::times(work, ours, "20 submissions", fewer, Target::AtMost(12.0));

    let mut regrade = |round: usize| {
        // The repair has to meet a corrected expectation, so it is corrected too. No submission is.
        let mut table = exercise.table(USUAL_CASES, 0);
        for case in table["cases"].as_array_mut().into_iter().flatten().filter(|case| case["expected"] == "failed") {
            case["expected"] = format!("failed {round}").into();
            if case.get("fails").is_none() {
                case["fails"]["candidate"]["returns"] = "failed".into();
            }
        }
        exercise.write("cases/contract.json", table.to_string())?;
        exercise.write("src/repaired.rs", work::repair(0).replace("\"failed\"", &format!("\"failed {round}\"")))?;
        grade(&whole, 0)
    };
    let [again] = medians(ROUNDS, [&mut regrade])?;
    report::times("regrade after a corrected expectation", again, "the first run", ours, Target::TimesFaster(10.0));
    Ok(())
}

fn fresh_crates(bench: &Bench) -> Result<f64> {
    seconds_in_parallel(STUDENTS, |thread, student| {
        let place = bench.place(&format!("fresh-{thread}"))?;
        work::plain_crate(&place, "", USUAL_CASES, student)?;
        succeed(&mut place.cargo(&["test"])).map(drop)
    })
}
