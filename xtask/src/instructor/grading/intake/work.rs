//! Finds an exercise's `repaired` among what one student handed in.

use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use casebook::home::COURSE_FILE;
use casebook::report;
use casebook::shape::REPAIRED;

use super::names;
use super::{Class, Student};
use crate::bundle::{Bundle, Item, Kind};
use crate::course::{Course, Entry};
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

pub struct Wanted<'a> {
    pub course: &'a Course,
    pub entry: &'a Entry,
    /// `repaired` as it was handed out.
    pub start: &'a Tree,
    /// Whether no other exercise is being graded, so that a file need not say which it is for.
    pub is_alone: bool,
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
                let zip =
                    Rc::new(Bundle::of_zip(bytes).with_context(|| format!("cannot read {} as a zip", file.path))?);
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
            match place(&file.path, wanted) {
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
        if let Some((_, work)) = works.pop() {
            // An untouched copy earns nothing, so it must not hide work that was saved under another name.
            let is_untouched = tree::content_hashes(&work) == tree::content_hashes(wanted.start);
            let is_alike = |name: &str| name.contains(REPAIRED) && name.contains(".rs");
            let rival = doubts.iter().find(|file| file.path.to_lowercase().rsplit('/').take(1).any(is_alike));
            if let Some(File { path, .. }) = rival.filter(|_| is_untouched) {
                bail!("its `{REPAIRED}` is as it was handed out, and {path} may be the work");
            }
            return Ok(Some(work));
        }
        let has_other_work = self.files.iter().any(|file| file.path.contains(&format!("src/{REPAIRED}")));
        for File { path, item, .. } in doubts {
            let lower = path.to_lowercase();
            ensure!(item.kind != Kind::Link, "{} is a link or cannot be read, and no link is followed", item.path);
            ensure!(names::archive_stem(path).is_none(), "{path} was not opened: only zips are, two deep");
            let may_be_it = lower.contains(REPAIRED) || (lower.ends_with(".rs") && !has_other_work);
            ensure!(!may_be_it, "{path} may be the work, but its name and place do not say so");
        }
        Ok(None)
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

enum Place {
    /// In the copy of `repaired` that is in the folder `copy`, with this path from `src/`.
    Ours {
        copy: String,
        in_sources: String,
    },
    /// Certainly something else.
    Elsewhere,
    Unknown,
}

fn place(path: &str, wanted: &Wanted) -> Place {
    let parts: Vec<_> = path.split('/').collect();
    let last = parts.len() - 1;
    let file_name = names::without_copy_number(parts[last]);
    let owner = |folder: &str| {
        let is_named = |entry: &&Entry| entry.name().eq_ignore_ascii_case(folder) || entry.home.dir.ends_with(folder);
        wanted.course.entries.iter().find(is_named).filter(|_| !folder.is_empty()).map(Entry::name)
    };
    let lone = file_name.eq_ignore_ascii_case(&format!("{REPAIRED}.rs"));
    // A student may have called the whole submission `repaired` too.
    let folder = (0..last).rfind(|&at| parts[at] == REPAIRED).filter(|&at| !parts[at..].contains(&"src"));
    let is_in_sources = |at: usize| at > 0 && parts[at - 1] == "src";
    let (at, in_sources) = match folder {
        Some(at) if is_in_sources(at) || !lone => (at, parts[at..].join("/")),
        _ if lone => (last, format!("{REPAIRED}.rs")),
        // Uploaded one by one, a folder's files lose their folder.
        _ if wanted.is_alone
            && parts[..last].iter().all(|part| names::archive_stem(part).is_some())
            && wanted.start.contains_key(&wanted.entry.path(&format!("src/{REPAIRED}/{file_name}"))) =>
        {
            (last, format!("{REPAIRED}/{file_name}"))
        }
        _ if parts[..last]
            .iter()
            .filter_map(|part| owner(part))
            .next_back()
            .is_some_and(|it| it != wanted.entry.name()) =>
        {
            return Place::Elsewhere;
        }
        _ => return Place::Unknown,
    };
    let above = &parts[..at - usize::from(is_in_sources(at))];
    match above.last().and_then(|folder| owner(names::archive_stem(folder).unwrap_or(folder))) {
        _ if in_sources.contains("/.") => Place::Elsewhere,
        Some(name) if name != wanted.entry.name() => Place::Elsewhere,
        None if !wanted.is_alone => Place::Unknown,
        _ => Place::Ours { copy: parts[..at].join("/"), in_sources },
    }
}
