//! An assignment's files, read as `grade` reads them, and totals from made-up scores.

use casebook_engine::report::plain;
use casebook_teach::gradebooks::assignment::Assignment;
use casebook_teach::gradebooks::gradebook::{Filled, FullMarks};
use casebook_teach::gradebooks::staff_files::{Options, StaffFiles};
use casebook_teach::gradebooks::total::Total;
use casebook_teach::intake::Class;

use super::desk::*;

/// Out of 10.
pub const LAB: &str = "\
format = 1
due = 2027-02-05T23:59:00+01:00
late = { per_day = 0.1, at_most = 0.5 }

[exercises]
doubling = 10
";

pub const NO_DEADLINE: &str = "format = 1\n[exercises]\ndoubling = 10\n";

pub fn assignment(bytes: impl AsRef<[u8]>) -> Result<Assignment, String> {
    let desk = Desk::new();
    let path = desk.write("lab.toml", bytes).path("lab.toml");
    Assignment::read(&path, &["doubling", "halving"]).map_err(|error| plain(&format!("{error:#}")))
}

pub struct Week {
    pub desk: Desk,
    pub class: Class,
    pub staff_files: StaffFiles,
}

impl Week {
    /// `files` may be `book.csv`, `roster.csv`, `adjust.csv` and `out/by-hand.csv`.
    pub fn of(lab: &str, download: &[&str], files: &[(&str, &str)]) -> Result<Self, String> {
        let desk = Desk::new();
        files.iter().for_each(|(name, text)| _ = desk.write(name, text));
        let mut class = desk.download(download)?;
        let given = |name: &str| desk.exists(name).then(|| desk.path(name));
        let gradebook = given("book.csv");
        let roster = given("roster.csv");
        let adjust = Vec::from_iter(given("adjust.csv"));
        let options = Options { gradebook, roster, adjust, ..Options::default() };
        let staff_files = StaffFiles::read(&options, assignment(lab)?, &desk.path("out"), None, &mut class.students);
        Ok(Self { staff_files: staff_files.map_err(|error| format!("{error:#}"))?, desk, class })
    }

    /// Everyone has 8 for each exercise.
    pub fn totals(&self) -> Vec<Total<'_>> {
        let StaffFiles { assignment, adjustments, .. } = &self.staff_files;
        let scores = vec![Some(8.0); assignment.exercises().len()];
        self.class.students.iter().map(|it| Total::of(assignment, it, adjustments.for_student(it), &scores)).collect()
    }

    /// `LABEL TOTAL` for each student.
    pub fn lines(&self) -> Vec<String> {
        let shown = |total: Option<f64>| total.map_or("review".to_owned(), |it| it.to_string());
        self.totals().iter().map(|it| format!("{} {}", it.student.identity.label(), shown(it.total))).collect()
    }

    pub fn filled(&self) -> Filled {
        let totals: Vec<_> = self.totals().iter().map(|it| (it.student, it.total)).collect();
        self.staff_files
            .gradebook
            .as_ref()
            .unwrap()
            .fill(&totals, FullMarks::Assignment(self.staff_files.assignment.max_score()))
    }

    pub fn upload(&self) -> String {
        String::from_utf8(self.filled().upload).unwrap()
    }
}
