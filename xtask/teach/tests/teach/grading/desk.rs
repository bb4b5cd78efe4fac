//! A course that is never built, and a place for downloads and gradebooks.

use std::ops::Deref;

use casebook_engine::hash::content_hash;
use casebook_engine::home::{Enclosure, Home};
use casebook_teach::gradebooks::gradebook::{Filled, FullMarks, Gradebook};
use casebook_teach::intake::{self, Class, ExerciseToFind, Found, Student, StudentWork};
use casebook_tests::{Files, Folder, zipped};

pub const EXERCISE: &str = "exercises/week-01/doubling";
pub const WORK: &str = "exercises/week-01/doubling/src/repaired.rs";
pub const GOOD: &str = "pub fn double(n: i32) -> i32 {\n    n + n\n}\n";
pub const CAPPED: &str = "pub fn double(n: i32) -> i32 {\n    (n * 2).min(6)\n}\n";
pub const UNTOUCHED: &str = "pub fn double(n: i32) -> i32 {\n    n * n\n}\n";
pub const QUESTIONS: &str = "1. Why?\n";
/// What is handed out beside `repaired`.
pub const GIVEN: [(&str, &str); 4] = [
    ("Cargo.toml", "[package]\nname = \"doubling\"\n"),
    ("cases/contract.json", "{\"function\": \"double\"}\n"),
    ("src/candidate.rs", UNTOUCHED),
    ("src/lib.rs", "pub mod candidate;\npub mod repaired;\n"),
];

pub fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    zipped(&files.iter().map(|(path, bytes)| (path.to_string(), bytes.to_vec())).collect::<Files>())
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

pub struct Desk {
    folder: Folder,
    homes: Vec<Home>,
    pub own_table: Option<&'static str>,
}

impl Deref for Desk {
    type Target = Folder;

    fn deref(&self) -> &Folder {
        &self.folder
    }
}

impl Desk {
    pub fn new() -> Self {
        let folder = Folder::empty();
        GIVEN.iter().for_each(|(path, text)| _ = folder.write(format!("course/{EXERCISE}/{path}"), text));
        let root = folder.path("course");
        let dir = folder.path(format!("course/{EXERCISE}"));
        Self {
            homes: vec![Home {
                name: "doubling".to_owned(),
                dir,
                root,
                enclosure: Enclosure::Course,
                conventions: &casebook_rust::CONVENTIONS,
            }],
            folder,
            own_table: None,
        }
    }

    pub fn hand_in(&self, student: &str, source: impl AsRef<[u8]>) -> &Self {
        self.write(format!("class/{student}/{WORK}"), source);
        self
    }

    pub fn class(&self, download: &str) -> Result<Class, String> {
        Class::read(&self.path(download), &self.homes).map_err(|error| format!("{error:#}"))
    }

    /// A zip with right work at each of `paths`.
    pub fn download(&self, paths: &[&str]) -> Result<Class, String> {
        self.write("download.zip", zip_of(&Vec::from_iter(paths.iter().map(|path| (*path, GOOD.as_bytes())))));
        self.class("download.zip")
    }

    pub fn handed_in(&self, class: &Class, student: &Student) -> StudentWork {
        let start = [(WORK.to_owned(), UNTOUCHED.into())].into();
        let given = GIVEN.map(|(path, text)| (format!("{EXERCISE}/{path}"), content_hash(text.as_bytes()))).into();
        let wanted = ExerciseToFind {
            homes: &self.homes,
            home: &self.homes[0],
            start: &start,
            given,
            own_table: self.own_table,
            answers: Some(("answers.md".to_owned(), QUESTIONS.to_owned())),
            is_alone: true,
        };
        intake::handed_in(class, student, &[wanted]).remove(0)
    }

    /// For each student, `LABEL: ` and then which work was found, or why none was.
    pub fn found(&self, class: &Class) -> Vec<String> {
        let line = |student: &Student| {
            let what = match self.handed_in(class, student).found {
                Found::Work(work) => {
                    let known = [(GOOD, "good"), (CAPPED, "capped"), (UNTOUCHED, "untouched")];
                    let hashes: Vec<_> = work.values().map(|bytes| content_hash(bytes)).collect();
                    let name = known.iter().find(|(source, _)| hashes == [content_hash(source.as_bytes())]);
                    name.map_or(format!("{} files", work.len()), |(_, name)| name.to_string())
                }
                Found::Missing(_) => "missing".to_owned(),
                Found::Unclear(reason) => format!("review: {reason}"),
            };
            format!("{}: {what}", student.identity.label())
        };
        class.students.iter().map(line).collect()
    }

    pub fn gradebook(&self, bytes: impl AsRef<[u8]>, column: Option<&str>) -> Result<Gradebook, String> {
        self.write("book.csv", bytes);
        Gradebook::read(&self.path("book.csv"), column).map_err(|error| format!("{error:#}"))
    }
}

/// With these totals of one exercise out of 10, in the order of the class.
#[track_caller]
pub fn fill(book: &Gradebook, class: &Class, totals: &[Option<f64>]) -> Filled {
    assert_eq!(class.students.len(), totals.len());
    book.fill(&class.students.iter().zip(totals.iter().copied()).collect::<Vec<_>>(), FullMarks::Each(10.0, 1))
}

/// Each line that `grade` prints of the students whom it did not simply fill in.
pub fn told(filled: &Filled) -> Vec<String> {
    let unmatched = filled.unmatched.iter().map(|(why, students)| format!("{why}: {}", students.join(", ")));
    filled.notes.iter().cloned().chain(unmatched).collect()
}
