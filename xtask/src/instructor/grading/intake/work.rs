//! Finds an exercise's `repaired` among what one student handed in.

use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use casebook::home::COURSE_FILE;
use casebook::report;
use casebook::shape::REPAIRED;

use super::names;
use super::place::{self, Place, Wanted};
use super::{Class, Student};
use crate::bundle::{Bundle, Item, Kind};
use crate::course::Entry;
use crate::files;
use crate::handed_out::{BACKUPS, MAX_WORK_BYTES};
use crate::tree::{self, Tree};

/// For all of one student's zips together.
pub const MAX_ARCHIVE_BYTES: usize = 256 << 20;
const MOST_ITEMS: usize = 200_000;
const MOST_WORK_FILES: usize = 200;
/// A zip in a zip is usual; deeper ones are not opened.
const DEEPEST_ZIP: usize = 2;
/// Where the module itself can be, from `src/`.
const ROOTS: [&str; 2] = ["repaired.rs", "repaired/mod.rs"];

pub enum Found {
    /// At the paths that it has in the course.
    Work(Tree),
    Missing(String),
    /// Someone has to look.
    Unclear(String),
}

struct File {
    path: String,
    item: Item,
    /// The student's zip that holds it, if it is not in the download itself.
    zip: Option<Rc<Bundle>>,
}

/// One student's files, with their zips opened.
pub struct Handed<'a> {
    class: &'a Class,
    files: Vec<File>,
}

impl<'a> Handed<'a> {
    /// An error is a reason to refuse this student's submission.
    pub fn open(class: &'a Class, student: &Student) -> Result<Self> {
        let mut handed = Self { class, files: Vec::new() };
        let mut level: Vec<_> =
            student.items.iter().cloned().map(|(path, item)| File { path, item, zip: None }).collect();
        let mut room = MAX_ARCHIVE_BYTES;
        for depth in 0..=DEEPEST_ZIP {
            let handouts: Vec<_> =
                level.iter().filter_map(|file| Some(file.path.strip_suffix(COURSE_FILE)?.to_owned())).collect();
            for file in std::mem::take(&mut level) {
                let is_zip = file.path.to_ascii_lowercase().ends_with(".zip") && file.item.kind == Kind::File;
                // A copy of the whole handout has its originals, its backups and an earlier submission in it.
                let is_by_product = handouts
                    .iter()
                    .filter_map(|root| file.path.strip_prefix(root))
                    .any(|inside| is_zip || inside.starts_with(&format!("{BACKUPS}/")));
                ensure!(files::stays_inside(&file.path), "the path {} leaves the submission", file.path);
                if file.item.kind == Kind::Folder || is_by_product {
                    continue;
                }
                if !is_zip || depth == DEEPEST_ZIP {
                    handed.files.push(file);
                    continue;
                }
                let limit = MAX_ARCHIVE_BYTES >> 20;
                ensure!(file.item.size <= room as u64, "its zips are larger than the limit of {limit} MiB");
                let bytes = handed.read(&file, room)?;
                room -= bytes.len();
                let zip = Bundle::of_zip(bytes).with_context(|| format!("cannot read {} as a zip", file.path))?;
                let zip = Rc::new(zip.without_litter());
                ensure!(level.len() + zip.items.len() <= MOST_ITEMS, "its zips hold more than {MOST_ITEMS} files");
                for item in &zip.items {
                    ensure!(files::stays_inside(&item.path), "the path {} leaves the submission", item.path);
                    level.push(File {
                        path: format!("{}/{}", file.path, item.path),
                        item: item.clone(),
                        zip: Some(zip.clone()),
                    });
                }
            }
        }
        Ok(handed)
    }

    fn read(&self, file: &File, limit: usize) -> Result<Vec<u8>> {
        file.zip.as_deref().unwrap_or(&self.class.bundle).read(&file.item, limit)
    }

    pub fn find(&self, wanted: &Wanted) -> Found {
        match self.work(wanted) {
            Ok(Some(work)) => Found::Work(work),
            Ok(None) => {
                Found::Missing(format!("there is no `{REPAIRED}` of {} in the submission", wanted.entry.name()))
            }
            Err(error) => Found::Unclear(format!("{error:#}")),
        }
    }

    fn work(&self, wanted: &Wanted) -> Result<Option<Tree>> {
        let (mut copies, mut doubts) = (BTreeMap::<String, Vec<(String, &File)>>::new(), Vec::new());
        for file in &self.files {
            match place::of(&file.path, wanted) {
                Place::Ours { copy, in_sources } => copies.entry(copy).or_default().push((in_sources, file)),
                Place::Elsewhere => {}
                Place::Unknown => doubts.push(file),
            }
        }
        let (mut works, mut parts_alone) = (Vec::<(String, Tree)>::new(), Vec::new());
        for parts in copies.values() {
            // It would not compile, though the student may only have left out the files that they did not change.
            if !parts.iter().any(|(path, _)| ROOTS.contains(&path.as_str())) {
                parts_alone.extend(parts.iter().map(|(_, file)| *file));
                continue;
            }
            let work = self.read_copy(parts, wanted.entry)?;
            if works.iter().all(|(_, other)| tree::content_hashes(other) != tree::content_hashes(&work)) {
                works.push((parts[0].1.path.clone(), work));
            }
        }
        if works.len() > 1 {
            let places: Vec<_> = works.into_iter().map(|(place, _)| place).collect();
            bail!("there are several different copies of `{REPAIRED}`: {}", report::some_of(&places, 3));
        }
        if let Some(File { path, .. }) = parts_alone.iter().find(|file| file.path.ends_with(".rs")) {
            bail!("{path} is a part of `{REPAIRED}`, and came without {}", ROOTS.join(" or "));
        }
        let work = works.pop().map(|(_, work)| work);
        // An untouched copy earns nothing, so it must not hide work that was saved in some other way.
        if work.as_ref().is_none_or(|work| tree::content_hashes(work) == tree::content_hashes(wanted.start)) {
            let has_sources = self.files.iter().any(|file| file.path.contains(&format!("src/{REPAIRED}")));
            doubts.retain(|file| !(has_sources && place::is_of_the_course(&file.path, wanted)));
            let ruled_out = doubts.into_iter().try_for_each(|file| rule_out(file, work.is_some()));
            match work {
                Some(_) => ruled_out.with_context(|| format!("its `{REPAIRED}` is as it was handed out"))?,
                None => ruled_out?,
            }
        }
        Ok(work)
    }

    fn read_copy(&self, parts: &[(String, &File)], entry: &Entry) -> Result<Tree> {
        ensure!(parts.len() <= MOST_WORK_FILES, "its `{REPAIRED}` has more than {MOST_WORK_FILES} files");
        let (mut work, mut size) = (Tree::new(), 0);
        for (in_sources, file) in parts {
            let bytes = self.read(file, MAX_WORK_BYTES)?;
            size += bytes.len();
            ensure!(
                size <= MAX_WORK_BYTES,
                "its `{REPAIRED}` is larger than the limit of {} MiB",
                MAX_WORK_BYTES >> 20
            );
            let earlier = work.insert(entry.path(&format!("src/{in_sources}")), bytes.clone());
            ensure!(
                earlier.is_none_or(|earlier| earlier == bytes),
                "there are several different copies of {in_sources}"
            );
        }
        Ok(work)
    }
}

/// Fails if a file that has no place might hold the work all the same.
fn rule_out(File { path, item, .. }: &File, has_copy: bool) -> Result<()> {
    ensure!(item.kind != Kind::Link, "{} is a link or cannot be read, and no link is followed", item.path);
    ensure!(names::archive_stem(path).is_none(), "{path} was not opened: only zips are, two deep");
    let lower = path.to_lowercase();
    // Beside a copy, the word in a folder's name says nothing of the files in it.
    let name = if has_copy { lower.rsplit('/').next().unwrap_or_default() } else { &lower };
    let may_be_it = lower.ends_with(".rs") || (name.contains(REPAIRED) && (!has_copy || name.contains(".rs")));
    ensure!(!may_be_it, "{path} may be the work, but its name and place do not say so");
    Ok(())
}
