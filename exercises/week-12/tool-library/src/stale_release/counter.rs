//! What members ask for at the counter.

use super::agenda::Task;
use super::loans::Loan;
use super::rules::MOST_LOANS;
use super::{Card, Desk};
use crate::{Day, Refusal, Reply};

impl Desk {
    pub(super) fn borrow(&mut self, card: Card) -> Result<Reply, Refusal> {
        if self.loans.get(&card).is_some() {
            return Err(Refusal::HasOne);
        }
        if !self.accounts.may_borrow(&card.member) {
            return Err(Refusal::InDebt);
        }
        if self.loans.of(&card.member).count() >= MOST_LOANS {
            return Err(Refusal::TooMany);
        }
        if !self.take_held_copy(&card) {
            self.shelves.take(&card.tool)?;
        }
        let loan = Loan::starting(self.today);
        self.loans.record(card.clone(), loan);
        self.agenda.add(loan.first_late_day(), Task::Chase(card));
        Ok(Reply::Due(loan.due))
    }

    pub(super) fn renew(&mut self, card: Card) -> Result<Reply, Refusal> {
        let loan = self.loans.get(&card).ok_or(Refusal::NotLent)?.renewed(self.today)?;
        if self.reservations.queue(&card.tool).next().is_some() {
            return Err(Refusal::Wanted);
        }
        self.loans.record(card.clone(), loan);
        self.agenda.put_off(loan.first_late_day(), Task::Chase(card));
        Ok(Reply::Due(loan.due))
    }

    pub(super) fn take_back(&mut self, card: Card) -> Result<Reply, Refusal> {
        self.loans.close(&card).ok_or(Refusal::NotLent)?;
        self.pass_on(&card.tool, self.today);
        self.agenda.remove(&Task::Chase(card));
        Ok(Reply::Ok)
    }

    pub(super) fn reserve(&mut self, card: Card) -> Result<Reply, Refusal> {
        if self.loans.get(&card).is_some() {
            return Err(Refusal::HasOne);
        }
        if self.reservations.has(&card) {
            return Err(Refusal::Reserved);
        }
        if self.shelves.count(&card.tool)? > 0 {
            return Err(Refusal::OnShelf);
        }
        Ok(Reply::Place(self.reservations.join(card)))
    }

    pub(super) fn cancel(&mut self, card: Card) -> Result<Reply, Refusal> {
        if !self.reservations.has(&card) {
            return Err(Refusal::NotReserved);
        }
        if self.take_held_copy(&card) {
            self.pass_on(&card.tool, self.today);
        } else {
            self.reservations.leave(&card);
        }
        Ok(Reply::Ok)
    }

    /// Finds a place for a copy that has come free.
    pub(super) fn pass_on(&mut self, tool: &str, day: Day) {
        match self.reservations.hold_for_next(tool, day) {
            Some((card, last_day)) => self.agenda.add(last_day + 1, Task::Release(card)),
            None => self.shelves.put_back(tool),
        }
    }

    /// Takes the copy that is held for a member, and says whether there was one.
    fn take_held_copy(&mut self, card: &Card) -> bool {
        self.reservations.end_hold(card)
    }
}
