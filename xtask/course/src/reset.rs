use std::path::Path;

use anstream::print;
use anyhow::{Result, bail};
use casebook_engine::home::{CourseFile, HandedOut};
use casebook_engine::report::visible;

use crate::course::{self, Course};
use crate::exit::Exit;
use crate::tree::Tree;
use crate::{files, handed_out};

const MANIFEST: &str = "Cargo.toml";

/// Put an exercise back as it was handed out, keeping a backup of your work
#[derive(clap::Args)]
pub struct Reset {
    pub exercise: String,
}

impl Reset {
    pub fn run(self) -> Result<Exit> {
        let mut deeds = String::new();
        let done = self.in_folder(&std::env::current_dir()?, &mut deeds);
        print!("{deeds}");
        done.map(|()| Exit::Done)
    }

    /// Tells `deeds` what it did, which may be something even if it fails.
    pub fn in_folder(&self, here: &Path, deeds: &mut String) -> Result<()> {
        // Not through cargo, which cannot read a workspace with a broken or missing exercise.
        let found = CourseFile::find(here)?;
        let Some((root, Some(exercises))) = found.map(|(root, file)| (root, file.handout)) else {
            bail!("`reset` is for a student's handout; in a course, `repaired` is the worked repair")
        };
        let places: Vec<_> = exercises.iter().map(|(name, it)| (name.as_str(), root.join(&it.path))).collect();
        let name = places[course::position_of(&self.exercise, &places)?].0;
        let HandedOut { path: folder, own_table, answers, .. } = &exercises[name];
        let mut originals = handed_out::originals_of(&root, name)?;
        let filled = handed_out::differing(&root, &originals).into_iter().find(|it| Some(it) == own_table.as_ref());
        let filled = filled.and_then(|path| Some((files::read(&root.join(&path)).ok()?, path)));
        if let Some((present, path)) = &filled {
            originals.insert(path.clone(), handed_out::with_cases_of(&originals[path], present));
        }
        let mut edited = handed_out::differing(&root, &originals);
        let is_answered = |path: &mut String| Some(&*path) == answers.as_ref() && root.join(path).exists();
        let answered = edited.extract_if(.., is_answered).last();
        let work = handed_out::work(&root, folder)?;
        edited.extend(work.into_keys().filter(|path| !originals.contains_key(path)));
        restore(&root, name, &edited, &originals, deeds)?;

        // Other exercises may need an edit to the root manifest, so it stays while it does no harm.
        let original = files::read(&root.join(handed_out::ORIGINAL_MANIFEST));
        let originals = Tree::from_iter(original.map(|bytes| (MANIFEST.to_owned(), bytes)));
        let edited = handed_out::differing(&root, &originals);
        if !edited.is_empty()
            && require_listed(&root, folder).and_then(|()| crate::languages::rust::resolve(&root)).is_err()
        {
            restore(&root, "workspace", &edited, &originals, deeds)?;
        }
        for (what, path) in
            filled.map(|(_, path)| ("cases", path)).into_iter().chain(answered.map(|it| ("answers", it)))
        {
            *deeds += &format!(
                "kept your {what}; to start those over too, delete {} and reset again\n",
                visible::line(&path)
            );
        }
        if deeds.is_empty() {
            *deeds += &format!("{name} is as handed out already\n");
        }
        require_listed(&root, folder)
    }
}

/// Fails, with the way out, unless cargo reads the workspace and finds the exercise in it.
fn require_listed(root: &Path, folder: &str) -> Result<()> {
    Course::around(root)?.refuse_strays(folder.trim_start_matches("exercises/"))
}

/// Backs up the `edited` files, and makes each its original, or removes it if it has none.
fn restore(root: &Path, purpose: &str, edited: &[String], originals: &Tree, deeds: &mut String) -> Result<()> {
    let backup = handed_out::back_up(root, purpose, edited)?;
    for path in edited {
        let deed = match originals.get(path) {
            Some(bytes) => files::write(&root.join(path), bytes).map(|()| "restored")?,
            None => files::remove(&root.join(path)).map(|()| "removed")?,
        };
        *deeds += &format!("{deed} {}\n", visible::line(path));
    }
    if backup.exists() {
        *deeds += &format!("your work is in {}\n", files::shown(&backup));
    }
    Ok(())
}
