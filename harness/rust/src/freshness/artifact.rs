//! Checks whether the sources of one thing that rustc built are still what it read.
//!
//! Beside it, a stamp holds the hashes of its sources as first seen after the build.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use casebook_engine::{hash, paths, platform};

use super::data_files;

type Hashes = BTreeMap<String, String>;

pub struct Artifact {
    pub(super) path: PathBuf,
    pub(super) built: SystemTime,
    stamp: PathBuf,
    /// The folder that rustc ran in.
    base: PathBuf,
    /// The sources, as paths from that folder. The crate's root is the first.
    sources: Vec<String>,
}

impl Artifact {
    /// Describes a library or an executable that rustc built in `dir` or above it. It gives `None` for another
    /// workspace's, or for a crate that cargo downloaded.
    pub fn of(path: &Path, dir: &Path) -> io::Result<Option<Self>> {
        let built = modified(path).map_err(|error| unreadable(path, &error))?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_library = path.extension().is_some_and(|extension| extension != "exe");
        let unit = stem.strip_prefix("lib").filter(|_| is_library).unwrap_or(&stem);
        let sources = Self::sources_listed_in(&path.with_file_name(format!("{unit}.d")))?;
        let is_editable = |root: PathBuf| root.is_file() && !root.ancestors().any(|it| it.join(".cargo-ok").exists());
        let base = sources.first().and_then(|root| dir.ancestors().find(|base| is_editable(base.join(root))));
        let stamp = path.with_file_name(format!("{unit}.casebook.d"));
        let Some(base) = base else { return Ok(None) };
        let mut artifact = Self { path: path.to_owned(), built, stamp, base: base.to_owned(), sources };
        if is_library {
            let data = data_files(&Vec::from_iter(artifact.sources()));
            artifact.sources.extend(data.iter().map(|file| paths::slash_path(base, file)));
        }
        Ok(Some(artifact))
    }

    /// Reads the names in a list that rustc wrote, each from the folder that it ran in.
    pub(crate) fn sources_listed_in(list: &Path) -> io::Result<Vec<String>> {
        let text = fs::read_to_string(list).map_err(|error| unreadable(list, &error))?;
        let names = text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.strip_suffix(':'));
        Ok(names.map(|name| name.replace("\\ ", " ")).collect())
    }

    /// Lists the files that rustc says it read, and those that a library's macros may have.
    pub fn sources(&self) -> impl Iterator<Item = PathBuf> {
        self.sources.iter().map(|name| self.base.join(name))
    }

    /// Says whether cargo knew this to be old when it built `later`, and so did not use it.
    pub(super) fn was_outdated_before(&self, later: &Self) -> bool {
        self.sources().any(|path| modified(&path).is_ok_and(|edited| self.built < edited && edited < later.built))
    }

    /// Discards this build if a source has changed since it was made, and returns that source.
    pub fn discard_if_stale(&self) -> io::Result<Option<PathBuf>> {
        let stale = self.stale_source()?;
        if stale.is_some() {
            self.discard();
        }
        Ok(stale)
    }

    /// Removes the built file. One that cannot be removed goes on being refused.
    pub(super) fn discard(&self) {
        let _ = fs::remove_file(&self.path);
    }

    fn stale_source(&self) -> io::Result<Option<PathBuf>> {
        let stamped = self.stamped_hashes();
        let mut hashes = Hashes::new();
        for (name, path) in self.sources.iter().zip(self.sources()) {
            let Ok(bytes) = fs::read(&path) else { return Ok(Some(path)) };
            let hash = hash::sha256(&bytes);
            let is_unchanged = match &stamped {
                Some(stamped) => stamped.get(name) == Some(&hash),
                // Where times are whole seconds, an equal one may be the later.
                None => platform::changed_at(&fs::metadata(&path)?).is_some_and(|changed| changed < self.built),
            };
            if !is_unchanged {
                return Ok(Some(path));
            }
            hashes.insert(name.clone(), hash);
        }
        if stamped.is_none() {
            // In a read-only build folder, the times alone go on serving.
            let _ = fs::write(&self.stamp, serde_json::to_string(&(self.built, hashes))?);
        }
        Ok(None)
    }

    fn stamped_hashes(&self) -> Option<Hashes> {
        let (built, hashes): (SystemTime, _) = serde_json::from_slice(&fs::read(&self.stamp).ok()?).ok()?;
        // A copy, such as a Docker layer, may keep only the seconds.
        let seconds = Duration::from_secs(built.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs());
        [built, SystemTime::UNIX_EPOCH + seconds].contains(&self.built).then_some(hashes)
    }
}

fn modified(path: &Path) -> io::Result<SystemTime> {
    fs::metadata(path)?.modified()
}

fn unreadable(path: &Path, error: &io::Error) -> io::Error {
    io::Error::other(format!("cannot read {}: {error}", path.display()))
}
