//! What course platforms send and expect. Each is one file, behind [`Platform`].

mod blackboard;
mod brightspace;
mod canvas;
pub mod classroom;
mod common;
mod moodle;

use anyhow::Result;

pub use self::common::roster::{OutOf, Roster, Unmatched};
use crate::formats::sheet::Sheet;
use crate::formats::time::Time;

/// Canvas is last, since the others' names can look like its own.
pub const ALL: [&dyn Platform; 4] =
    [&moodle::Moodle, &blackboard::Blackboard, &brightspace::Brightspace, &canvas::Canvas];

pub trait Platform {
    fn name(&self) -> &'static str;

    /// Reads the name of an entry of a download, if it is in this platform's form.
    fn delivery(&self, name: &str, is_file: bool) -> Option<Delivery>;

    /// Corrects what only all of its deliveries together can tell.
    fn settle(&self, _deliveries: &mut [&mut Delivery]) {}

    /// Corrects what only its gradebook can tell of these senders, who each come with their rival ids.
    fn identify(&self, _senders: Vec<(&mut Identity, &mut Vec<String>)>, _roster: &Roster) {}

    /// Reads a gradebook, if it is in this platform's form. `column` is the title that the instructor gave.
    fn roster(&self, sheet: &Sheet, column: Option<&str>) -> Result<Option<Roster>>;

    /// A student's file in the zip of feedback, or why they can have none. `entries` are their names in the download.
    fn feedback(&self, _student: &Identity, _entries: &[String], _page: &Page) -> Result<Returned> {
        Ok(Err("the platform takes no files in bulk"))
    }

    /// Gives the reason why it gets no feedback unless its own gradebook has vouched for the students.
    fn doubt_without_gradebook(&self) -> Option<Unmatched> {
        None
    }

    /// Whether it shows the feedback on a group's work to every member.
    fn gives_feedback_to_groups(&self) -> bool {
        false
    }

    /// Whether feedback for `sender` may reach others. `name_in_row` is the name that the gradebook has for that id.
    fn may_be_a_group(&self, _sender: &Identity, _name_in_row: Option<&str>) -> bool {
        false
    }

    /// Staff have to take this step before they upload the marks of a group's members.
    fn step_for_groups(&self) -> Option<&'static str> {
        None
    }

    fn marks_step(&self) -> &'static str;

    fn feedback_step(&self) -> &'static str {
        "Upload feedback.zip to the platform."
    }

    /// Whether the times of submission are in its gradebook, and not in its download.
    fn has_times_in_gradebook(&self) -> bool {
        false
    }

    /// Whether its download says of everyone if they were late.
    fn flags_lateness(&self) -> bool {
        false
    }

    /// For an instructor who takes a penalty for lateness.
    fn penalty_warning(&self) -> Option<&'static str> {
        None
    }
}

/// One student's feedback, in two forms.
pub struct Page {
    pub html: String,
    pub text: String,
}

pub type Returned = Result<(String, Vec<u8>), Unmatched>;

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Identity {
    pub name: String,
    /// A platform's name, and its id for the student or their group.
    pub id: Option<(&'static str, String)>,
}

impl Identity {
    pub fn label(&self) -> String {
        let id = self.id.as_ref().filter(|(_, id)| *id != self.name);
        id.map_or_else(|| self.name.clone(), |(_, id)| format!("{} ({id})", self.name))
    }

    pub fn platform(&self) -> Option<&'static dyn Platform> {
        named(self.id.as_ref()?.0)
    }
}

pub fn named(name: &str) -> Option<&'static dyn Platform> {
    ALL.into_iter().find(|platform| platform.name() == name)
}

/// One entry at the top of a download.
#[derive(Default)]
pub struct Delivery {
    pub from: Identity,
    /// Whose it would be, if its name can be read in other ways.
    pub rival_ids: Vec<String>,
    /// The platform's number for this one file.
    pub upload_id: Option<String>,
    /// It tells one attempt from another.
    pub time: Option<Time>,
    pub is_late: bool,
    /// Text or a link, typed into the platform's own page.
    pub is_typed: bool,
    /// The platform's own note of an attempt.
    pub is_receipt: bool,
    /// What the student called it. A student's folder has no name.
    pub file_name: String,
}

/// The one that `is_of` holds for most often, and the first of equals.
pub fn commonest<T>(all: &[T], is_of: impl Fn(&dyn Platform, &T) -> bool) -> Option<&'static dyn Platform> {
    let counts = ALL.map(|platform| (platform, all.iter().filter(|it| is_of(platform, it)).count()));
    counts.into_iter().rev().filter(|(_, count)| *count > 0).max_by_key(|(_, count)| *count).map(|(it, _)| it)
}

/// There is none for a name that no platform gave. A student's part of it can look like any, so `usual` goes first.
pub fn delivery(name: &str, is_file: bool, usual: Option<&dyn Platform>) -> Option<Delivery> {
    usual.and_then(|it| it.delivery(name, is_file)).or_else(|| ALL.iter().find_map(|it| it.delivery(name, is_file)))
}

pub fn settle<'a>(deliveries: impl Iterator<Item = &'a mut Delivery>) {
    let mut rest: Vec<_> = deliveries.collect();
    for platform in ALL {
        let is_its = |it: &mut &mut Delivery| it.from.platform().is_some_and(|it| it.name() == platform.name());
        platform.settle(&mut rest.extract_if(.., is_its).collect::<Vec<_>>());
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
