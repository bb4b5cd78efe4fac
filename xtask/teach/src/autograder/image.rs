//! The parts of the upload that install Rust and any Python in Gradescope's image, and build Casebook there.

use anyhow::{Context, Result};
use casebook_course::build::Built;
use casebook_course::course::{Course, Entry};
use casebook_course::files;
use casebook_course::languages::rust::{LOCK_FILE, MANIFEST};
use casebook_course::tree::{self, Tree};
use casebook_engine::text;
use casebook_rust::FORMATTER_SETTINGS;

use crate::embedded::Embedded;
use crate::languages::rust::{is_in_rust, manifests};
use crate::languages::{self, python};

/// Gives the manifests of a course that has only these exercises, and the settings that its rules follow.
pub(crate) fn manifests(course: &Course, entries: &[&Entry], built: &Built, tools: Embedded) -> Result<Tree> {
    let crates: Vec<_> = entries.iter().filter(|entry| is_in_rust(entry)).collect();
    let mut all = Tree::new();
    let mut root = manifests::OF_A_NEW_COURSE.to_owned();
    if crates.is_empty() {
        all.extend(
            tools.0.iter().filter(|(path, _)| *path == LOCK_FILE).map(|&(path, text)| (path.to_owned(), text.into())),
        );
    } else {
        root = files::read_text(&course.root.join(MANIFEST))?;
        let settings = Some(course.root.join(FORMATTER_SETTINGS)).filter(|path| path.is_file());
        all = tree::read(&course.root, settings.into_iter().chain([course.root.join(LOCK_FILE)]))?;
    }
    let folders: Vec<_> = crates.iter().map(|entry| entry.path("")).collect();
    all.insert(MANIFEST.to_owned(), manifests::root(&root, &folders)?.into());
    for entry in crates {
        all.insert(entry.path(MANIFEST), manifests::exercise(entry)?.into());
    }
    all.extend(python::requirements(entries, built)?.map(|text| ("requirements.txt".to_owned(), text.into())));
    Ok(all)
}

/// Gives the two scripts that Gradescope runs. They pass `flags` to `autograder run`.
///
/// A language's name in capitals, as in `@RUST@`, stands for the instructor's version, if an exercise is in it.
pub(crate) fn scripts(entries: &[&Entry], flags: &str) -> Result<Tree> {
    let mut setup = include_str!("setup.in").to_owned();
    for language in languages::ALL {
        let name = language.conventions().name;
        let version = languages::first_in(*language, entries).map(version_for).transpose()?.unwrap_or_default();
        setup = setup.replace(&format!("@{}@", name.to_uppercase()), &version);
    }
    let scripts = [("setup.sh", &*setup), ("run_autograder", include_str!("run.in"))];
    Ok(scripts.map(|(name, text)| (name.to_owned(), text::with_lf(&text.replace("@FLAGS@", flags)).into())).into())
}

fn version_for(entry: &Entry) -> Result<String> {
    let line = entry.language.toolchain()?.version;
    Ok(line.split(' ').nth(1).context("the toolchain gave no version")?.to_owned())
}
