//! Times one case with a large value, at two sizes.

use anyhow::{Result, ensure};
use serde_json::json;

use crate::place::Bench;
use crate::report::{self, Target};
use crate::timing::{medians, seconds};
use crate::work::Exercise;

const ROUNDS: usize = 5;
const FEW: usize = 20_000;
const MANY: usize = 10 * FEW;
const HARNESS: &str = r#"casebook::harness! {
    use large::{repaired} as subject;
    fn rows(count: usize) { (0..count).map(|row| format!("{} {row}", subject::label("ok"))).collect::<Vec<_>>() }
}"#;

pub fn run(bench: &Bench) -> Result<()> {
    let exercise = Exercise::add(bench, "week-06/large", 1, false)?;
    exercise.write("tests/cases.rs", HARNESS.to_owned())?;
    let test = bench.course.executable(&["test", "--no-run", "-p", "large"])?;
    let compare = |expected: Vec<String>, unordered: &[&str], verdict: &str| {
        let case = json!({ "id": "rows", "input": expected.len(), "expected": expected, "unordered": unordered });
        let table = json!({ "function": "rows", "timeout_ms": 60_000, "cases": [case] });
        exercise.write("cases/contract.json", table.to_string())?;
        seconds(|| {
            let printed = bench.course.command(&test).arg("::rows").output()?.stdout;
            ensure!(String::from_utf8_lossy(&printed).contains(verdict), "the case did not end in `{verdict}`");
            Ok(())
        })
    };
    let reversed = |count| compare((0..count).rev().map(|row| format!("passed {row}")).collect(), &[""], "1 passed");
    let altered = |count| {
        let rows = (0..count).map(|row| format!("{} {row}", if row % 100 == 0 { "failed" } else { "passed" }));
        compare(rows.collect(), &[], "- expected")
    };
    at_both_sizes("200,000 rows, `unordered`", reversed)?;
    at_both_sizes("200,000 rows, with a diff of 1 in 100", altered)
}

fn at_both_sizes(work: &str, side: impl Fn(usize) -> Result<f64>) -> Result<()> {
    let [many, few] = medians(ROUNDS, [&mut |_| side(MANY), &mut |_| side(FEW)])?;
    report::times(work, many, "20,000 rows", few, Target::AtMost(12.0));
    Ok(())
}
