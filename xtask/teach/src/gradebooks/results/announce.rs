//! Words what `grade` says when it is done.

use std::path::Path;

use casebook_course::exit::Exit;
use casebook_course::files;
use casebook_engine::report::{self, BAD, NOTICE, visible};
use casebook_engine::words::counted;

use super::folder::WrittenResults;
use super::{Graded, uploads};
use crate::announcement::Announcement;
use crate::gradebooks::file_names::{BY_HAND, GRADES, REPORT, TOTALS};
use crate::gradebooks::lateness::Basis;
use crate::gradebooks::summary::Differences;
use crate::gradebooks::summary::NOT_MARKED;
use crate::gradebooks::total::Total;
use crate::intake::Class;
use crate::marking::{MarkPart, Status};
use crate::sandbox::Isolation;

/// A list that a file has in full is cut to this length.
const MOST_NAMED: usize = 12;

/// Words what was found in the download. `compiled` counts the submissions that this run built.
pub fn of_download(class: &Class, compiled: usize) -> Vec<String> {
    // One student's folders look just like a class in a wrapper, so the reader is told which was assumed.
    let place = if class.wrapper.is_empty() { String::new() } else { format!(" in {}", visible::line(&class.wrapper)) };
    let mut lines = vec![format!(
        "{}{place}; compiled {}",
        counted(class.students.len(), "student"),
        counted(compiled, "submission")
    )];
    if !class.ignored.is_empty() {
        lines.push(format!("of no student, and ignored: {}", report::some_of(&class.ignored, usize::MAX)));
    }
    lines
}

pub fn announce(graded: &Graded, written: &WrittenResults, out: &Path) -> Announcement {
    let mut lines = Vec::new();
    let Graded { marks, staff_files, .. } = graded;
    for part in &staff_files.assignment.parts {
        let of_part = written.summary.marks.iter().filter(|line| line.exercise == part.name);
        lines.push(format!("  {}: {}", visible::line(&part.name), Status::tally(of_part.map(|line| line.status))));
    }
    for note in &notes(graded) {
        lines.push(format!("{NOTICE}note{NOTICE:#}: {}", visible::line(note)));
    }
    let in_review = in_review(graded, written, out);
    for what in &in_review {
        lines.push(format!("{NOTICE}needs review{NOTICE:#}: {}", visible::line(what)));
    }
    lines.extend(changes(graded, written));
    if marks.facts.isolation == Isolation::None {
        lines.push(format!("{BAD}graded without a sandbox{BAD:#}: a submission could have read the answers"));
    }
    lines.extend(staff_files.used.iter().cloned());
    for (what, path) in &written.retired {
        lines.push(format!("{what} now {}", files::shown(path)));
    }
    lines.push(format!(
        "wrote {TOTALS}, {GRADES}, {REPORT}, feedback/, review/, records/ and similarity/ in {}",
        files::shown(out)
    ));
    let is_fit = uploads::announce(graded, written, out, &mut lines);
    Announcement { lines, exit: Exit::differs_if(!in_review.is_empty() || !is_fit) }
}

fn notes(graded: &Graded) -> Vec<String> {
    let Graded { marks, staff_files, totals, .. } = graded;
    let mut notes = staff_files.notes.clone();
    notes.extend(graded.notes_on_changed_work());
    for (student, exercise, mark) in marks.all().filter(|(_, _, mark)| mark.status() != Status::NeedsReview) {
        let label = student.identity.label();
        let name = &exercise.name;
        notes.extend(mark.note_of_edits().map(|edits| format!("{label}, {name}: {edits}")));
    }
    let renamed = marks
        .all()
        .filter_map(|(student, _, mark)| Some(format!("{} ({})", student.identity.label(), mark.renamed.as_ref()?)));
    let renamed: Vec<_> = renamed.collect();
    if !renamed.is_empty() {
        notes.push(format!("graded on a file of another name: {}", report::some_of(&renamed, MOST_NAMED)));
    }
    let mut list = |what: &str, most: usize, is_so: &dyn Fn(&Total) -> bool| {
        let names: Vec<_> = totals.iter().filter(|it| is_so(it)).map(|it| it.student.identity.label()).collect();
        if !names.is_empty() {
            notes.push(format!("{what}: {}", report::some_of(&names, most)));
        }
    };
    list("graded on the latest of several attempts", usize::MAX, &|it| it.student.earlier_attempts > 0);
    list("graded, though the work is still a draft", usize::MAX, &|it| it.student.is_draft);
    list("given a partner's mark", usize::MAX, &|it| it.student.shares.as_ref().is_some_and(|it| !it.is_group));
    list("given their group's mark", MOST_NAMED, &|it| it.student.shares.as_ref().is_some_and(|it| it.is_group));
    if staff_files.assignment.late.is_none() {
        list("an extension or `days_late` changes nothing, since lateness costs nothing", usize::MAX, &|it| {
            it.decisions.extension_days.or(it.decisions.days_late).is_some()
        });
        return notes;
    }
    list("late by the platform's flag alone, so one day counts unless you give `days_late`", usize::MAX, &|it| {
        it.lateness.basis == Basis::Flag
    });
    list("no time of submission is known, so no penalty was taken", MOST_NAMED, &|it| {
        it.lateness.basis == Basis::Nothing && !it.student.platform().is_some_and(|it| it.flags_lateness())
    });
    list("late, with a penalty", MOST_NAMED, &|it| it.lateness.is_late() && it.lateness.basis != Basis::Flag);
    let warning = totals.iter().find_map(|it| it.student.platform()?.penalty_warning());
    notes.extend(warning.map(str::to_owned));
    notes
}

fn in_review(graded: &Graded, written: &WrittenResults, out: &Path) -> Vec<String> {
    let lines = written.summary.marks.iter().filter(|line| line.status == Status::NeedsReview);
    let (exercises, by_hand): (Vec<_>, Vec<_>) = lines.partition(|it| it.note != NOT_MARKED);
    let mut all: Vec<_> = exercises.iter().map(|it| format!("{}, {}: {}", it.student, it.exercise, it.note)).collect();
    for total in &graded.totals {
        all.extend(total.doubts().iter().map(|doubt| format!("{}: {doubt}", total.student.identity.label())));
    }
    for part in &graded.staff_files.assignment.parts {
        let names: Vec<_> = by_hand.iter().filter(|it| it.exercise == part.name).map(|it| it.student.clone()).collect();
        if !names.is_empty() {
            let names = report::some_of(&names, 3);
            let sheet = files::shown(&out.join(BY_HAND));
            all.push(format!(
                "{} is not marked for {names}; run `mark` on these results, or fill in {sheet}",
                part.name
            ));
        }
    }
    all
}

fn changes(graded: &Graded, written: &WrittenResults) -> Vec<String> {
    let mut lines = Vec::new();
    let timed_out = graded
        .marks
        .all()
        .filter(|(.., mark)| mark.adjustment.is_none() && mark.parts().iter().any(MarkPart::rests_on_a_timeout));
    let timed_out: Vec<_> =
        timed_out.map(|(student, exercise, _)| format!("{}, {}", student.identity.label(), exercise.name)).collect();
    if !timed_out.is_empty() {
        let marks = counted(timed_out.len(), "mark");
        let verb = if timed_out.len() == 1 { "rests" } else { "rest" };
        lines.push(format!("{marks} {verb} on a timeout that happened twice; `--fresh` runs them again"));
        lines.extend(indented(&timed_out));
    }
    if let Some(Differences { marks, totals }) = &written.changes {
        lines.push(format!("{} changed since the last run", counted(marks.len(), "mark")));
        lines.extend(indented(marks));
        if !totals.is_empty() {
            lines.push(format!("{} changed by lateness or a change to the whole", counted(totals.len(), "total")));
            lines.extend(indented(totals));
        }
    }
    if !written.beneath_marks.marked.is_empty() {
        lines.push(format!("{NOTICE}work changed after it was marked{NOTICE:#}, and the marks still stand"));
        lines.extend(indented(&written.beneath_marks.marked));
    }
    if !written.beneath_marks.computed.is_empty() {
        let marks = counted(written.beneath_marks.computed.len(), "computed mark");
        lines.push(format!("{NOTICE}{marks} moved beneath a mark given by hand{NOTICE:#}, which still stands"));
        lines.extend(indented(&written.beneath_marks.computed));
    }
    lines
}

fn indented(items: &[String]) -> impl Iterator<Item = String> {
    items.iter().map(|item| format!("  {}", visible::line(item)))
}
