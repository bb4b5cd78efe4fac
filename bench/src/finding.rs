//! Counts the wrong solutions with full marks that `hunt` finds in this course, and the right ones that it accuses.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::place::{Bench, Place, succeed};
use crate::report;

/// The folders of `bench/solutions/`. Each file in them is named `EXERCISE--DESCRIPTION.rs`.
const SETS: [(&str, &str); 3] = [
    ("tuned", "wrong solutions that `hunt` was tuned with"),
    ("kept-back", "wrong solutions that were kept back"),
    ("right", "right solutions"),
];

pub fn run(bench: &Bench) -> Result<()> {
    let classes = bench.place("solutions")?;
    let mut results = BTreeMap::<_, usize>::new();
    for (set, _) in SETS {
        for file in fs::read_dir(bench.checkout.root.join("bench/solutions").join(set))? {
            let file = file?;
            let name = file.file_name().to_string_lossy().replace(".rs", "");
            let (exercise, description) = name.split_once("--").with_context(|| format!("{name} names no exercise"))?;
            classes.write(&format!("{exercise}/{set}--{description}/repaired.rs"), fs::read(file.path())?)?;
        }
    }
    let course = course_without_their_cases(bench)?;
    for class in fs::read_dir(&classes.root)? {
        let class = class?;
        let mut hunt = course.command(&bench.xtask);
        let output = hunt
            .args(["hunt", "--format=json", "--answer=all=yes"])
            .arg(class.file_name())
            .arg(class.path())
            .output()?;
        ensure!(matches!(output.status.code(), Some(0 | 1)), "{}", String::from_utf8_lossy(&output.stderr));
        let found: Value = serde_json::from_slice(&output.stdout)?;
        for student in found["students"].as_array().context("the hunt lists no students")? {
            let name = student["student"].as_str().unwrap_or_default();
            let result = student["result"].as_str().unwrap_or_default();
            let set = name.split("--").next().unwrap_or_default();
            ensure!(result != "not-run" && (set, result) != ("right", "fails-cases"), "{student}");
            *results.entry((set.to_owned(), result.to_owned())).or_default() += 1;
        }
    }
    for (set, words) in SETS {
        let count = |result: &str| results.get(&(set.into(), result.into())).copied().unwrap_or(0);
        let differ = count("differs");
        let agree = count("no-difference") + count("depends-on-answer");
        let (target, is_met) = match set {
            "right" => ("none", differ == 0),
            _ => ("at least 85%", differ * 100 >= (differ + agree) * 85),
        };
        report::share(&format!("`hunt` finds a difference in {words}"), differ, differ + agree, target, is_met);
    }
    Ok(())
}

/// Makes the course as it was when the solutions were added, with today's tools. Its tables have since been given cases
/// for them.
fn course_without_their_cases(bench: &Bench) -> Result<Place> {
    let course = bench.place("earlier")?;
    let git = |words: &[&str]| succeed(bench.checkout.command("git").args(words));
    let commit = git(&["log", "-1", "--format=%H", "--diff-filter=A", "--", "bench/solutions/kept-back"])?;
    let archive = course.root.join("course.tar");
    git(&["archive", "--output", &archive.to_string_lossy(), commit.trim()])?;
    succeed(course.command("tar").args(["-xf", "course.tar"]))?;
    succeed(course.command(&bench.xtask).args(["init", "--upgrade"]))?;
    Ok(Place { target: bench.course.target.clone(), ..course })
}
