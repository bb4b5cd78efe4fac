//! Puts an exercise back as it was handed out, and backs up the student's work.

use std::path::Path;

use anyhow::{Result, bail};
use casebook_engine::home::{CourseFile, HandedOut};
use casebook_engine::report::visible;

use crate::course::{self, Course};
use crate::plumbing::files;
use crate::plumbing::tree::Tree;
use crate::{handed_out, languages};

/// Resets `exercise` in the handout around `here`. It adds what it did to `log`, even if it then fails.
pub fn run(here: &Path, exercise: &str, log: &mut String) -> Result<()> {
    // Only the course file is read, since a language may be unable to read a course with a broken or missing exercise.
    let found = CourseFile::find(here)?;
    let Some((root, Some(exercises))) = found.map(|(root, file)| (root, file.handout)) else {
        bail!("`reset` is for a student's handout; in a course, `repaired` is the worked repair")
    };
    let places: Vec<_> = exercises.iter().map(|(name, it)| (name.as_str(), root.join(&it.path))).collect();
    let (name, _) = places[course::position_of(exercise, &places)?];
    let HandedOut { path: folder, own_table, answers, .. } = &exercises[name];
    let mut originals = handed_out::originals_of(&root, name)?;

    let mut kept = Vec::new();
    if let Some(path) = own_table
        && handed_out::differing(&root, &originals).contains(path)
        && let Ok(present) = files::read(&root.join(path))
    {
        originals.insert(path.clone(), handed_out::with_cases_of(&originals[path], &present));
        kept.push(("cases", path));
    }
    let mut edited = handed_out::differing(&root, &originals);
    if let Some(path) = answers
        && edited.contains(path)
        && root.join(path).exists()
    {
        edited.retain(|other| other != path);
        kept.push(("answers", path));
    }
    let work = handed_out::work(&root, folder, languages::conventions_of(&exercises[name]))?;
    edited.extend(work.into_keys().filter(|path| !originals.contains_key(path)));
    restore(&root, name, &edited, &originals, log)?;
    restore_harmful_root_manifests(&root, folder, log)?;

    for (what, path) in kept {
        let path = visible::line(path);
        *log += &format!("kept your {what}; to start those over too, delete {path} and reset again\n");
    }
    if log.is_empty() {
        *log += &format!("{name} is as handed out already\n");
    }
    require_listed(&root, folder)
}

/// Other exercises may need an edit to a root manifest, so it stays while it does no harm to the one in `folder`.
fn restore_harmful_root_manifests(root: &Path, folder: &str, log: &mut String) -> Result<()> {
    let mut originals = Tree::new();
    for (manifest, copy) in languages::ROOT_MANIFESTS {
        // An older handout has no such copy.
        if let Ok(bytes) = files::read(&root.join(copy)) {
            originals.insert(manifest.to_string(), bytes);
        }
    }
    let edited = handed_out::differing(root, &originals);
    let is_harmless = || require_listed(root, folder).is_ok() && languages::check_dependencies(root).is_ok();
    if edited.is_empty() || is_harmless() {
        return Ok(());
    }
    restore(root, "workspace", &edited, &originals, log)
}

/// Fails, and says what to do, unless the course can be read and its language would run the exercise.
fn require_listed(root: &Path, folder: &str) -> Result<()> {
    Course::around(root)?.refuse_strays(folder.trim_start_matches("exercises/"))
}

/// Backs up the `edited` files, and makes each its original, or removes it if it has none.
fn restore(root: &Path, purpose: &str, edited: &[String], originals: &Tree, log: &mut String) -> Result<()> {
    let backup = handed_out::back_up(root, purpose, edited)?;
    for path in edited {
        let action = match originals.get(path) {
            Some(bytes) => {
                files::write(&root.join(path), bytes)?;
                "restored"
            }
            None => {
                files::remove(&root.join(path))?;
                "removed"
            }
        };
        *log += &format!("{action} {}\n", visible::line(path));
    }
    if backup.exists() {
        *log += &format!("your work is in {}\n", files::shown(&backup));
    }
    Ok(())
}
