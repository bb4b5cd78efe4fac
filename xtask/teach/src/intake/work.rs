//! Finds an exercise's `repaired` among what one student handed in.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use casebook_course::handed_out::MAX_WORK_BYTES;
use casebook_course::tree::{self, Tree};
use casebook_engine::declarations::REPAIRED;
use casebook_engine::{report, text};

use super::place::{self, Place, Wanted};
use super::submission::{File, Submission};
use super::{Class, OwnTable, Student, Written, edits, misplaced, own_table, written};

const MOST_WORK_FILES: usize = 200;
/// Where the module itself can be, from `src/`.
const ROOTS: [&str; 2] = ["repaired.rs", "repaired/mod.rs"];

/// What one student handed in for one exercise.
pub struct Handed {
    pub found: Found,
    /// If the exercise has one.
    pub own_table: Option<OwnTable>,
    pub written: Written,
    /// The files that came with the exercise and were changed, by their paths in the course.
    pub edited: Vec<String>,
}

pub enum Found {
    /// At the paths that it has in the course.
    Work(Tree),
    Missing(String),
    /// Someone has to look.
    Unclear(String),
}

/// By the folder that holds them, the files of a `repaired` with their paths from `src/`.
type Copies<'a> = BTreeMap<String, Vec<(String, &'a File)>>;

/// For each of `wanted`.
pub fn handed_in(class: &Class, student: &Student, wanted: &[Wanted]) -> Vec<Handed> {
    let submission = Submission::open(class, student);
    let find = |wanted: &Wanted| match &submission {
        Ok(submission) => find(submission, wanted),
        Err(error) => Handed {
            found: Found::Unclear(format!("{error:#}")),
            own_table: wanted.own_table.map(|_| OwnTable::Unclear(format!("{error:#}"))),
            written: Written::default(),
            edited: Vec::new(),
        },
    };
    wanted.iter().map(find).collect()
}

fn find(submission: &Submission, wanted: &Wanted) -> Handed {
    let mut copies = Copies::new();
    let mut unplaced = Vec::new();
    for file in &submission.files {
        match place::of(&file.path, wanted) {
            Place::Ours { copy, in_sources } => copies.entry(copy).or_default().push((in_sources, file)),
            Place::Elsewhere => {}
            Place::Unknown => unplaced.push(file),
        }
    }
    let mut written = written::take(submission, &mut unplaced, wanted);
    let own_table = wanted.own_table.map(|path| own_table::take(submission, &mut unplaced, path, wanted));
    let edited = edits::among(submission, &unplaced, &Vec::from_iter(copies.keys().map(String::as_str)), wanted);
    written.name_others(submission, &unplaced, wanted);
    let absent = format!("there is no `{REPAIRED}` of {} in the submission", wanted.home.name);
    // No copy, or an untouched one, earns nothing, so it must not hide work that was saved in some other way.
    let rule_out = |has_copy| misplaced::rule_out(submission, &unplaced, &edited, has_copy, wanted);
    let found = only_copy(submission, &copies, wanted).and_then(|work| match work {
        Some(work) if code(&work) != code(wanted.start) => Ok(Found::Work(work)),
        Some(work) => {
            rule_out(true).with_context(|| format!("its `{REPAIRED}` is as it was handed out"))?;
            Ok(Found::Work(work))
        }
        None => rule_out(false).context(absent.clone()).map(|()| Found::Missing(absent)),
    });
    Handed { found: found.unwrap_or_else(|error| Found::Unclear(format!("{error:#}"))), own_table, written, edited }
}

/// Roughly, what neither a formatter nor a comment changes.
fn code(sources: &Tree) -> Vec<String> {
    let squeezed = |bytes: &Vec<u8>| {
        let text = text::decode(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes).into());
        let lines = text.lines().filter_map(|line| line.split("//").next());
        lines.flat_map(str::chars).filter(|c| !c.is_whitespace() && *c != ',').collect()
    };
    sources.values().map(squeezed).collect()
}

fn only_copy(submission: &Submission, copies: &Copies, wanted: &Wanted) -> Result<Option<Tree>> {
    let mut works = Vec::<(String, Tree)>::new();
    let mut parts_alone = Vec::new();
    for parts in copies.values() {
        // It would not compile, though the student may only have left out the files that they did not change.
        if !parts.iter().any(|(path, _)| ROOTS.contains(&path.as_str())) {
            parts_alone.extend(parts.iter().map(|(_, file)| *file));
            continue;
        }
        let work = read_copy(submission, parts, wanted)?;
        if works.iter().all(|(_, other)| tree::content_hashes(other) != tree::content_hashes(&work)) {
            works.push((parts[0].1.path.clone(), work));
        }
    }
    if works.len() > 1 {
        let places: Vec<_> = works.into_iter().map(|(place, _)| place).collect();
        bail!("there are several different copies of `{REPAIRED}`: {}", report::some_of(&places, 3));
    }
    if let Some(File { path, .. }) = parts_alone.iter().find(|file| works.is_empty() || file.path.ends_with(".rs")) {
        bail!("{path} is a part of `{REPAIRED}`, and came without {}", ROOTS.join(" or "));
    }
    Ok(works.pop().map(|(_, work)| work))
}

fn read_copy(submission: &Submission, parts: &[(String, &File)], wanted: &Wanted) -> Result<Tree> {
    ensure!(parts.len() <= MOST_WORK_FILES, "its `{REPAIRED}` has more than {MOST_WORK_FILES} files");
    let mut work = Tree::new();
    let mut size = 0;
    for (in_sources, file) in parts {
        let bytes = submission.read(file, MAX_WORK_BYTES)?;
        size += bytes.len();
        ensure!(size <= MAX_WORK_BYTES, "its `{REPAIRED}` is larger than the limit of {} MiB", MAX_WORK_BYTES >> 20);
        let earlier = work.insert(wanted.path(&format!("src/{in_sources}")), bytes.clone());
        ensure!(earlier.is_none_or(|earlier| earlier == bytes), "there are several different copies of {in_sources}");
    }
    Ok(work)
}
