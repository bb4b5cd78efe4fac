//! The copies that members have at home.

use std::collections::BTreeMap;

use super::Card;
use super::rules::{LOAN_DAYS, MOST_RENEWALS};
use crate::{Day, Refusal};

#[derive(Clone, Copy, Debug)]
pub struct Loan {
    pub due: Day,
    renewals: u32,
}

impl Loan {
    pub fn starting(today: Day) -> Self {
        Self { due: today + LOAN_DAYS, renewals: 0 }
    }

    /// The loan as it would be after a renewal.
    pub fn renewed(self, today: Day) -> Result<Self, Refusal> {
        if self.days_late(today) > 0 {
            return Err(Refusal::Overdue);
        }
        if self.renewals >= MOST_RENEWALS {
            return Err(Refusal::RenewedTwice);
        }
        Ok(Self { due: self.due + LOAN_DAYS, renewals: self.renewals + 1 })
    }

    pub fn first_late_day(self) -> Day {
        self.due + 1
    }

    pub fn days_late(self, today: Day) -> u32 {
        today.saturating_sub(self.due)
    }
}

#[derive(Debug, Default)]
pub struct Loans {
    open: BTreeMap<Card, Loan>,
}

impl Loans {
    pub fn get(&self, card: &Card) -> Option<Loan> {
        self.open.get(card).copied()
    }

    pub fn record(&mut self, card: Card, loan: Loan) {
        self.open.insert(card, loan);
    }

    pub fn close(&mut self, card: &Card) -> Option<Loan> {
        self.open.remove(card)
    }

    /// Each tool that a member has, with its loan.
    pub fn of(&self, member: &str) -> impl Iterator<Item = (&str, Loan)> {
        let theirs = self.open.iter().filter(move |(card, _)| card.member == member);
        theirs.map(|(card, loan)| (card.tool.as_str(), *loan))
    }
}
