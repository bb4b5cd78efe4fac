//! Reads a folder or a zip that someone else made, without unpacking it and without following a link.

mod writing;

use std::collections::{BTreeSet, HashSet};
use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use casebook_engine::text;
use walkdir::WalkDir;
use zip::ZipArchive;

pub use self::writing::{zip_name, zipped};
use crate::languages::BUILD_FOLDERS;

trait Stream: Read + Seek + Send {}
impl<T: Read + Seek + Send> Stream for T {}

pub struct Bundle {
    /// The items are in the order of their paths. Git's history and build output are not among them.
    pub items: Vec<Item>,
    /// These are the folders of history and of build output, whose contents are not listed.
    pub passed_over: BTreeSet<String>,
    archive: Option<Mutex<ZipArchive<Box<dyn Stream>>>>,
}

#[derive(Clone)]
pub struct Item {
    /// The path has `/` between its parts. In a zip it may lead anywhere.
    pub path: String,
    pub kind: Kind,
    /// The bundle declares this size, which may be untrue.
    pub size: u64,
    place: Place,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    File,
    Folder,
    /// This also stands for anything that cannot be read as a file or a folder.
    Link,
}

#[derive(Clone)]
enum Place {
    Disk(PathBuf),
    Archive(usize),
}

/// A build tool leaves this file in its folder, which tells that from a user's folder of the same name.
const BUILD_MARK: &str = "CACHEDIR.TAG";

impl Bundle {
    pub fn open(path: &Path) -> Result<Self> {
        let opened = || match path.is_dir() {
            true => Self::of_folder(path),
            false => Self::of_stream(Box::new(BufReader::new(File::open(path)?))),
        };
        opened().with_context(|| format!("cannot read {} as a folder or a zip", path.display()))
    }

    pub fn of_zip(bytes: Vec<u8>) -> Result<Self> {
        Self::of_stream(Box::new(Cursor::new(bytes)))
    }

    fn of_folder(folder: &Path) -> Result<Self> {
        let is_build_output =
            |path: &Path| BUILD_FOLDERS.iter().any(|name| path.ends_with(name)) && path.join(BUILD_MARK).exists();
        let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        let mut items = Vec::new();
        let mut passed_over = BTreeSet::new();
        let wanted = walk.filter_entry(|entry| {
            let is_passed_over = entry.file_name() == ".git" || is_build_output(entry.path());
            if is_passed_over {
                passed_over.insert(name_in(folder, entry.path()));
            }
            !is_passed_over
        });
        for entry in wanted {
            let (path, kind, size) = match entry.and_then(|entry| Ok((entry.metadata()?, entry.into_path()))) {
                Ok((it, path)) => (path, kind(it.is_dir(), !it.is_dir() && !it.is_file()), it.len()),
                // One closed folder is its owner's problem, and not the whole bundle's.
                Err(error) => match error.path().filter(|path| *path != folder) {
                    Some(path) => (path.to_owned(), Kind::Link, 0),
                    None => return Err(error.into()),
                },
            };
            items.push(Item { path: name_in(folder, &path), kind, size, place: Place::Disk(path) });
        }
        Ok(Self { items, passed_over, archive: None })
    }

    fn of_stream(stream: Box<dyn Stream>) -> Result<Self> {
        let archive = ZipArchive::new(stream)?;
        // The reader would keep one of the two, and say nothing.
        ensure!(!archive.metadata().has_duplicate_names(), "it has two entries of the same name");
        let mut items = Vec::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_data(index)?;
            let name = entry.name()?.replace('\\', "/");
            let parts =
                name.split('/').enumerate().filter(|(depth, part)| *part != "." && (*depth == 0 || !part.is_empty()));
            let path = parts.map(|(_, part)| part).collect::<Vec<_>>().join("/");
            if !path.is_empty() {
                let kind = kind(entry.is_dir(), entry.is_symlink());
                items.push(Item { path, kind, size: entry.size(), place: Place::Archive(index) });
            }
        }
        let folders = items.iter().filter_map(|item| item.path.strip_suffix(BUILD_MARK));
        let has_build_name =
            |folder: &&str| BUILD_FOLDERS.iter().any(|name| format!("/{folder}").ends_with(&format!("/{name}/")));
        let built: HashSet<_> = folders.filter(has_build_name).map(str::to_owned).collect();
        let mut passed_over = BTreeSet::new();
        items.retain(|item| {
            let path = format!("{}/", item.path);
            let mut folders = path.match_indices('/').map(|(at, _)| &path[..=at]);
            let found = folders.find(|it| *it == ".git/" || it.ends_with("/.git/") || built.contains(*it));
            if let Some(folder) = found {
                passed_over.insert(folder.trim_end_matches('/').to_owned());
            }
            found.is_none()
        });
        items.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(Self { items, passed_over, archive: Some(Mutex::new(archive)) })
    }

    /// Reads a file's bytes, and fails if there are more than `limit`.
    pub fn read(&self, item: &Item, limit: usize) -> Result<Vec<u8>> {
        let too_large = || format!("it is larger than the limit of {} MiB", limit >> 20);
        let read = || {
            ensure!(item.kind == Kind::File, "it is a link or cannot be read, and no link is followed");
            ensure!(item.size <= limit as u64, too_large());
            let mut bytes = Vec::new();
            match (&item.place, &self.archive) {
                (Place::Disk(path), _) => bytes = text::read_bytes(path, limit)?,
                (Place::Archive(index), archive) => {
                    let archive = archive.as_ref().context("it is of another bundle")?;
                    let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
                    archive.by_index(*index)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
                }
            }
            ensure!(bytes.len() <= limit, too_large());
            Ok(bytes)
        };
        read().with_context(|| format!("cannot read {}", item.path.escape_debug()))
    }
}

/// Names `path` from `folder`. A byte that is not UTF-8 is given as in `%E9`, so that different names stay different.
fn name_in(folder: &Path, path: &Path) -> String {
    let parts = path.strip_prefix(folder).unwrap_or(path).iter().map(|part| {
        let mut name = String::new();
        for chunk in part.as_encoded_bytes().utf8_chunks() {
            name += chunk.valid();
            name.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
        }
        name
    });
    parts.collect::<Vec<_>>().join("/")
}

fn kind(is_folder: bool, is_link: bool) -> Kind {
    match (is_folder, is_link) {
        (_, true) => Kind::Link,
        (true, _) => Kind::Folder,
        _ => Kind::File,
    }
}
