//! Starts a course, or brings its copy of Casebook up to date.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anstream::println;
use anyhow::{Context, Result, bail, ensure};
use casebook_course::exit::Exit;
use casebook_course::tree::Tree;
use casebook_course::{course, files};
use casebook_engine::home::{COURSE_FILE, COURSE_FORMAT, CourseFile};
use casebook_engine::report::argument;
use casebook_engine::words::counted;
use casebook_engine::{hash, paths};

use super::scaffold;
use crate::embedded::{self, Embedded};
use crate::languages::Teaching;
use crate::languages::rust::bridge;
use crate::languages::{self};
use casebook_course::languages::rust::MANIFEST;

/// An upgrade removes from these whatever the new tools lack.
const SOURCE_FOLDERS: &[&str] =
    &["harness/src", "harness/engine/src", "harness/rust/src", "xtask/src", "xtask/course/src", "xtask/teach/src"];

/// Writes a course in `dir`, which no course may hold. Unless it `is_empty`, it has a first week.
pub fn start_course(dir: &Path, language: &str, is_empty: bool, sources: Embedded) -> Result<Exit> {
    let dir = located(dir)?;
    if let Some((root, _)) = CourseFile::find(&dir)? {
        bail!(
            "{} is a course already; nothing was written. Choose a folder outside it, or `--upgrade` it",
            root.display()
        );
    }
    start(&dir, languages::named(language)?, is_empty, sources)
}

/// Replaces the harness and the xtask of the course around `dir`.
pub fn upgrade_course(dir: &Path, sources: Embedded) -> Result<Exit> {
    let dir = located(dir)?;
    let Some((root, file)) = CourseFile::find(&dir)? else {
        bail!("there is no {COURSE_FILE} at or above {}, so nothing to upgrade", dir.display())
    };
    ensure!(file.handout.is_none(), "this is a handout; `update` refreshes it");
    bridge::add_if_needed(&root)?;
    upgrade(&root, sources)
}

fn located(dir: &Path) -> Result<PathBuf> {
    Ok(files::resolved(&std::path::absolute(dir).context("cannot find that folder")?))
}

fn start(root: &Path, language: &dyn Teaching, is_empty: bool, sources: Embedded) -> Result<Exit> {
    ensure!(!root.is_file(), "{} is a file; name a folder", files::shown(root));
    let own = scaffold::lacking_files(language, root, sources)?;
    let first_week = if is_empty { Tree::new() } else { language.first_week(sources)? };
    let manifest = format!("/{}", language.conventions().manifest);
    let places: Vec<_> = first_week.keys().filter_map(|path| path.strip_suffix(&manifest)).map(str::to_owned).collect();
    let transcripts = places.iter().map(|place| scaffold::transcript_of(place));
    let others = first_week.keys().filter(|path| places.iter().all(|place| !path.starts_with(place))).cloned();
    let needed = [COURSE_FILE.to_owned()].into_iter().chain(places.clone()).chain(transcripts).chain(others);
    scaffold::refuse_taken(root, needed, &first_week)?;
    scaffold::write_all(root, &own)?;
    // A new repository often has these already, and a course works without ours.
    for (path, text) in [("README.md", language.course_readme()), embedded::GIT_IGNORE, embedded::GIT_ATTRIBUTES] {
        match root.join(path).symlink_metadata() {
            Ok(_) => println!("kept your {path}"),
            Err(_) => files::write(&root.join(path), text)?,
        }
    }
    // This file comes last, since `init` refuses a course, and one that was cut short has to run again.
    files::write(&root.join(COURSE_FILE), format!("{{\"format\": {COURSE_FORMAT}}}\n"))?;
    if is_empty {
        println!("next: `casebook adopt` or `casebook new`, in {}", files::shown(root));
        return Ok(Exit::Done);
    }
    let exit = scaffold::add(language, root, &places, &first_week)?;
    let test = language.command_to_test_all();
    let xtask = language.conventions().words.verb_command;
    match exit {
        Exit::Done if root == files::resolved(Path::new(".")) => println!("next: `{test}`"),
        Exit::Done => println!("next: `cd {}` and `{test}`", argument(&files::shown(root))),
        _ => println!("the course is written; once it builds, run `{xtask} bless` in it"),
    }
    Ok(exit)
}

fn upgrade(root: &Path, sources: Embedded) -> Result<Exit> {
    let mut wanted: BTreeMap<String, Option<&str>> = BTreeMap::new();
    for old in SOURCE_FOLDERS.iter().flat_map(|folder| paths::files_under(&root.join(folder))) {
        wanted.insert(paths::slash_path(root, &old), None);
    }
    // A course without Rust has only the schema.
    let schema = sources.schema();
    let has_rust = root.join("xtask").exists() || root.join(MANIFEST).exists();
    let tools = sources.tools().filter(|(path, _)| has_rust || schema.contains_key(*path));
    wanted.extend(tools.map(|(path, text)| (path.to_owned(), Some(text))));
    wanted.retain(|path, text| {
        hash::content_hash_at(&root.join(path)) != text.map(|text| hash::content_hash(text.as_bytes()))
    });
    if wanted.is_empty() {
        println!("harness/ and xtask/ are this program's already; to get newer ones, run a newer `casebook`");
        return Ok(Exit::Done);
    }
    // The author may have changed these files.
    let backup = files::unused_path(&course::usual_scratch(root).join("before-upgrade"));
    for (path, text) in &wanted {
        let kept = backup.join(path);
        let path = root.join(path);
        if path.exists() {
            files::write(&kept, files::read(&path)?)?;
        }
        match text {
            Some(text) => files::write(&path, text)?,
            None => files::remove(&path)?,
        }
    }
    println!("changed {} in harness/ and xtask/", counted(wanted.len(), "file"));
    if backup.exists() {
        println!("the old ones are in {}", files::shown(&backup));
    }
    Ok(Exit::Done)
}
