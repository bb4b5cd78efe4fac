//! Gathers what workers noted of cases that pass. A note on a failure is part of that failure's account.

use super::{NOTICE, visible};
use crate::runner::Observation;

const MOST_SHOWN: usize = 3;

/// Each note is kept once, however many cases it came with.
#[derive(Default)]
pub struct Notes(Vec<String>);

impl Notes {
    /// Only a public case may be added, since the code can choose what a note says.
    pub fn add(&mut self, observation: &Observation) {
        let (_, notes) = observation.call.prints_and_notes();
        for note in notes.into_iter().filter(|_| observation.verdict.passed()).map(visible::line) {
            if self.0.len() < MOST_SHOWN && !self.0.contains(&note) {
                self.0.push(note);
            }
        }
    }

    pub fn render(&self) -> String {
        self.0.iter().map(|note| format!("  {NOTICE}note{NOTICE:#}: {note}\n")).collect()
    }
}
