//! Finds what a student has done to the files of an exercise in a handout.

use std::collections::BTreeSet;

use crate::declarations::REPAIRED;
use crate::hash;
use crate::home::{Enclosure, Home};

/// Lists the files of a handout's exercise that are not as handed out, and its new sources. Paths are from the root.
pub fn edited(home: &Home) -> Vec<String> {
    let Enclosure::Handout { files, .. } = &home.enclosure else { return Vec::new() };
    let present = home.conventions.sources_in(&home.dir);
    let paths: BTreeSet<_> = files.keys().cloned().chain(present.iter().map(|path| home.relative(path))).collect();
    paths.into_iter().filter(|path| hash::content_hash_at(&home.root.join(path)).as_ref() != files.get(path)).collect()
}

/// Says whether anything that is handed in has been edited.
pub fn has_started(home: &Home) -> bool {
    edited(home).iter().any(|path| is_handed_in(home, path))
}

pub(crate) fn has_edited_the_repair(home: &Home) -> bool {
    edited(home).iter().any(|path| home.conventions.belongs_to(path, &home.relative(&home.dir), REPAIRED))
}

/// Says whether the student hands in the file at `path`, which is from the root.
pub fn is_handed_in(home: &Home, path: &str) -> bool {
    home.conventions.belongs_to(path, &home.relative(&home.dir), REPAIRED)
        || [home.own_table(), home.answers()].into_iter().flatten().any(|own| own == path)
}

/// Names the file or the folder in which the student writes the repair.
pub fn place_to_edit(home: &Home) -> String {
    match &home.conventions.files_of(&home.dir, REPAIRED)[..] {
        [only] => home.relative(only),
        _ => format!("{}/{}", home.relative(&home.dir), home.conventions.folder_of(REPAIRED)),
    }
}
