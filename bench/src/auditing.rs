//! Times `audit` beside cargo-mutants, on one exercise of the course.

use std::fs;

use anyhow::{Context, Result, ensure};
use casebook_engine::paths;
use serde_json::Value;

use crate::place::{Bench, succeed};
use crate::report::{self, Target};
use crate::timing::{medians, seconds};

const ROUNDS: usize = 3;
const NAME: &str = "refund-window";
const FOLDER: &str = "exercises/week-08/refund-window";
const WORK: &str = "`audit`, for each variant";

pub fn run(bench: &Bench) -> Result<()> {
    let Bench { course, checkout, .. } = bench;
    if !course.has_cargo_subcommand("mutants") {
        report::skipped(WORK, "cargo-mutants is not installed");
        return Ok(());
    }
    succeed(&mut bench.verb(&["new", FOLDER]))?;
    fs::remove_dir_all(course.root.join(FOLDER))?;
    for path in paths::files_under(&checkout.root.join(FOLDER)) {
        course.write(&paths::slash_path(&checkout.root, &path), fs::read(&path)?)?;
    }
    succeed(&mut bench.verb(&["bless", NAME]))?;
    let mut audit = |_| {
        let mut printed = String::new();
        let time = seconds(|| {
            printed = succeed(&mut bench.verb(&["audit", NAME, "--format=json"]))?;
            Ok(())
        })?;
        let report: Value = serde_json::from_str(&printed)?;
        Ok(time / report["exercises"][0]["variants"].as_array().context("no variants")?.len() as f64)
    };
    // With `--in-place`, cargo-mutants starts from a warm build too.
    let arguments = ["mutants", "--in-place", "-p", NAME, "--file", &format!("{FOLDER}/src/repaired.rs")];
    let mut mutants = |_| {
        let time = seconds(|| {
            // 2 and 3 mean that a mutant survived or timed out.
            let output = course.cargo(&arguments).output()?;
            ensure!(matches!(output.status.code(), Some(0 | 2 | 3)), "{}", String::from_utf8_lossy(&output.stderr));
            Ok(())
        })?;
        let outcomes: Value = serde_json::from_slice(&fs::read(course.root.join("mutants.out/outcomes.json"))?)?;
        Ok(time / outcomes["total_mutants"].as_f64().filter(|count| *count > 0.0).context("no mutants")?)
    };
    let [ours, theirs] = medians(ROUNDS, [&mut audit, &mut mutants])?;
    report::times(WORK, ours, "cargo-mutants", theirs, Target::TimesFaster(5.0));
    Ok(())
}
