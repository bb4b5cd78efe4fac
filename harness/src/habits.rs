//! What code may do, going by its words. A wrong yes costs only speed.

use std::ops::BitOr;
use std::path::Path;

use crate::manifest::Manifest;
use crate::sources;

/// Without one of these words, safe Rust has no way to leave something behind for the next call.
const LASTING_EFFECTS: &[&str] = &[
    "static",
    "thread_local",
    "unsafe",
    "spawn",
    "Command",
    "set_current_dir",
    "set_var",
    "set_hook",
    "take_hook",
    "forget",
    "leak",
    "ManuallyDrop",
    "include",
    "fs",
    "net",
];
/// The usual ways in which one input comes to give different answers.
const CHANCE: &[&str] = &["HashMap", "HashSet", "RandomState", "SystemTime", "rand", "fastrand"];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Habits {
    /// One call could affect a later one in the same process.
    pub keeps_state: bool,
    /// The same call could give another outcome.
    pub varies: bool,
}

impl Habits {
    pub fn of_exercise(dir: &Path) -> Self {
        let manifest = Manifest::of(dir);
        let keeps_state = manifest.has_other_code || manifest.unusual_dependencies().next().is_some();
        let rust = sources::all(dir).into_iter().filter(|path| path.extension().is_some_and(|it| it == "rs"));
        let of_file = |path| match std::fs::read(path) {
            Ok(source) => Self::of_source(&source),
            Err(_) => Self { keeps_state: true, varies: true },
        };
        rust.map(of_file).fold(Self { keeps_state, varies: false }, Self::bitor)
    }

    pub fn of_source(source: &[u8]) -> Self {
        let source = String::from_utf8_lossy(source);
        let words = source.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '\'');
        let of_word = |word| Self { keeps_state: LASTING_EFFECTS.contains(&word), varies: CHANCE.contains(&word) };
        words.map(of_word).fold(Self { keeps_state: source.contains("#[path"), varies: false }, Self::bitor)
    }
}

impl BitOr for Habits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { keeps_state: self.keeps_state || other.keeps_state, varies: self.varies || other.varies }
    }
}
