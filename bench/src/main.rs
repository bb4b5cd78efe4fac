//! Gives Casebook and its peers the same work, in turns, and prints medians and ratios.
//!
//! `cargo run -p casebook-bench [-- GROUP...]`

mod place;
mod report;
mod timing;
mod work;

mod auditing;
mod building;
mod editing;
mod finding;
mod grading;
mod growing;
mod hunting;
mod marking;
mod own_cases;
mod python;
mod running;
mod scaling;

use anyhow::{Result, ensure};

use crate::place::Bench;

type Group = fn(&Bench) -> Result<()>;

const GROUPS: &[(&str, Group)] = &[
    ("edit", editing::run),
    ("run", running::run),
    ("size", growing::run),
    ("audit", auditing::run),
    ("grade", grading::run),
    ("class", scaling::run),
    ("own", own_cases::run),
    ("hunt", hunting::run),
    ("find", finding::run),
    ("mark", marking::run),
    ("build", building::run),
    ("python", python::run),
];

fn main() -> Result<()> {
    let asked: Vec<String> = std::env::args().skip(1).collect();
    let names: Vec<_> = GROUPS.iter().map(|(name, _)| *name).collect();
    ensure!(asked.iter().all(|name| names.contains(&name.as_str())), "the groups are {}", names.join(", "));
    let bench = Bench::set_up()?;
    report::header();
    for (name, run) in GROUPS {
        if asked.is_empty() || asked.iter().any(|it| it == name) {
            run(&bench)?;
        }
    }
    Ok(())
}
