//! Leaves out of a course the exercises whose manifests stop cargo.
//!
//! Cargo reads all of a workspace or none of it. So the course is copied, and in the copy those manifests are replaced.

mod copy;

use std::fs::{self, File};
use std::path::Path;

use anyhow::Result;
use casebook_course::course::Course;
use casebook_course::files;
use casebook_course::languages::rust::LOCK_FILE;
use casebook_course::languages::rust::resolve;

use self::copy::{MANIFEST, members, mirror};
use crate::languages::readable::{Broken, Readable};
use crate::languages::rust::manifests;

/// Keeps a broken exercise among the entries, or students' work on it would be taken for work on another.
const PLACEHOLDER: &str =
    "package = { name = \"@NAME@\", edition = \"2024\" }\ntest = [{ name = \"cases\", path = \"never-built.rs\" }]\n";

pub(super) fn copied(root: &Path, folder: &Path) -> Result<Readable> {
    let copy = folder.join("course");
    fs::create_dir_all(&copy)?;
    let lock = File::create(folder.join("lock"))?;
    lock.lock()?;
    let mut manifest = manifests::parsed(MANIFEST, &files::read_text(&root.join(MANIFEST))?)?;
    let exercises = members(root, &manifest);
    mirror(root, &copy, &exercises)?;
    let mut list = |members: &[String]| {
        for key in ["members", "default-members"] {
            manifest["workspace"][key] = manifests::listed(members.iter().map(String::as_str));
        }
        files::write(&copy.join(MANIFEST), manifest.to_string())?;
        // Cargo drops the versions that these members do not need.
        files::write(&copy.join(LOCK_FILE), files::read(&root.join(LOCK_FILE)).unwrap_or_default())
    };
    let mut sound = Vec::new();
    let mut left_out = Vec::new();
    for folder in exercises {
        sound.push(folder.clone());
        list(&sound)?;
        if let Err(cause) = resolve(&copy) {
            let cause = cause.root_cause().to_string().replace(&*copy.to_string_lossy(), &root.to_string_lossy());
            left_out.push(Broken { folder, tool: "cargo", cause });
            sound.pop();
        }
    }
    for (number, Broken { folder, .. }) in left_out.iter().enumerate() {
        let placeholder = PLACEHOLDER.replace("@NAME@", &format!("left-out-{number}"));
        files::write(&copy.join(folder).join(MANIFEST), placeholder)?;
        sound.push(folder.clone());
    }
    list(&sound)?;
    let mut course = Course::around(&copy)?;
    for entry in course.entries.iter_mut().filter(|it| left_out.iter().any(|out| out.folder == it.path(""))) {
        entry.home.name = entry.home.dir.file_name().unwrap_or_default().to_string_lossy().into_owned();
    }
    // Its builds hold its own paths, so they are kept apart from the course's.
    course.build_folder = folder.join("target");
    Ok(Readable { course, root: root.to_owned(), left_out, _lock: Some(lock) })
}
