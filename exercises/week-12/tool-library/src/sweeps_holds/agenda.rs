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
        if let Some(entry) = self.entries.iter_mut().find(|entry| entry.task == task) {
            entry.day = day;
        }
    }

    /// Takes the next release whose day has come.
    pub fn take_release(&mut self, today: Day) -> Option<(Day, Task)> {
        let is_ready = |entry: &Entry| entry.day <= today && matches!(entry.task, Task::Release(_));
        let position = self.entries.iter().position(is_ready)?;
        self.entries.remove(position).map(|entry| (entry.day, entry.task))
    }

    pub fn remove(&mut self, task: &Task) {
        self.entries.retain(|entry| entry.task != *task);
    }

    /// Takes the next task whose day has come, and gives it with that day.
    pub fn take(&mut self, today: Day) -> Option<(Day, Task)> {
        if self.entries.front()?.day > today {
            return self.take_release(today);
        }
        self.entries.pop_front().map(|entry| (entry.day, entry.task))
    }
}
