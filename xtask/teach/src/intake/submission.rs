//! All that one student handed in. Archives are read in memory, and never unpacked.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use casebook_course::bundle::{Bundle, Item, Kind};
use casebook_course::files;
use casebook_course::handed_out::{BACKUPS, MAX_WORK_BYTES};
use casebook_engine::declarations::REPAIRED;
use casebook_engine::home::{COURSE_FILE, CourseFile};
use casebook_engine::{report, text};

use super::{Class, Student, names};
use crate::platforms;

/// This limit is for all of one student's zips together.
const MAX_ARCHIVE_BYTES: usize = 256 << 20;
const MOST_ITEMS: usize = 200_000;
const MOST_HANDOUTS: usize = 20;
/// A zip in a zip is usual; deeper ones are not opened.
const DEEPEST_ZIP: usize = 2;

pub(crate) struct File {
    pub path: String,
    pub item: Item,
    /// This zip of the student's holds the file, if it is not in the download itself.
    zip: Option<Rc<Bundle>>,
}

/// One student's files, with their zips opened.
pub(crate) struct Submission<'a> {
    class: &'a Class,
    pub files: Vec<File>,
    pub(crate) has_typed: bool,
    pub(crate) has_earlier_attempts: bool,
    /// Each whole handout among the files came with these content hashes. The keys are the handouts' folders.
    handouts: BTreeMap<String, BTreeMap<String, String>>,
}

impl<'a> Submission<'a> {
    /// An error is a reason to refuse this student's submission.
    pub(crate) fn open(class: &'a Class, student: &Student) -> Result<Self> {
        let has_typed = student.has_typed;
        let has_earlier_attempts = student.earlier_attempts > 0;
        let mut submission =
            Self { class, files: Vec::new(), has_typed, has_earlier_attempts, handouts: BTreeMap::new() };
        let mut unopened: Vec<_> =
            student.items.iter().cloned().map(|(path, item)| File { path, item, zip: None }).collect();
        let mut room = MAX_ARCHIVE_BYTES;
        for depth in 0..=DEEPEST_ZIP {
            let handouts: Vec<_> =
                unopened.iter().filter_map(|file| Some(file.path.strip_suffix(COURSE_FILE)?.to_owned())).collect();
            for file in std::mem::take(&mut unopened) {
                let is_zip = file.path.to_ascii_lowercase().ends_with(".zip") && file.item.kind == Kind::File;
                // A copy of the whole handout has its originals, its backups and an earlier submission in it.
                let is_by_product = handouts
                    .iter()
                    .filter_map(|root| file.path.strip_prefix(root))
                    .any(|inside| is_zip || inside.starts_with(&format!("{BACKUPS}/")));
                ensure!(files::stays_inside(&file.path), "the path {} leaves the submission", file.path);
                if file.item.kind == Kind::Folder || is_by_product || names::is_noise(&file.path) {
                    continue;
                }
                if !is_zip || depth == DEEPEST_ZIP || names::is_by_product(&file.path) {
                    submission.files.push(file);
                    continue;
                }
                let limit = MAX_ARCHIVE_BYTES >> 20;
                ensure!(file.item.size <= room as u64, "its zips are larger than the limit of {limit} MiB");
                let bytes = submission.read(&file, room)?;
                room -= bytes.len();
                let zip = Bundle::of_zip(bytes).with_context(|| format!("cannot read {} as a zip", file.path))?;
                let zip = Rc::new(zip);
                ensure!(unopened.len() + zip.items.len() <= MOST_ITEMS, "its zips hold more than {MOST_ITEMS} files");
                for item in &zip.items {
                    ensure!(files::stays_inside(&item.path), "the path {} leaves the submission", item.path);
                    unopened.push(File {
                        path: format!("{}/{}", file.path, item.path),
                        item: item.clone(),
                        zip: Some(zip.clone()),
                    });
                }
            }
        }
        submission.refuse_a_class()?;
        submission.read_handouts();
        Ok(submission)
    }

    /// A download beside some other folder is taken for one student's entry.
    fn refuse_a_class(&self) -> Result<()> {
        let sender = |file: &File| {
            let mut parts = file.path.split('/');
            parts.find_map(|part| platforms::delivery(part, true, None).filter(|it| it.from.id.is_some()))
        };
        let sources = self.files.iter().filter(|file| file.path.contains(REPAIRED));
        let senders: BTreeSet<_> = sources.filter_map(sender).map(|delivery| delivery.from.label()).collect();
        let names = report::some_of(&Vec::from_iter(senders.iter().cloned()), 3);
        ensure!(senders.len() < 2, "it holds the work of several students, {names}; grade it as a download of its own");
        Ok(())
    }

    fn read_handouts(&mut self) {
        let handout = |file: &File| {
            let root = file.path.strip_suffix(COURSE_FILE)?;
            let text = text::decode(&self.read(file, MAX_WORK_BYTES).ok()?).ok()?;
            Some((root.to_owned(), serde_json::from_str::<CourseFile>(&text).ok()?.files))
        };
        let course_files = self.files.iter().filter(|file| file.path.ends_with(COURSE_FILE));
        self.handouts = course_files.take(MOST_HANDOUTS).filter_map(handout).collect();
    }

    /// If `file` came with a handout, gives its path from that handout's root, and its content hash then.
    pub(crate) fn as_handed_out<'b>(&'b self, file: &'b File) -> Option<(&'b str, &'b String)> {
        self.handouts.iter().find_map(|(root, hashes)| {
            let path = file.path.strip_prefix(root)?;
            Some((path, hashes.get(path)?))
        })
    }

    pub(crate) fn read(&self, file: &File, limit: usize) -> Result<Vec<u8>> {
        file.zip.as_deref().unwrap_or(&self.class.bundle).read(&file.item, limit)
    }
}
