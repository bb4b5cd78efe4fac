//! The archive, which counts how often it is read.

/// Ticket numbers in increasing order, fetched one at a time.
pub struct Archive {
    tickets: Vec<u32>,
    reads: u64,
}

impl Archive {
    pub fn new(tickets: Vec<u32>) -> Self {
        Self { tickets, reads: 0 }
    }

    /// How many tickets there are. This costs no read.
    pub fn count(&self) -> usize {
        self.tickets.len()
    }

    /// The ticket at a position, from 0. Panics past the end.
    pub fn read(&mut self, position: usize) -> u32 {
        self.reads += 1;
        self.tickets[position]
    }

    /// How many reads have been made.
    pub fn reads(&self) -> u64 {
        self.reads
    }
}
