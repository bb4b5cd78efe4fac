//! Who is waiting for a tool, and whose copy is being held.

use std::collections::BTreeMap;

use super::Card;
use super::rules::HOLD_DAYS;
use crate::Day;

#[derive(Debug, Default)]
pub struct Reservations {
    /// The queues of all the tools together, in order of arrival.
    waiting: Vec<Card>,
    /// The last day of each hold.
    holds: BTreeMap<Card, Day>,
}

impl Reservations {
    pub fn has(&self, card: &Card) -> bool {
        self.waiting.contains(card) || self.holds.contains_key(card)
    }

    pub fn queue(&self, tool: &str) -> impl Iterator<Item = &str> {
        self.waiting.iter().filter(move |card| card.tool == tool).map(|card| card.member.as_str())
    }

    /// Each member for whom a copy of the tool is held, with the last day of the hold.
    pub fn holds(&self, tool: &str) -> impl Iterator<Item = (&str, Day)> {
        let of_tool = self.holds.iter().filter(move |(card, _)| card.tool == tool);
        of_tool.map(|(card, last_day)| (card.member.as_str(), *last_day))
    }

    /// Puts a member in a queue, and gives their place in it.
    pub fn join(&mut self, card: Card) -> usize {
        let ahead = self.queue(&card.tool).count();
        self.waiting.push(card);
        ahead + 1
    }

    pub fn leave(&mut self, card: &Card) {
        self.waiting.retain(|other| other != card);
    }

    /// Holds a copy for the first in the queue, if there is anyone, and gives the last day of the hold.
    pub fn hold_for_next(&mut self, tool: &str, today: Day) -> Option<(Card, Day)> {
        let position = self.waiting.iter().position(|card| card.tool == tool)?;
        let card = self.waiting.remove(position);
        let last_day = today + HOLD_DAYS;
        self.holds.insert(card.clone(), last_day);
        Some((card, last_day))
    }

    /// Ends a hold, and says whether there was one.
    pub fn end_hold(&mut self, card: &Card) -> bool {
        self.holds.remove(card).is_some()
    }
}
