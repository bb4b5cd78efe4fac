//! What markers have done in the browser. Each has a file in `marking/`, and writes to no other.
//!
//! It reaches the totals as rows of adjustments, so it adds up with the sheets by their rules.

pub(crate) mod book;
mod rows;
pub(crate) mod statements;

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use casebook_course::files;
use casebook_engine::{hash, paths};
use serde::{Deserialize, Serialize};

use self::book::{Book, Statement};
use self::statements::{Arrangement, GivenComment, GivenMark, PartOfWork, Share};
use super::assignment::{Assignment, RubricItem};
use super::file_names::MARKING;
use crate::intake::Student;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct MarkerFile {
    format: u32,
    marker: String,
    share: Option<Share>,
    rubric: Vec<Statement<String, RubricItem>>,
    marks: Vec<Statement<PartOfWork, GivenMark>>,
    comments: Vec<Statement<String, GivenComment>>,
    arrangements: Vec<Statement<String, Arrangement>>,
}

#[derive(Clone, Default)]
pub(crate) struct Marking {
    /// The subjects of these two are ids.
    pub(crate) rubric: Book<String, RubricItem>,
    pub(crate) comments: Book<String, GivenComment>,
    pub(crate) marks: Book<PartOfWork, GivenMark>,
    /// The subjects are students' labels.
    pub(crate) arrangements: Book<String, Arrangement>,
    /// The keys are markers.
    pub(crate) shares: BTreeMap<String, Share>,
    /// The files name students as the download does, since a roster can change what they are called. The keys are
    /// their present labels.
    in_download: HashMap<String, String>,
}

/// A part and the hash of some work give the name under which that was marked.
pub(crate) type Strays = HashMap<(String, String), String>;

impl Marking {
    pub(crate) fn read(
        results: &Path,
        assignment: &Assignment,
        students: &[Student],
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let in_download: HashMap<_, _> =
            students.iter().map(|it| (it.sender().label(), it.label_in_download.clone())).collect();
        let present_labels = in_download.iter().map(|(now, then)| (then.clone(), now.clone())).collect();
        let mut marking = Self { in_download, ..Self::default() };
        for (id, item) in &assignment.rubric {
            let version = hash::sha256(&serde_json::to_vec(item)?);
            marking.rubric.start(&format!("the assignment's file ({})", &version[..8]), id.clone(), item.clone());
        }
        for path in paths::files_under(&results.join(MARKING)) {
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            if name.starts_with('.') || files::is_draft(&path) {
                continue;
            }
            if !name.ends_with(".json") {
                notes.push(format!("{} is not read, since a marker's file ends in .json", files::shown(&path)));
                continue;
            }
            let file = MarkerFile::read(&path)?.with_labels(&present_labels);
            let MarkerFile { marker, share, rubric, marks, comments, arrangements, .. } = file;
            marking.rubric.add(&marker, rubric);
            marking.marks.add(&marker, marks);
            marking.comments.add(&marker, comments);
            marking.arrangements.add(&marker, arrangements);
            marking.shares.extend(share.map(|share| (marker, share)));
        }
        Ok(marking)
    }

    /// Writes all that `marker` has said to their file at `path`. It is on the disk when this returns.
    pub(crate) fn save(&self, marker: &str, path: &Path) -> Result<()> {
        let file = MarkerFile {
            format: FORMAT,
            marker: marker.to_owned(),
            share: self.shares.get(marker).cloned(),
            rubric: self.rubric.said_by(marker),
            marks: self.marks.said_by(marker),
            comments: self.comments.said_by(marker),
            arrangements: self.arrangements.said_by(marker),
        };
        files::write_json(path, &file.with_labels(&self.in_download))?;
        let synced = File::options().write(true).open(path).and_then(|file| file.sync_all());
        synced.with_context(|| format!("cannot write {}", files::shown(path)))
    }

    /// Two names can come to one file's name, and a save would then replace another's work.
    pub(crate) fn require_free_or_of(marker: &str, path: &Path) -> Result<()> {
        if path.exists() {
            let owner = MarkerFile::read(path)?.marker;
            ensure!(
                owner == marker,
                "{} is the file of `{}`; give just that name to `--as`, or a name that is less like it",
                files::shown(path),
                owner.escape_debug()
            );
        }
        Ok(())
    }
}

impl MarkerFile {
    fn read(path: &Path) -> Result<Self> {
        files::read_stored(path, "a marker's file", FORMAT)
    }

    /// Replaces each student's label that is a key of `labels`.
    fn with_labels(mut self, labels: &HashMap<String, String>) -> Self {
        let of_marks = self.marks.iter_mut().map(|it| &mut it.parts().0.student);
        let of_comments = self.comments.iter_mut().filter_map(|it| Some(&mut it.is.as_mut()?.student));
        let of_arrangements = self.arrangements.iter_mut().flat_map(|it| {
            let (student, arrangement) = it.parts();
            [student].into_iter().chain(arrangement.and_then(|it| it.with.as_mut()))
        });
        for label in of_marks.chain(of_comments).chain(of_arrangements) {
            if let Some(other) = labels.get(label) {
                label.clone_from(other);
            }
        }
        self
    }
}
