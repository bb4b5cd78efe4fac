//! Brightspace's downloads are recognised, so that none is misread.

use anyhow::Result;

use super::{Delivery, Platform, is_number, refuse};

pub struct Brightspace;

impl Platform for Brightspace {
    /// `USERID-ASSIGNMENTID - First Last - Dec 5, 2026 1149 AM[ - FILENAME]`
    fn delivery(&self, name: &str, _is_file: bool) -> Result<Option<Delivery>> {
        let ids =
            name.split_once(" - ").filter(|(_, rest)| rest.contains("- ")).and_then(|(ids, _)| ids.split_once('-'));
        match ids {
            Some((user, assignment)) if is_number(user) && is_number(assignment) => refuse("Brightspace", name),
            _ => Ok(None),
        }
    }
}
