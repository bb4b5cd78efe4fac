//! Times what cargo has to do: at first, with nothing changed, and as a course grows.

use std::fs;

use anyhow::Result;

use crate::place::{self, Bench, Place, succeed, succeed_saying};
use crate::report::{self, Target};
use crate::timing::{medians, seconds};
use crate::work::{self, Exercise, USUAL_CASES};

const SIX_LIBRARIES: &str = r#"[dependencies]
libtest-mimic = "0.8"
serde = { version = "1", features = ["derive"] }
serde_json = "1"
sha2 = "0.11"
similar = "3"
walkdir = "3"
"#;

pub fn run(bench: &Bench) -> Result<()> {
    first_build(bench)?;
    nothing_changed(&bench.checkout)?;
    more_exercises(bench)
}

fn first_build(bench: &Bench) -> Result<()> {
    // This week comes before all others, so the handout holds no other group's unsolved exercise.
    let exercise = Exercise::add(bench, "opening/first", USUAL_CASES, true)?;
    let handout = bench.place("handout")?;
    let six = bench.place("six")?;
    succeed(bench.verb(&["handout", "--through", "opening"]).arg(&handout.root))?;
    handout.write(&format!("{}/src/repaired.rs", exercise.folder), work::repair(0))?;
    work::plain_crate(&six, SIX_LIBRARIES, 0, 0)?;
    succeed(&mut six.cargo(&["fetch"]))?;
    let cold = |place: &Place, arguments: &[&str]| {
        place::remove(&place.target)?;
        seconds(|| succeed_saying(&mut place.cargo(arguments), "Compiling serde"))
    };
    let [ours, theirs] =
        medians(3, [&mut |_| cold(&handout, &["test", "-p", "first"]), &mut |_| cold(&six, &["build"])])?;
    let then = seconds(|| succeed_saying(&mut handout.cargo(&["xtask", "status"]), "Building the course's tools"))?;
    report::times(
        "a student's first `cargo test -p`",
        ours,
        "building the six required libraries",
        theirs,
        Target::AtMost(1.6),
    );
    report::times("then their first `cargo xtask status`", then, "that `cargo test -p`", ours, Target::AtMost(1.0));
    Ok(())
}

fn nothing_changed(checkout: &Place) -> Result<()> {
    let xtask = ["xtask", "status"];
    let commands: [&[&str]; 5] =
        [&["test"], &["test", "-p", "status-label"], &xtask, &["test", "-p", "dashboard"], &["test"]];
    let rebuilt = || -> Result<usize> {
        let mut count = 0;
        for arguments in commands {
            count += succeed(&mut checkout.cargo(arguments))?.matches("Compiling ").count();
        }
        Ok(count)
    };
    rebuilt()?;
    report::amount(
        "switching between `cargo test`, `cargo test -p` and `cargo xtask`",
        rebuilt()? as f64,
        "crates rebuilt",
        0.0,
    );

    let [ours] = medians(7, [&mut |_| seconds(|| succeed(&mut checkout.cargo(&["test"])).map(drop))])?;
    report::amount("this course, with nothing changed", ours * 1e3, "ms", 10_000.0);
    Ok(())
}

/// Each exercise is edited, then built and run.
fn more_exercises(bench: &Bench) -> Result<()> {
    let names: Vec<_> = (0..30).map(|number| format!("grown-{number}")).collect();
    let exercises = names.iter().map(|name| Exercise::add(bench, &format!("week-05/{name}"), USUAL_CASES, true));
    let exercises = exercises.collect::<Result<Vec<_>>>()?;
    let test = |count: usize, edit: usize| {
        for exercise in &exercises[..count] {
            fs::write(bench.course.root.join(&exercise.folder).join("src/repaired.rs"), work::repair(edit))?;
        }
        let mut command = bench.course.cargo(&["test"]);
        command.args(names[..count].iter().flat_map(|name| ["-p", name]));
        seconds(|| succeed(&mut command).map(drop))
    };
    let [thirty, three] = medians(5, [&mut |round| test(30, 2 * round), &mut |round| test(3, 2 * round + 1)])?;
    report::times("30 exercises, all edited", thirty, "3 exercises", three, Target::AtMost(12.0));
    Ok(())
}
