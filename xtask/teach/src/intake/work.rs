//! Finds an exercise's `repaired` among what one student handed in.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use casebook_course::handed_out::MAX_WORK_BYTES;
use casebook_course::tree::{self, Tree};
use casebook_engine::declarations::REPAIRED;
use casebook_engine::{report, text};

use super::exercise::ExerciseToFind;
use super::place::{self, Place};
use super::renamed;
use super::submission::{File, Submission};
use super::{Class, OwnTable, Student, WrittenWork, edits, misplaced, own_table, written};
use crate::languages;

const MOST_WORK_FILES: usize = 200;

/// What one student handed in for one exercise.
pub struct StudentWork {
    pub found: Found,
    /// There is none unless the exercise has a table for students.
    pub own_table: Option<OwnTable>,
    pub written: WrittenWork,
    /// These files came with the exercise and were changed. The paths are those in the course.
    pub edited: Vec<String>,
    /// The work came as this file, whose name is not the usual one.
    pub renamed: Option<String>,
}

pub enum Found {
    /// The files are at the paths that they have in the course.
    Work(Tree),
    Missing(String),
    /// Staff have to look, for this reason.
    Unclear(String),
}

/// Each folder that holds a `repaired` has its files here, with their paths among the sources.
type Copies<'a> = BTreeMap<String, Vec<(String, &'a File)>>;

/// Finds what the student handed in for each of `exercises`.
pub fn handed_in(class: &Class, student: &Student, exercises: &[ExerciseToFind]) -> Vec<StudentWork> {
    let submission = Submission::open(class, student);
    let find = |exercise: &ExerciseToFind| match &submission {
        Ok(submission) => find(submission, exercise),
        Err(error) => StudentWork {
            found: Found::Unclear(format!("{error:#}")),
            own_table: exercise.own_table.map(|_| OwnTable::Unclear(format!("{error:#}"))),
            written: WrittenWork::default(),
            edited: Vec::new(),
            renamed: None,
        },
    };
    exercises.iter().map(find).collect()
}

fn find(submission: &Submission, exercise: &ExerciseToFind) -> StudentWork {
    let mut copies = Copies::new();
    let mut unplaced = Vec::new();
    for file in &submission.files {
        match place::of(&file.path, exercise) {
            Place::Ours { copy, in_sources } => copies.entry(copy).or_default().push((in_sources, file)),
            Place::Elsewhere => {}
            Place::Unknown => unplaced.push(file),
        }
    }
    let renamed = copies.is_empty().then(|| renamed::take(submission, &mut unplaced, exercise)).flatten();
    if let Some(file) = renamed {
        let folder = file.path.rsplit_once('/').unwrap_or_default().0;
        copies.insert(folder.to_owned(), vec![(roots(exercise).swap_remove(0), file)]);
    }
    let mut written = written::take(submission, &mut unplaced, exercise);
    let own_table = exercise.own_table.map(|path| own_table::take(submission, &mut unplaced, path, exercise));
    let edited = edits::among(submission, &unplaced, &Vec::from_iter(copies.keys().map(String::as_str)), exercise);
    written.name_others(submission, &unplaced, exercise);
    let part = exercise.home.conventions.words.work;
    let absent = format!("there is no {part} of {} in the submission", exercise.home.name);
    // No copy, or an untouched one, earns nothing, so it must not hide work that was saved in some other way.
    let rule_out = |has_copy| misplaced::rule_out(submission, &unplaced, &edited, has_copy, exercise);
    let found = only_copy(submission, &copies, exercise).and_then(|work| match work {
        Some(work) if !is_untouched(&work, exercise) => Ok(Found::Work(work)),
        Some(work) => {
            rule_out(true).with_context(|| format!("its {part} is as it was handed out"))?;
            Ok(Found::Work(work))
        }
        None => rule_out(false).context(absent.clone()).map(|()| Found::Missing(absent)),
    });
    StudentWork {
        found: found.unwrap_or_else(|error| Found::Unclear(format!("{error:#}"))),
        own_table,
        written,
        edited,
        renamed: renamed.map(|file| file.path.clone()),
    }
}

/// A formatter's changes, and comments, do not count as work.
fn is_untouched(work: &Tree, exercise: &ExerciseToFind) -> bool {
    let language = languages::of(exercise.home);
    let code_of = |bytes: &[u8]| language.without_layout(&text::decode_lossy(bytes));
    let mut pairs = work.values().zip(exercise.start.values());
    work.len() == exercise.start.len() && pairs.all(|(now, then)| code_of(now) == code_of(then))
}

fn only_copy(submission: &Submission, copies: &Copies, exercise: &ExerciseToFind) -> Result<Option<Tree>> {
    let part = exercise.home.conventions.words.work;
    let roots = roots(exercise);
    let mut works = Vec::<(String, Tree)>::new();
    let mut parts_alone = Vec::new();
    for parts in copies.values() {
        // It would not compile, though the student may only have left out the files that they did not change.
        if !parts.iter().any(|(path, _)| roots.contains(path)) {
            parts_alone.extend(parts.iter().map(|(_, file)| *file));
            continue;
        }
        let work = read_copy(submission, parts, exercise)?;
        if works.iter().all(|(_, other)| tree::content_hashes(other) != tree::content_hashes(&work)) {
            works.push((parts[0].1.path.clone(), work));
        }
    }
    if works.len() > 1 {
        let places: Vec<_> = works.into_iter().map(|(place, _)| place).collect();
        bail!("there are several different copies of {part}: {}", report::some_of(&places, 3));
    }
    if let Some(File { path, .. }) = parts_alone.iter().find(|file| works.is_empty() || exercise.is_source(&file.path))
    {
        bail!("{path} is a part of {part}, and came without {}", roots.join(" or "));
    }
    Ok(works.pop().map(|(_, work)| work))
}

fn read_copy(submission: &Submission, parts: &[(String, &File)], exercise: &ExerciseToFind) -> Result<Tree> {
    let part = exercise.home.conventions.words.work;
    ensure!(parts.len() <= MOST_WORK_FILES, "its {part} has more than {MOST_WORK_FILES} files");
    let mut work = Tree::new();
    let mut size = 0;
    for (in_sources, file) in parts {
        let bytes = submission.read(file, MAX_WORK_BYTES)?;
        size += bytes.len();
        ensure!(size <= MAX_WORK_BYTES, "its {part} is larger than the limit of {} MiB", MAX_WORK_BYTES >> 20);
        let earlier = work.insert(exercise.source_path(in_sources), bytes.clone());
        ensure!(earlier.is_none_or(|earlier| earlier == bytes), "there are several different copies of {in_sources}");
    }
    // The compiler would not miss one of a crate's programs, and only its tests would fail.
    let lost = roots(exercise).into_iter().find(|root| !work.contains_key(&exercise.source_path(root)));
    if let Some(root) = lost.filter(|_| exercise.home.conventions.is_adopted()) {
        bail!("a part of {part} did not come with it: {root}");
    }
    Ok(work)
}

/// Lists the files that the work can start from, by their paths among the sources.
fn roots(exercise: &ExerciseToFind) -> Vec<String> {
    let conventions = exercise.home.conventions;
    if !conventions.is_adopted() {
        return vec![format!("{REPAIRED}{}", conventions.extension), format!("{REPAIRED}/{}", conventions.folder_root)];
    }
    let start = tree::under(exercise.start, &format!("{}/", exercise.path(conventions.source_folder)));
    start
        .into_keys()
        .filter(|path| (conventions.tests.is_a_root)(&format!("{}/{path}", conventions.source_folder)))
        .collect()
}
