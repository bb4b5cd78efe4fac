//! Times `grade` on a Moodle class at two sizes. All its work is alike and compiled already, so only the bookkeeping
//! counts.

use anyhow::Result;

use crate::place::{Bench, Place, succeed, succeed_saying};
use crate::report::{self, Target};
use crate::timing::{medians, seconds};
use crate::work::{self, Exercise, STUDENTS, USUAL_CASES};

const ROUNDS: usize = 3;
const ASSIGNMENT: &str = "format = 1\ndue = 2027-02-05T23:59:00+01:00\nlate.per_day = 0.1\n[exercises]\nscaled = 10\n";
const WORKSHEET: &str =
    "Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission),Last modified (grade)\n";

pub fn run(bench: &Bench) -> Result<()> {
    Exercise::add(bench, "week-04/scaled", USUAL_CASES, true)?;
    for (is_adjusted, work) in
        [(false, "`grade`, 2,000 Moodle students, nothing to compile"), (true, "the same, with one adjustment each")]
    {
        let many = class(bench, 10 * STUDENTS, is_adjusted)?;
        let few = class(bench, STUDENTS, is_adjusted)?;
        let [many, few] =
            medians(ROUNDS, [&mut |_| regrade(bench, &many, 10 * STUDENTS), &mut |_| regrade(bench, &few, STUDENTS)])?;
        report::times(work, many, "200 students", few, Target::AtMost(12.0));
    }
    Ok(())
}

/// Makes a class, and grades it once.
fn class(bench: &Bench, count: usize, is_adjusted: bool) -> Result<Place> {
    let place = bench.place(&format!("moodle-{count}"))?;
    let mut worksheet = WORKSHEET.to_owned();
    let mut adjustments = "student,change,extension_days,with,comment\n".to_owned();
    for id in 1..=count {
        place.write(&format!("in/Sample S{id}_{id}_assignsubmission_file/repaired.rs"), work::repair(0))?;
        let time = format!("Saturday, 6 February 2027, 9:{:02} AM", id % 60);
        worksheet += &format!("Participant {id},Sample S{id},Submitted for grading,,10,\"{time}\",-\n");
        adjustments += &match id % 3 {
            _ if !is_adjusted => String::new(),
            0 => format!("{id},,,{},\n", id - 1),
            1 => format!("Sample S{id},-1,,,A sample comment.\n"),
            _ => format!("Sample S{id} ({id}),,1,,\n"),
        };
    }
    let mut command = grade(bench, &place);
    for (option, name, text) in [
        ("--assignment", "lab.toml", ASSIGNMENT),
        ("--gradebook", "worksheet.csv", &worksheet),
        ("--adjust", "adjust.csv", &adjustments),
    ] {
        place.write(name, text)?;
        command.arg(option).arg(place.root.join(name));
    }
    succeed(&mut command)?;
    Ok(place)
}

fn grade(bench: &Bench, class: &Place) -> std::process::Command {
    let mut command = bench.verb(&["grade"]);
    command.arg(class.root.join("in")).arg("--out").arg(class.root.join("out"));
    command
}

fn regrade(bench: &Bench, class: &Place, count: usize) -> Result<f64> {
    seconds(|| succeed_saying(&mut grade(bench, class), &format!("{count} students; compiled 0 submissions")))
}
