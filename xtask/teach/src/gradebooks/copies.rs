//! The copies that results keep of the instructor's files. A later run follows the file that each came from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use casebook_course::files;
use casebook_engine::hash;
use serde::{Deserialize, Serialize};

use super::file_names;
use super::file_names::ORIGINS;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Origins {
    format: u32,
    /// The keys are the copies' names among the results.
    files: BTreeMap<String, Origin>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Origin {
    path: PathBuf,
    /// The results were in this folder when the file was read.
    results: PathBuf,
    /// The file and its copy both had this hash then, so it tells which of them has been edited.
    sha256: String,
}

/// This run reads this file.
pub(crate) struct ChosenFile {
    pub path: PathBuf,
    /// A file is new if it was named, or has been edited since the last run.
    pub(crate) is_new: bool,
}

pub(crate) struct Copies {
    results: PathBuf,
    origins: Origins,
    /// These are to be written among the results, under these names.
    to_keep: Vec<(String, Vec<u8>)>,
    /// These are the copies that staff have edited, and that this run replaces.
    pub(crate) overruled: Vec<String>,
    /// These are the copies that no longer apply.
    pub(crate) dropped: Vec<String>,
    /// A line tells of each file that was used without being named.
    pub used: Vec<String>,
}

impl Copies {
    pub(crate) fn in_results(results: &Path) -> Result<Self> {
        let path = results.join(ORIGINS);
        let origins = match path.exists() {
            true => files::read_stored(&path, "a list of files", FORMAT)?,
            false => Origins { format: FORMAT, files: BTreeMap::new() },
        };
        Ok(Self {
            results: results.to_owned(),
            origins,
            to_keep: Vec::new(),
            overruled: Vec::new(),
            dropped: Vec::new(),
            used: Vec::new(),
        })
    }

    /// Chooses the file that is `named`, or else the one that was named before, or else its copy, which is `name`.
    pub(crate) fn choose(&mut self, named: Option<&PathBuf>, name: &str) -> Result<Option<ChosenFile>> {
        let copy = self.results.join(name);
        let origin = self.origins.files.get(name).cloned();
        let copy_hash = hash_at(&copy)?;
        let is_copy_edited = origin.as_ref().is_some_and(|origin| copy_hash.as_ref() != Some(&origin.sha256));
        if let Some(path) = named {
            let hash = self.keep(path, name)?;
            if is_copy_edited && copy_hash.is_some_and(|it| it != hash) {
                self.overruled.push(name.to_owned());
            }
            return Ok(Some(ChosenFile { path: path.clone(), is_new: true }));
        }
        let path = origin.as_ref().and_then(|origin| origin.find(&self.results));
        if let Some((origin, path)) = origin.as_ref().zip(path.as_ref()) {
            let hash = hash_at(path)?;
            let is_edited = hash.as_ref() != Some(&origin.sha256);
            if is_edited || !is_copy_edited {
                ensure!(
                    !is_copy_edited || copy_hash.is_none() || copy_hash == hash,
                    "{} and its copy, {}, have both been edited; put all of it in one, and name that one again",
                    files::shown(path),
                    files::shown(&copy)
                );
                self.keep(path, name)?;
                self.used.push(format!(
                    "used {}{}",
                    files::shown(path),
                    if is_edited { ", which has changed" } else { "" }
                ));
                return Ok(Some(ChosenFile { path: path.clone(), is_new: is_edited }));
            }
        }
        if copy_hash.is_none() {
            return Ok(None);
        }
        let why = match origin {
            Some(_) if is_copy_edited => "which has been edited".to_owned(),
            Some(origin) => format!("since {} is gone", files::shown(&origin.path)),
            None => "a copy; name your own file once, and later runs follow it".to_owned(),
        };
        self.used.push(format!("used {}, {why}", files::shown(&copy)));
        Ok(Some(ChosenFile { path: copy, is_new: false }))
    }

    /// Chooses the files of adjustments. Those that are `named` take the place of all the earlier ones.
    pub(crate) fn choose_adjustments(&mut self, named: &[&PathBuf]) -> Result<Vec<ChosenFile>> {
        let earlier = self.earlier_adjustments();
        let mut chosen = Vec::new();
        for position in 0..if named.is_empty() { earlier.len() } else { named.len() } {
            chosen.extend(self.choose(named.get(position).copied(), &file_names::adjustments(position))?);
        }
        if !named.is_empty() {
            self.dropped = earlier.into_iter().skip(named.len()).collect();
            self.origins.files.retain(|name, _| !self.dropped.contains(name));
        }
        Ok(chosen)
    }

    /// Names the copies of the last run's adjustments.
    pub(crate) fn earlier_adjustments(&self) -> Vec<String> {
        let is_known = |name: &String| self.origins.files.contains_key(name) || self.results.join(name).exists();
        (0..).map(file_names::adjustments).take_while(is_known).collect()
    }

    /// Gives the file's hash.
    fn keep(&mut self, path: &Path, name: &str) -> Result<String> {
        let bytes = files::read(path)?;
        let sha256 = hash::sha256(&bytes);
        // A link is kept as it is, since it may be pointed at a newer file.
        let origin = Origin { path: std::path::absolute(path)?, results: self.results.clone(), sha256: sha256.clone() };
        // JSON cannot hold a path that is not Unicode.
        match origin.path.to_str().and(origin.results.to_str()) {
            Some(_) => self.origins.files.insert(name.to_owned(), origin),
            None => self.origins.files.remove(name),
        };
        self.to_keep.push((name.to_owned(), bytes));
        Ok(sha256)
    }

    /// Gives the files to write, by their names among the results.
    pub(crate) fn into_files(mut self) -> Result<Vec<(String, Vec<u8>)>> {
        if !self.to_keep.is_empty() {
            self.to_keep.push((ORIGINS.to_owned(), serde_json::to_vec_pretty(&self.origins)?));
        }
        Ok(self.to_keep)
    }
}

impl Origin {
    /// If the file was moved or copied together with the results, the one that came along counts.
    fn find(&self, results: &Path) -> Option<PathBuf> {
        let folder = files::resolved(self.path.parent()?);
        let mut above = self.results.ancestors().zip(results.ancestors());
        let beside = above.find_map(|(then, now)| Some(now.join(folder.strip_prefix(then).ok()?)));
        let beside = beside.zip(self.path.file_name()).map(|(folder, name)| folder.join(name));
        beside.into_iter().chain([self.path.clone()]).find(|path| path.is_file())
    }
}

fn hash_at(path: &Path) -> Result<Option<String>> {
    path.exists().then(|| files::read(path).map(|bytes| hash::sha256(&bytes))).transpose()
}
