//! One student of a class: who they are, what they handed in, and when.

use casebook_course::bundle::Item;

use crate::formats::time::Time;
use crate::platforms::{self, Contact, Identity, Platform, Roster, Unmatched};
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Student {
    pub identity: Identity,
    /// A roster or a gradebook may have changed the identity since.
    #[serde(skip)]
    pub(crate) label_in_download: String,
    /// The names of their files could be read to give these other ids.
    pub(crate) rival_ids: Vec<String>,
    /// A Classroom roster gives this.
    pub(crate) contact: Option<Contact>,
    /// This is their place in the gradebook, once it has been found.
    pub row: Option<usize>,
    /// This is set if the work is not theirs alone, and came under another name.
    pub(crate) shares: Option<SharedWork>,
    /// Their latest attempt has these names in the download.
    pub entries: Vec<String>,
    pub earlier_attempts: usize,
    pub time: Option<Time>,
    /// A time from the gradebook may be older than the download.
    pub(crate) is_timed_by_gradebook: bool,
    /// The platform has this deadline for them.
    pub due: Option<Time>,
    /// The platform has extended their deadline to this.
    pub(crate) extended_to: Option<Time>,
    pub is_late: bool,
    pub(crate) is_draft: bool,
    /// They typed text or a link into the platform's own page.
    pub(crate) has_typed: bool,
    /// Each item has its path within the submission.
    #[serde(skip)]
    pub items: Vec<(String, Item)>,
    /// Their work is at this position in the download. There is none for one who handed in no file.
    pub(crate) work: Option<usize>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SharedWork {
    pub from: Identity,
    /// Work that is not a group's is from another student.
    pub(crate) is_group: bool,
    /// Their `with` names this student.
    pub(crate) partner: Option<Identity>,
    /// The platform has this deadline and this extension for that student.
    pub due: Option<Time>,
    pub(crate) extended_to: Option<Time>,
    /// They handed in other work too, which is not graded.
    pub(crate) has_other_work: bool,
}

impl Student {
    pub(crate) fn without_files(&self) -> Self {
        Self { items: Vec::new(), ..self.clone() }
    }

    pub(crate) fn row_in(&self, roster: &Roster) -> Result<usize, Unmatched> {
        match (self.row, &self.contact) {
            (Some(row), _) => Ok(row),
            (None, Some(contact)) => roster.find_by_contact(contact),
            (None, None) => roster.find(&self.identity, &self.rival_ids),
        }
    }

    /// Gives the platform through which the work came.
    pub(crate) fn platform(&self) -> Option<&'static dyn Platform> {
        platforms::of(self.sender())
    }

    /// Gives the student or the group in whose name the work came.
    pub(crate) fn sender(&self) -> &Identity {
        self.shares.as_ref().map_or(&self.identity, |shared| &shared.from)
    }
}
