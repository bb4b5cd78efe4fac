//! Helps a user whose course is damaged, or whose update was cut short.
//!
//! Recovery needs no course that a language can read: `reset` and `update` go by the course file alone.

use std::path::Path;

use casebook_engine::home::CourseFile;

use crate::languages;

/// This file exists in a handout from before a merge's first change until after its last.
pub const UNFINISHED: &str = ".unfinished-handout.json";
pub(crate) const CUT_SHORT: &str = "an `update` or `handout` was cut short here; run it again to finish it";

pub(crate) fn is_cut_short(root: &Path) -> bool {
    root.join(UNFINISHED).exists()
}

/// Says what to type when the course in `root` cannot be read.
pub fn advice(root: &Path, file: &CourseFile) -> String {
    languages::recovery_advice(root, file, is_cut_short(root))
}
