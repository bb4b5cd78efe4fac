//! A folder or a zip that someone else made, read without unpacking it and without following a link.

use std::collections::HashSet;
use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use casebook::{paths, text};
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::tree::Tree;

trait Stream: Read + Seek + Send {}
impl<T: Read + Seek + Send> Stream for T {}

pub struct Bundle {
    /// In the order of their paths, without git's history and cargo's build output.
    pub items: Vec<Item>,
    archive: Option<Mutex<ZipArchive<Box<dyn Stream>>>>,
}

#[derive(Clone)]
pub struct Item {
    /// With `/` between its parts. In a zip it may lead anywhere.
    pub path: String,
    pub kind: Kind,
    /// As the bundle declares it, which may be untrue.
    pub size: u64,
    place: Place,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    File,
    Folder,
    /// Or anything else that cannot be read as one of the others.
    Link,
}

#[derive(Clone)]
enum Place {
    Disk(PathBuf),
    Archive(usize),
}

/// Cargo leaves this in its build folder.
const BUILD_MARK: &str = "CACHEDIR.TAG";

/// A folder at the top, or in `src`, may well be named `target`.
fn is_litter(path: &str) -> bool {
    let mut in_sources = false;
    path.split('/').enumerate().any(|(depth, part)| {
        in_sources |= part == "src";
        paths::is_litter(part) || (part == "target" && depth > 0 && !in_sources)
    })
}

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

    /// For a reader that has no list of the files to expect.
    pub fn without_litter(mut self) -> Self {
        self.items.retain(|item| !is_litter(&item.path));
        self
    }

    fn of_folder(folder: &Path) -> Result<Self> {
        let is_build_output = |path: &Path| path.ends_with("target") && path.join(BUILD_MARK).exists();
        let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        let mut items = Vec::new();
        for entry in walk.filter_entry(|it| it.file_name() != ".git" && !is_build_output(it.path())) {
            let (path, kind, size) = match entry.and_then(|entry| Ok((entry.metadata()?, entry.into_path()))) {
                Ok((it, path)) => (path, kind(it.is_dir(), !it.is_dir() && !it.is_file()), it.len()),
                // One closed folder is its owner's problem, and not the whole bundle's.
                Err(error) => match error.path().filter(|path| *path != folder) {
                    Some(path) => (path.to_owned(), Kind::Link, 0),
                    None => return Err(error.into()),
                },
            };
            items.push(Item { path: paths::slash_path(folder, &path), kind, size, place: Place::Disk(path) });
        }
        Ok(Self { items, archive: None })
    }

    fn of_stream(stream: Box<dyn Stream>) -> Result<Self> {
        let archive = ZipArchive::new(stream)?;
        let mut items = Vec::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_data(index)?;
            let name = entry.name()?.replace('\\', "/");
            let parts =
                name.split('/').enumerate().filter(|(depth, part)| *part != "." && (*depth == 0 || !part.is_empty()));
            let path = parts.map(|(_, part)| part).collect::<Vec<_>>().join("/");
            if !path.is_empty() && path.split('/').all(|part| part != ".git") {
                let kind = kind(entry.is_dir(), entry.is_symlink());
                items.push(Item { path, kind, size: entry.size(), place: Place::Archive(index) });
            }
        }
        let folders = items.iter().filter_map(|item| item.path.strip_suffix(BUILD_MARK));
        let built: HashSet<_> =
            folders.filter(|it| format!("/{it}").ends_with("/target/")).map(str::to_owned).collect();
        items.retain(|item| !item.path.match_indices('/').any(|(at, _)| built.contains(&item.path[..=at])));
        items.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(Self { items, archive: Some(Mutex::new(archive)) })
    }

    /// A file's bytes, unless there are more than `limit`.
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

fn kind(is_folder: bool, is_link: bool) -> Kind {
    match (is_folder, is_link) {
        (_, true) => Kind::Link,
        (true, _) => Kind::Folder,
        _ => Kind::File,
    }
}

/// For `--out`, so that a slip replaces no other kind of file.
pub fn zip_name(name: &str) -> Result<PathBuf, &'static str> {
    let is_zip = name.to_ascii_lowercase().ends_with(".zip");
    is_zip.then(|| name.into()).ok_or("it names the zip to write, so it has to end in .zip")
}

/// Equal trees give equal bytes. A script, which starts with `#!/`, is marked as executable.
pub fn zipped(tree: &Tree) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in tree {
        let mode = if bytes.starts_with(b"#!/") { 0o755 } else { 0o644 };
        zip.start_file(name, SimpleFileOptions::default().system(zip::System::Unix).unix_permissions(mode))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
