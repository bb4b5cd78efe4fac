//! Blackboard's downloads are recognised, so that none is misread.

use anyhow::Result;

use super::{Delivery, Platform, is_number, refuse};

pub struct Blackboard;

impl Platform for Blackboard {
    /// `ASSIGNMENT_USERNAME_attempt_2026-03-01-23-59-59[_FILENAME]`, where the word `attempt` may be translated.
    fn delivery(&self, name: &str, _is_file: bool) -> Result<Option<Delivery>> {
        let is_time = |part: &str| {
            let numbers = part.split('.').next().unwrap_or_default().split('-');
            numbers.map(|number| is_number(number).then_some(number.len())).eq([4, 2, 2, 2, 2, 2].map(Some))
        };
        if name.split('_').skip(3).any(is_time) { refuse("Blackboard", name) } else { Ok(None) }
    }
}
