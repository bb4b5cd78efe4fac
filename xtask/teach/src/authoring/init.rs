//! Starts a course, or brings its copy of Casebook up to date.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anstream::println;
use anyhow::{Context, Result, bail, ensure};
use casebook_course::exit::Exit;
use casebook_course::tree::Tree;
use casebook_course::{course, files};
use casebook_engine::home::{COURSE_FILE, COURSE_FORMAT, CourseFile};
use casebook_engine::report::{self, argument};
use casebook_engine::words::counted;
use casebook_engine::{hash, paths};

use super::scaffold;
use crate::embedded::{self, Embedded};
use crate::languages::{self, Template};

const FIRST_WEEK: &str = "week-01";
const FIRST_EXERCISE: &str = "word-count";
/// An upgrade removes from these whatever the new tools lack.
const SOURCE_FOLDERS: &[&str] =
    &["harness/src", "harness/engine/src", "harness/rust/src", "xtask/src", "xtask/course/src", "xtask/teach/src"];
/// A new repository often has these already, and a course works without ours.
const OPTIONAL_FILES: &[(&str, &str)] =
    &[("README.md", include_str!("../templates/course/readme.in")), embedded::GIT_IGNORE, embedded::GIT_ATTRIBUTES];

/// Writes a course with one exercise in `dir`, which no course may hold.
pub fn start_course(dir: &Path, sources: Embedded) -> Result<Exit> {
    let dir = located(dir)?;
    if let Some((root, _)) = CourseFile::find(&dir)? {
        bail!(
            "{} is a course already; nothing was written. Choose a folder outside it, or `--upgrade` it",
            root.display()
        );
    }
    start(&dir, sources)
}

/// Replaces the harness and the xtask of the course around `dir`.
pub fn upgrade_course(dir: &Path, sources: Embedded) -> Result<Exit> {
    let dir = located(dir)?;
    let Some((root, file)) = CourseFile::find(&dir)? else {
        bail!("there is no {COURSE_FILE} at or above {}, so nothing to upgrade", dir.display())
    };
    ensure!(file.handout.is_none(), "this is a handout; `update` refreshes it");
    upgrade(&root, sources)
}

fn located(dir: &Path) -> Result<PathBuf> {
    Ok(files::resolved(&std::path::absolute(dir).context("cannot find that folder")?))
}

fn start(root: &Path, sources: Embedded) -> Result<Exit> {
    ensure!(!root.is_file(), "{} is a file; name a folder", files::shown(root));
    let language = languages::DEFAULT;
    let own = language.course_files().into_iter().chain(sources.0.iter().copied());
    let own: Tree = own.map(|(path, text)| (path.to_string(), text.as_bytes().to_vec())).collect();
    let exercise = format!("exercises/{FIRST_WEEK}/{FIRST_EXERCISE}");
    let transcript = format!("fixtures/transcripts/{FIRST_EXERCISE}.txt");
    let needed = ["harness", "xtask", casebook_course::languages::rust::LOCK_FILE, COURSE_FILE, &exercise, &transcript];
    let needed = language.course_places().iter().copied().chain(needed);
    let taken: Vec<_> = needed.filter(|path| scaffold::is_taken(root, path, &own)).map(str::to_owned).collect();
    ensure!(taken.is_empty(), "{} holds {} already; nothing was written", root.display(), report::some_of(&taken, 4));
    own.iter().try_for_each(|(path, bytes)| files::write(&root.join(path), bytes))?;
    for (path, text) in OPTIONAL_FILES {
        match root.join(path).symlink_metadata() {
            Ok(_) => println!("kept your {path}"),
            Err(_) => files::write(&root.join(path), text)?,
        }
    }
    // This file comes last, since `init` refuses a course, and one that was cut short has to run again.
    files::write(&root.join(COURSE_FILE), format!("{{\"format\": {COURSE_FORMAT}}}\n"))?;
    let exit = scaffold::add(language, root, FIRST_WEEK, FIRST_EXERCISE, Template::default())?;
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
    wanted.extend(sources.tools().map(|(path, text)| (path.to_owned(), Some(text))));
    wanted.retain(|path, text| {
        hash::content_hash_at(&root.join(path)) != text.map(|text| hash::content_hash(text.as_bytes()))
    });
    if wanted.is_empty() {
        println!("harness/ and xtask/ are this program's already; to get newer ones, run a newer `cargo casebook`");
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
