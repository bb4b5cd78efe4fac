//! What `grade` prints when it is done.

use std::path::Path;
use std::sync::atomic::Ordering;

use anstream::println;
use casebook_course::exit::Exit;
use casebook_course::files;
use casebook_engine::report::{self, BAD, NOTICE, visible};
use casebook_engine::words::counted;

use super::folder::Written;
use super::{Graded, uploads};
use crate::gradebooks::file_names::{BY_HAND, GRADES, REPORT, TOTALS};
use crate::gradebooks::lateness::Basis;
use crate::gradebooks::total::Total;
use crate::intake::Class;
use crate::marking::Status;
use crate::sandbox::Isolation;

/// Of a list that a file has in full.
const MOST_NAMED: usize = 12;

pub fn announce(graded: &Graded, class: &Class, written: &Written, out: &Path) -> Exit {
    let Graded { marks, staff_files, .. } = graded;
    let compiled = counted(marks.grader.compiled.load(Ordering::Relaxed), "submission");
    // One student's folders look just like a class in a wrapper, so the reader is told which was assumed.
    let place = if class.wrapper.is_empty() { String::new() } else { format!(" in {}", visible::line(&class.wrapper)) };
    println!("{}{place}; compiled {compiled}", counted(marks.rows.len(), "student"));
    for part in &staff_files.assignment.parts {
        let lines = written.summary.marks.iter().filter(|line| line.exercise == part.name);
        println!("  {}: {}", visible::line(&part.name), Status::tally(lines.map(|line| line.status)));
    }
    if !class.ignored.is_empty() {
        println!("of no student, and ignored: {}", report::some_of(&class.ignored, usize::MAX));
    }
    notes(graded).iter().for_each(|note| println!("{NOTICE}note{NOTICE:#}: {}", visible::line(note)));
    let in_review = in_review(graded, written, out);
    in_review.iter().for_each(|what| println!("{NOTICE}needs review{NOTICE:#}: {}", visible::line(what)));
    changes(graded, written);
    if marks.grader.sandbox.isolation == Isolation::None {
        println!("{BAD}graded without a sandbox{BAD:#}: a submission could have read the answers");
    }
    staff_files.used.iter().for_each(|line| println!("{line}"));
    written.retired.iter().for_each(|(what, path)| println!("{what} now {}", files::shown(path)));
    println!(
        "wrote {TOTALS}, {GRADES}, {REPORT}, feedback/, review/, records/ and similarity/ in {}",
        files::shown(out)
    );
    let is_fit = uploads::announce(graded, written, out);
    Exit::differs_if(!in_review.is_empty() || !is_fit)
}

fn notes(graded: &Graded) -> Vec<String> {
    let Graded { marks, staff_files, totals, .. } = graded;
    let mut notes = staff_files.notes.clone();
    for (student, marker, mark) in marks.all().filter(|(_, _, mark)| mark.status() != Status::NeedsReview) {
        let label = student.identity.label();
        let name = marker.entry.name();
        notes.extend(mark.note_of_edits().map(|edits| format!("{label}, {name}: {edits}")));
    }
    let mut list = |what: &str, most: usize, is_so: &dyn Fn(&Total) -> bool| {
        let names: Vec<_> = totals.iter().filter(|it| is_so(it)).map(|it| it.student.identity.label()).collect();
        notes.extend((!names.is_empty()).then(|| format!("{what}: {}", report::some_of(&names, most))));
    };
    list("graded on the latest of several attempts", usize::MAX, &|it| it.student.earlier_attempts > 0);
    list("graded, though the work is still a draft", usize::MAX, &|it| it.student.is_draft);
    list("given a partner's mark", usize::MAX, &|it| it.student.shares.as_ref().is_some_and(|it| !it.is_group));
    list("given their group's mark", MOST_NAMED, &|it| it.student.shares.as_ref().is_some_and(|it| it.is_group));
    if staff_files.assignment.late.is_none() {
        list("an extension or `days_late` changes nothing, since lateness costs nothing", usize::MAX, &|it| {
            it.given.extension_days.or(it.given.days_late).is_some()
        });
        return notes;
    }
    list("late by the platform's flag alone, so one day counts unless you give `days_late`", usize::MAX, &|it| {
        it.lateness.basis == Basis::Flag
    });
    list("no time of submission is known, so no penalty was taken", MOST_NAMED, &|it| {
        it.lateness.basis == Basis::Nothing && !it.student.sender().platform().is_some_and(|it| it.flags_lateness())
    });
    list("late, with a penalty", MOST_NAMED, &|it| it.lateness.is_late() && it.lateness.basis != Basis::Flag);
    let warning = totals.iter().find_map(|it| it.student.sender().platform()?.penalty_warning());
    notes.extend(warning.map(str::to_owned));
    notes
}

fn in_review(graded: &Graded, written: &Written, out: &Path) -> Vec<String> {
    let lines = written.summary.marks.iter().filter(|line| line.status == Status::NeedsReview);
    let (exercises, by_hand): (Vec<_>, Vec<_>) = lines.partition(|it| written.summary.exercises.contains(&it.exercise));
    let mut all: Vec<_> = exercises.iter().map(|it| format!("{}, {}: {}", it.student, it.exercise, it.note)).collect();
    for Total { student, lateness, .. } in graded.totals.iter().filter(|it| it.late_share.is_none()) {
        all.push(format!("{}: {}; {}", student.identity.label(), lateness.account, lateness.remedy));
    }
    for part in &graded.staff_files.assignment.parts {
        let names: Vec<_> = by_hand.iter().filter(|it| it.exercise == part.name).map(|it| it.student.clone()).collect();
        if !names.is_empty() {
            let names = report::some_of(&names, 3);
            let sheet = files::shown(&out.join(BY_HAND));
            all.push(format!("{} is not marked for {names}; read review/, and fill in {sheet}", part.name));
        }
    }
    all
}

fn changes(graded: &Graded, written: &Written) {
    let list = |lines: &[String]| lines.iter().for_each(|line| println!("  {}", visible::line(line)));
    let timed_out = graded
        .marks
        .all()
        .filter(|(.., mark)| mark.adjustment.is_none() && mark.repair().is_some_and(|(_, it)| it.rests_on_a_timeout()));
    let timed_out: Vec<_> = timed_out
        .map(|(student, marker, _)| format!("{}, {}", student.identity.label(), marker.entry.name()))
        .collect();
    if !timed_out.is_empty() {
        let marks = counted(timed_out.len(), "mark");
        let verb = if timed_out.len() == 1 { "rests" } else { "rest" };
        println!("{marks} {verb} on a timeout that happened twice; `--fresh` runs them again");
        list(&timed_out);
    }
    if let Some([marks, totals]) = &written.changes {
        println!("{} changed since the last run", counted(marks.len(), "mark"));
        list(marks);
        if !totals.is_empty() {
            println!("{} changed by lateness or a change to the whole", counted(totals.len(), "total"));
            list(totals);
        }
    }
    if !written.moved.marked.is_empty() {
        println!("{NOTICE}work changed after it was marked{NOTICE:#}, and the marks still stand");
        list(&written.moved.marked);
    }
    if !written.moved.computed.is_empty() {
        let marks = counted(written.moved.computed.len(), "computed mark");
        println!("{NOTICE}{marks} moved beneath a mark given by hand{NOTICE:#}, which still stands");
        list(&written.moved.computed);
    }
}
