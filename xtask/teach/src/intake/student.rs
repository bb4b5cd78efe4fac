//! One student of a class: who they are, what they handed in, and when.

use casebook_course::bundle::Item;

use crate::formats::time::Time;
use crate::platforms::{self, Contact, Identity, Platform, Roster, Unmatched};

#[derive(Clone, Default)]
pub struct Student {
    pub identity: Identity,

    pub(crate) rival_ids: Vec<String>,

    pub(crate) contact: Option<Contact>,
    /// This is their place in the gradebook, once it has been found.
    pub row: Option<usize>,

    pub(crate) shares: Option<SharedWork>,
    /// Their latest attempt has these names in the download.
    pub entries: Vec<String>,
    pub earlier_attempts: usize,
    pub time: Option<Time>,

    pub(crate) is_timed_by_gradebook: bool,
    /// The platform has this deadline for them.
    pub due: Option<Time>,

    pub(crate) extended_to: Option<Time>,
    pub is_late: bool,
    pub(crate) is_draft: bool,

    pub(crate) has_typed: bool,
    /// Each item has its path within the submission.
    pub items: Vec<(String, Item)>,
}

#[derive(Clone, Default)]
pub struct SharedWork {
    pub from: Identity,

    pub(crate) is_group: bool,

    pub(crate) partner: Option<Identity>,
    /// The platform has this deadline and this extension for that student.
    pub due: Option<Time>,
    pub(crate) extended_to: Option<Time>,

    pub(crate) has_other_work: bool,
}

impl Student {
    pub(crate) fn row_in(&self, roster: &Roster) -> Result<usize, Unmatched> {
        match (self.row, &self.contact) {
            (Some(row), _) => Ok(row),
            (None, Some(contact)) => roster.find_by_contact(contact),
            (None, None) => roster.find(&self.identity, &self.rival_ids),
        }
    }

    pub(crate) fn platform(&self) -> Option<&'static dyn Platform> {
        platforms::of(self.sender())
    }

    pub(crate) fn sender(&self) -> &Identity {
        self.shares.as_ref().map_or(&self.identity, |shared| &shared.from)
    }
}
