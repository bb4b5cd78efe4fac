//! Moves a renewed loan to the back of the agenda, which is still out of order when a later task is there already.
//! Work that has to be done on a later morning.

use std::collections::VecDeque;

use super::Card;
use crate::Day;

#[derive(Debug, PartialEq)]
pub enum Task {
    /// Charge for a loan that is late.
    Chase(Card),
    /// End a hold that nobody came for.
    Release(Card),
}

#[derive(Debug)]
struct Entry {
    day: Day,
    task: Task,
}

#[derive(Debug, Default)]
pub struct Agenda {
    entries: VecDeque<Entry>,
}

impl Agenda {
    pub fn add(&mut self, day: Day, task: Task) {
        let later = self.entries.iter().rev().take_while(|entry| entry.day > day).count();
        self.entries.insert(self.entries.len() - later, Entry { day, task });
    }

    pub fn put_off(&mut self, day: Day, task: Task) {
        self.remove(&task);
        self.entries.push_back(Entry { day, task });
    }

    pub fn remove(&mut self, task: &Task) {
        self.entries.retain(|entry| entry.task != *task);
    }

    /// Takes the next task whose day has come, and gives it with that day.
    pub fn take(&mut self, today: Day) -> Option<(Day, Task)> {
        if self.entries.front()?.day > today {
            return None;
        }
        self.entries.pop_front().map(|entry| (entry.day, entry.task))
    }
}
