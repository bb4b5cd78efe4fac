//! What members owe.

use std::collections::BTreeMap;

use super::rules::DEBT_LIMIT;
use crate::{Cents, Refusal};

#[derive(Debug, Default)]
pub struct Accounts {
    debts: BTreeMap<String, Cents>,
}

impl Accounts {
    pub fn owed_by(&self, member: &str) -> Cents {
        self.debts.get(member).copied().unwrap_or(0)
    }

    pub fn may_borrow(&self, member: &str) -> bool {
        self.owed_by(member) < DEBT_LIMIT
    }

    pub fn charge(&mut self, member: &str, amount: Cents) {
        *self.debts.entry(member.to_owned()).or_default() += amount;
    }

    /// Takes a payment, and gives what is still owed.
    pub fn pay(&mut self, member: &str, amount: Cents) -> Result<Cents, Refusal> {
        let left = self.owed_by(member).checked_sub(amount).ok_or(Refusal::TooMuch)?;
        self.debts.insert(member.to_owned(), left);
        Ok(left)
    }
}
