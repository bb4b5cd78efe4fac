//! What the name of an entry in a download says.

use super::identity::Identity;
use crate::formats::time::Time;

/// One entry at the top of a download.
#[derive(Default)]
pub struct Delivery {
    pub from: Identity,
    /// The entry would be one of theirs, if its name were read in another way.
    pub(crate) rival_ids: Vec<String>,
    /// The platform gave this one file this number.
    pub(crate) upload_id: Option<String>,
    /// It tells one attempt from another.
    pub time: Option<Time>,
    pub is_late: bool,
    /// The entry is text or a link, typed into the platform's own page.
    pub(crate) is_typed: bool,
    /// The entry is the platform's own note of an attempt.
    pub(crate) is_receipt: bool,
    /// The student called the file this. A student's folder has no name.
    pub file_name: String,
}

pub(crate) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
