//! What happens as the days go by.

use super::agenda::Task;
use super::rules::{DAILY_FINE, WRITE_OFF_CHARGE, WRITE_OFF_DAYS};
use super::{Card, Desk};
use crate::{Day, Reply};

impl Desk {
    pub(super) fn wait(&mut self, days: u32) -> Reply {
        self.today += days;
        while let Some((day, task)) = self.agenda.take(self.today) {
            match task {
                Task::Chase(card) => self.chase(card, day),
                Task::Release(card) => self.release(card, day),
            }
        }
        Reply::Day(self.today)
    }

    fn chase(&mut self, card: Card, day: Day) {
        let Some(loan) = self.loans.get(&card) else { return };
        if loan.days_late(day) < WRITE_OFF_DAYS {
            self.accounts.charge(&card.member, DAILY_FINE);
            self.agenda.add(day + 1, Task::Chase(card));
        } else {
            self.accounts.charge(&card.member, WRITE_OFF_CHARGE);
            self.loans.close(&card);
        }
    }

    fn release(&mut self, card: Card, day: Day) {
        if self.reservations.end_hold(&card) {
            self.pass_on(&card.tool, day);
        }
    }
}
