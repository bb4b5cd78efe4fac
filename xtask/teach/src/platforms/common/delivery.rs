//! What the name of an entry in a download says.

use super::identity::Identity;
use crate::formats::time::Time;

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

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
