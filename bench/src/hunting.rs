//! Times `hunt` beside `grade`, on one class in which everyone has full marks.

use anyhow::{Result, ensure};

use crate::place::{self, Bench, succeed_saying};
use crate::report::{self, Target};
use crate::timing::{medians, seconds};
use crate::work::{self, Exercise, STUDENTS, USUAL_CASES};

pub fn run(bench: &Bench) -> Result<()> {
    Exercise::add(bench, "week-05/hunted", USUAL_CASES, true)?;
    let class = bench.place("class-hunted")?;
    for student in 0..STUDENTS {
        let right = work::repair(0).replace("\"status 0\" =>", &format!("/* {student} */ \"status 0\" =>"));
        let source = match student {
            0 => right.replace("    match", "    while !raw.is_ascii() {}\n    match"),
            _ if student % 20 == 1 => right.replace(".trim()", ".trim_ascii()"),
            _ if student % 20 == 2 => right.replace(".trim()", ".trim().trim_matches('\"')"),
            _ => right,
        };
        class.write(&format!("in/sample-{student}/repaired.rs"), source)?;
    }
    let download = class.root.join("in");
    let out = class.root.join("out");
    let mut hunt = |_| {
        seconds(|| {
            let output = bench.verb(&["hunt", "hunted", "--answer=all=yes"]).arg(&download).output()?;
            let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
            ensure!(printed.contains("from 3000 inputs") && printed.contains("21 with a difference"), "{printed}");
            Ok(())
        })
    };
    let mut grade = |_| {
        place::remove(&out)?;
        let mut command = bench.verb(&["grade", "--exercise=hunted", "--out"]);
        seconds(|| succeed_saying(command.arg(&out).arg(&download), "compiled 200 submissions"))
    };
    let [ours, theirs] = medians(1, [&mut hunt, &mut grade])?;
    report::times("`hunt`, 200 distinct submissions on 3,000 inputs", ours, "`grade`", theirs, Target::AtMost(2.0));
    Ok(())
}
