//! What course platforms send and expect: the names in a download, the gradebook, and the zip of feedback.
//!
//! **A new platform** is one file here that implements [`Platform`], and an entry in `ALL`. The help of
//! `grade --gradebook` names the platforms for users.
//!
//! Classroom 50 has only a roster, so it needs no [`Platform`]. Gradescope runs the grader itself: see `autograder`.

mod blackboard;
mod brightspace;
mod canvas;
pub(crate) mod classroom;
mod common;
mod moodle;

pub use self::common::delivery::Delivery;
pub use self::common::identity::{Contact, Identity};
pub use self::common::platform::{Page, Platform};
pub use self::common::roster::{OutOf, Roster, Unmatched};

/// Canvas is last, since the others' names can look like its own.
/// Gradebooks are tried in the opposite order, since Moodle's test of one is the loosest.
pub(crate) const ALL: [&dyn Platform; 4] =
    [&moodle::Moodle, &blackboard::Blackboard, &brightspace::Brightspace, &canvas::Canvas];

/// Gives the platform whose id this student or group has.
pub fn of(identity: &Identity) -> Option<&'static dyn Platform> {
    named(identity.id.as_ref()?.0)
}

pub fn named(name: &str) -> Option<&'static dyn Platform> {
    ALL.into_iter().find(|platform| platform.name() == name)
}

/// Gives the platform that `is_of` holds for most often, and the first of equals.
pub(crate) fn commonest<T>(all: &[T], is_of: impl Fn(&dyn Platform, &T) -> bool) -> Option<&'static dyn Platform> {
    let counts = ALL.map(|platform| (platform, all.iter().filter(|it| is_of(platform, it)).count()));
    counts.into_iter().rev().filter(|(_, count)| *count > 0).max_by_key(|(_, count)| *count).map(|(it, _)| it)
}

/// There is none for a name that no platform gave. A student's part of it can look like any, so `usual` goes first.
pub(crate) fn delivery(name: &str, is_file: bool, usual: Option<&dyn Platform>) -> Option<Delivery> {
    usual.and_then(|it| it.delivery(name, is_file)).or_else(|| ALL.iter().find_map(|it| it.delivery(name, is_file)))
}

pub(crate) fn settle<'a>(deliveries: impl Iterator<Item = &'a mut Delivery>) {
    let mut rest: Vec<_> = deliveries.collect();
    for platform in ALL {
        let is_its = |it: &mut &mut Delivery| of(&it.from).is_some_and(|it| it.name() == platform.name());
        platform.settle(&mut rest.extract_if(.., is_its).collect::<Vec<_>>());
    }
}
