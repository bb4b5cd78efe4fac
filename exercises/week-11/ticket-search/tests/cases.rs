use serde::Deserialize;
use ticket_search::archive::Archive;

const MOST_READS: u64 = 10;

casebook::harness! {
    use ticket_search::{
        candidate, stops_early, both_ends, by_difference, scans_short, guesses, as_floats, repaired
    } as subject;

    fn find(tickets: Vec<u32>, wanted: u32) {
        let mut archive = Archive::new(tickets);
        let position = subject::find(&mut archive, wanted);
        match archive.reads() {
            0..=MOST_READS => Ok(position),
            reads => Err(format!("the search took {reads} reads, and {MOST_READS} are allowed")),
        }
    }

    assume find = |input: Input| input.tickets.len() <= 100 && input.tickets.is_sorted_by(|a, b| a < b);
}

#[derive(Deserialize)]
struct Input {
    tickets: Vec<u32>,
}
