//! What the volunteers can look up.

use super::Desk;
use crate::{Refusal, Reply};

impl Desk {
    pub(super) fn member_report(&self, member: &str) -> Reply {
        Reply::Member {
            loans: self.loans.of(member).map(|(tool, loan)| (tool.to_owned(), loan.due)).collect(),
            owes: self.accounts.owed_by(member),
        }
    }

    pub(super) fn tool_report(&self, tool: &str) -> Result<Reply, Refusal> {
        Ok(Reply::Tool {
            shelf: self.shelves.count(tool)?,
            held: self.reservations.holds(tool).map(|(member, last_day)| (member.to_owned(), last_day)).collect(),
            queue: self.reservations.queue(tool).map(str::to_owned).collect(),
        })
    }
}
