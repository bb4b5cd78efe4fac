use std::path::PathBuf;
use std::sync::atomic::Ordering;

use anstream::println;
use anyhow::{Result, ensure};
use casebook::report::{self, BAD, NOTICE, visible};
use casebook::words::counted;

use super::grading::adjust;
use super::grading::containment::{self, Containment};
use super::grading::intake::Class;
use super::grading::marking::{Grader, Marker, Scale, Status};
use super::grading::marks::Marks;
use super::grading::output::{self, Gradebook, Results, Summary};
use super::sandbox::Isolation;
use super::shadow::Readable;
use crate::course;
use crate::exit::Exit;
use crate::{files, parallel};

/// Grade a class's submissions by your own tables, hidden ones included
#[derive(clap::Args)]
pub struct Grade {
    /// A folder or zip with a folder or zip for each student, or a Canvas or Moodle download
    submissions: PathBuf,
    /// The folder for the results. Give the same one again to resume or regrade
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// [default: every exercise]
    #[arg(long, value_name = "NAME")]
    exercise: Option<String>,
    /// By name or number
    #[arg(long, conflicts_with = "exercise")]
    week: Option<String>,
    #[command(flatten)]
    scale: Scale,
    /// Fill in a copy of this Canvas export or Moodle worksheet
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column to fill
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Option<String>,
    /// Marks given by hand: a CSV of student,exercise,score,reason. It is kept with the results, for later runs
    #[arg(long, value_name = "FILE")]
    adjust: Option<PathBuf>,
    /// Compile and run every submission again, even one that has not changed
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    containment: Containment,
}

impl Grade {
    pub fn run(self) -> Result<Exit> {
        let readable = Readable::around(&std::env::current_dir()?, course::usual_scratch)?;
        let course = &readable.course;
        course.require_original("grade")?;
        let entries = readable.select(self.exercise.as_deref(), self.week.as_deref())?;
        readable.left_out.iter().for_each(|it| println!("note: cargo cannot read {}, so it was left out", it.folder));
        let names: Vec<_> = entries.iter().map(|entry| entry.name()).collect();
        let (submissions, out) = (files::resolved(&self.submissions), files::resolved(&self.out));
        ensure!(
            !out.starts_with(&submissions),
            "the results would pass for a student's work; put them outside the submissions"
        );

        // All that can be wrong with the instructor's files is found before the long part.
        Results::earlier_in(&out, &names)?;
        let class = containment::class_in(&self.submissions, &readable.root, course)?;
        let gradebook =
            self.gradebook.as_ref().map(|path| Gradebook::read(path, self.column.as_deref())).transpose()?;
        let filled_path = out.join(output::GRADEBOOK);
        let is_overwritten = self.gradebook.as_ref().is_some_and(|path| files::resolved(path) == filled_path);
        ensure!(!is_overwritten, "{} is where the filled copy goes; keep your export elsewhere", filled_path.display());
        let kept_adjustments = out.join(output::ADJUSTMENTS);
        let adjust = self.adjust.as_ref().or(Some(&kept_adjustments).filter(|path| path.exists()));
        let adjustments =
            adjust.map(|path| adjust::read(path, &class.students, &names, self.scale.max_score)).transpose()?;

        let sandbox = self.containment.sandbox(course, &[&readable.root, &submissions, &out])?;
        let results = Results::open(&out, &names)?;
        if let Some(earlier) = results.earlier.as_ref().filter(|_| self.adjust.is_none()) {
            ensure!(
                earlier.max_score == self.scale.max_score || adjustments.as_ref().is_none_or(|kept| kept.is_empty()),
                "the marks in {} are out of {}; give that `--max-score`, or scale them and name the file with `--adjust`",
                files::shown(&kept_adjustments),
                earlier.max_score
            );
        }
        let grader =
            Grader { cache: Some(out.join(output::CACHE)), ..Grader::new(course, &entries, sandbox, self.scale)? };
        let jobs = self.containment.jobs();
        let markers = parallel::map(&entries, jobs, |entry| Marker::prepare(&grader, entry));
        let markers = markers.into_iter().collect::<Result<Vec<_>>>()?;
        for exercise in markers.iter().map(Marker::exercise) {
            let ungraded = casebook::table::ungraded_files(&exercise.tables, &exercise.home);
            ungraded.iter().for_each(|note| println!("{NOTICE}note{NOTICE:#}: {note}"));
        }
        if self.fresh && out.join(output::CACHE).exists() {
            std::fs::remove_dir_all(out.join(output::CACHE))?;
        }

        let mut marks = Marks::of(&grader, &markers, &class, jobs)?;
        marks.adjust(adjustments.unwrap_or_default());
        self.adjust.iter().try_for_each(|path| files::write(&kept_adjustments, files::read(path)?))?;
        let summary = Summary::of(&marks);
        let changes = results.earlier.as_ref().map(|earlier| summary.changes_since(earlier));
        let retired = match gradebook.is_none() && changes.as_ref().is_some_and(|changes| !changes.is_empty()) {
            true => results.retire_gradebook()?,
            false => None,
        };
        let filled =
            gradebook.as_ref().map(|book| (book.title(), book.fill(&marks.totals(), marks.max_score, names.len())));
        filled.iter().try_for_each(|(_, filled)| files::write(&filled_path, &filled.bytes))?;
        results.write(&marks, &summary)?;

        let mut exit = announce(&marks, &summary, &class, changes.as_deref());
        if let Some(path) = adjust.filter(|_| self.adjust.is_none()) {
            println!("applied the marks given by hand in {}", files::shown(path));
        }
        retired
            .iter()
            .for_each(|path| println!("the filled gradebook is out of date, and is now {}", files::shown(path)));
        println!("wrote {}, {}, feedback/ and records/ in {}", output::GRADES, output::REPORT, files::shown(&out));
        if let Some((title, filled)) = filled {
            let (cells, title) = (counted(filled.count, "cell"), visible::line(title));
            println!("wrote {}, with {cells} of `{title}` filled", files::shown(&filled_path));
            filled.notes.iter().for_each(|note| println!("  {note}"));
            if let Some(scales) = &filled.scale_mismatch {
                println!("  {BAD}do not upload it yet{BAD:#}: {scales}");
                exit = Exit::Differs;
            }
            for (why, students) in &filled.unmatched {
                println!("  {BAD}{why}{BAD:#}: {}", report::some_of(students, usize::MAX));
                exit = Exit::Differs;
            }
        }
        Ok(exit)
    }
}

fn announce(marks: &Marks, summary: &Summary, class: &Class, changes: Option<&[String]>) -> Exit {
    let compiled = counted(marks.grader.compiled.load(Ordering::Relaxed), "submission");
    // One student's folders look just like a class in a wrapper, so the reader is told which was assumed.
    let place = if class.wrapper.is_empty() { String::new() } else { format!(" in {}", visible::line(&class.wrapper)) };
    println!("{}{place}; compiled {compiled}", counted(marks.rows.len(), "student"));
    for name in &summary.exercises {
        let lines = summary.marks.iter().filter(|line| line.exercise == *name);
        println!("  {name}: {}", Status::tally(lines.map(|line| line.status)));
    }
    if !class.ignored.is_empty() {
        println!("of no student, and ignored: {}", report::some_of(&class.ignored, usize::MAX));
    }
    for (student, marker, mark) in marks.all().filter(|(_, _, mark)| mark.status() != Status::NeedsReview) {
        if let Some(edits) = mark.note_of_edits() {
            let (student, exercise) = (visible::line(&student.identity.label()), marker.entry.name());
            println!("{NOTICE}note{NOTICE:#}: {student}, {exercise}: {edits}");
        }
    }
    let in_review: Vec<_> = summary.marks.iter().filter(|line| line.status == Status::NeedsReview).collect();
    for line in &in_review {
        let what = visible::line(&format!("{}, {}: {}", line.student, line.exercise, line.note));
        println!("{NOTICE}needs review{NOTICE:#}: {what}");
    }
    let timed_out = marks
        .all()
        .filter(|(.., mark)| mark.adjustment.is_none() && mark.repair().is_some_and(|(_, it)| it.rests_on_a_timeout()));
    let timed_out: Vec<_> = timed_out
        .map(|(student, marker, _)| format!("{}, {}", student.identity.label(), marker.entry.name()))
        .collect();
    if !timed_out.is_empty() {
        let verb = if timed_out.len() == 1 { "rests" } else { "rest" };
        println!(
            "{} {verb} on a timeout that happened twice; `--fresh` runs them again",
            counted(timed_out.len(), "mark")
        );
        timed_out.iter().for_each(|mark| println!("  {}", visible::line(mark)));
    }
    if let Some(changes) = changes {
        println!("{} changed since the last run", counted(changes.len(), "mark"));
        changes.iter().for_each(|change| println!("  {change}"));
    }
    if marks.grader.sandbox.isolation == Isolation::None {
        println!("{BAD}graded without a sandbox{BAD:#}: a submission could have read the answers");
    }
    Exit::differs_if(!in_review.is_empty())
}
