//! One student of a class: who they are, what they handed in, and when.

use casebook_course::bundle::Item;

use crate::formats::time::Time;
use crate::platforms::{self, Contact, Identity, Platform, Roster, Unmatched};

#[derive(Clone, Default)]
pub struct Student {
    pub identity: Identity,
    /// The other ids that the names of their files could be read to give.
    pub rival_ids: Vec<String>,
    /// A Classroom roster gives this.
    pub contact: Option<Contact>,
    /// This is their place in the gradebook, once it has been found.
    pub row: Option<usize>,
    /// If the work is not theirs alone, and came under another name.
    pub shares: Option<Shared>,
    /// The names of their latest attempt in the download.
    pub entries: Vec<String>,
    pub earlier_attempts: usize,
    pub time: Option<Time>,
    /// Whether the time is from the gradebook, which may be older than the download.
    pub is_timed_by_gradebook: bool,
    /// The platform has this deadline for them.
    pub due: Option<Time>,
    /// The platform's own extension.
    pub extended_to: Option<Time>,
    pub is_late: bool,
    pub is_draft: bool,
    /// Whether they typed text or a link into the platform's own page.
    pub has_typed: bool,
    /// By path within the submission.
    pub items: Vec<(String, Item)>,
}

#[derive(Clone, Default)]
pub struct Shared {
    pub from: Identity,
    /// Otherwise it is from another student.
    pub is_group: bool,
    /// The student whom their `with` names.
    pub partner: Option<Identity>,
    /// The platform has this deadline and this extension for that student.
    pub due: Option<Time>,
    pub extended_to: Option<Time>,
    /// Whether they handed in other work, which is not graded.
    pub has_other_work: bool,
}

impl Student {
    pub fn row_in(&self, roster: &Roster) -> Result<usize, Unmatched> {
        match (self.row, &self.contact) {
            (Some(row), _) => Ok(row),
            (None, Some(contact)) => roster.find_by_contact(contact),
            (None, None) => roster.find(&self.identity, &self.rival_ids),
        }
    }

    /// Gives the platform through which the work came.
    pub fn platform(&self) -> Option<&'static dyn Platform> {
        platforms::of(self.sender())
    }

    /// The student or the group in whose name the work came.
    pub fn sender(&self) -> &Identity {
        self.shares.as_ref().map_or(&self.identity, |shared| &shared.from)
    }
}
