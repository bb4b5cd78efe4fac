#![allow(clippy::duplicate_mod)]

#[path = "../repaired/accounts.rs"]
mod accounts;
#[path = "../repaired/agenda.rs"]
mod agenda;
mod counter;
#[path = "../repaired/loans.rs"]
mod loans;
#[path = "../repaired/mornings.rs"]
mod mornings;
#[path = "../repaired/reports.rs"]
mod reports;
#[path = "../repaired/reservations.rs"]
mod reservations;
#[path = "../repaired/rules.rs"]
mod rules;
#[path = "../repaired/shelves.rs"]
mod shelves;

use self::accounts::Accounts;
use self::agenda::Agenda;
use self::loans::Loans;
use self::reservations::Reservations;
use self::shelves::Shelves;
use crate::{Day, Refusal, Reply, Step, Stock};

/// A member and a tool. Loans and reservations are filed under these.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Card {
    member: String,
    tool: String,
}

/// Everything that the library keeps track of.
#[derive(Debug)]
pub struct Desk {
    today: Day,
    shelves: Shelves,
    loans: Loans,
    reservations: Reservations,
    accounts: Accounts,
    agenda: Agenda,
}

impl Desk {
    pub fn new(stock: Stock) -> Self {
        Self {
            today: 0,
            shelves: Shelves::new(stock),
            loans: Loans::default(),
            reservations: Reservations::default(),
            accounts: Accounts::default(),
            agenda: Agenda::default(),
        }
    }

    /// Carries out one step, or says why not.
    pub fn step(&mut self, step: Step) -> Reply {
        self.attempt(step).unwrap_or_else(Reply::Refused)
    }

    fn attempt(&mut self, step: Step) -> Result<Reply, Refusal> {
        match step {
            Step::Borrow(member, tool) => self.borrow(self.card(member, tool)?),
            Step::Renew(member, tool) => self.renew(self.card(member, tool)?),
            Step::Return(member, tool) => self.take_back(self.card(member, tool)?),
            Step::Reserve(member, tool) => self.reserve(self.card(member, tool)?),
            Step::Cancel(member, tool) => self.cancel(self.card(member, tool)?),
            Step::Pay(member, amount) => self.accounts.pay(&member, amount).map(Reply::Owes),
            Step::Wait(days) => Ok(self.wait(days)),
            Step::Member(member) => Ok(self.member_report(&member)),
            Step::Tool(tool) => self.tool_report(&tool),
        }
    }

    fn card(&self, member: String, tool: String) -> Result<Card, Refusal> {
        self.shelves.count(&tool)?;
        Ok(Card { member, tool })
    }
}
