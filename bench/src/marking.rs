//! Times the way to the next student on the page of `mark`, in Chromium.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};

use crate::place::{Bench, succeed, succeed_saying};
use crate::report;
use crate::work::{self, Exercise, USUAL_CASES};

const STUDENTS: usize = 1000;
const DISTINCT_SUBMISSIONS: usize = 10;
const STEPS: usize = 100;
const WORK: &str = "`mark`, 1,000 students, the step to the next";

pub fn run(bench: &Bench) -> Result<()> {
    let node = || bench.checkout.command("node");
    let has_chromium = succeed(bench.checkout.command("chromium").arg("--version")).is_ok();
    if !has_chromium || succeed(node().args(["--eval", "import('playwright-core')"])).is_err() {
        report::skipped(WORK, "it needs chromium, node, and `npm install`");
        return Ok(());
    }
    Exercise::add(bench, "week-06/marked", USUAL_CASES, true)?;
    let class = bench.place("class-marked")?;
    for student in 0..STUDENTS {
        let right = work::repair(student % DISTINCT_SUBMISSIONS);
        let source = if student % 2 == 0 { right } else { right.replace(".trim()", "") };
        class.write(&format!("in/sample-{student}/repaired.rs"), source)?;
    }
    let results = class.root.join("out");
    let mut grade = bench.verb(&["grade", "--exercise=marked", "--out"]);
    succeed_saying(grade.arg(&results).arg(class.root.join("in")), &format!("{STUDENTS} students"))?;

    let mut server = bench.verb(&["mark", "--no-open"]).arg(&results).stdout(Stdio::piped()).spawn()?;
    let mut printed = BufReader::new(server.stdout.take().context("it is piped")?).lines().map_while(Result::ok);
    let url = printed.find_map(|line| line.strip_prefix("open ").map(str::to_owned)).context("`mark` ended")?;
    let times = succeed(node().args(["bench/next_student.js", &url, &STEPS.to_string()]));
    server.kill()?;
    server.wait()?;
    let mut times = times?.lines().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
    ensure!(times.len() == STEPS, "the page took {} steps", times.len());
    times.sort_by(f64::total_cmp);
    report::amount(WORK, times[STEPS / 2] * 1e3, "ms", 100.0);
    report::amount("the same, the slowest of 100", times[STEPS - 1] * 1e3, "ms", 100.0);
    Ok(())
}
