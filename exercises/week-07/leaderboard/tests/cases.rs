use leaderboard::Entry;

casebook::harness! {
    use leaderboard::{candidate, dense_ranks, by_name, negated, winner_set, repaired} as subject;

    fn standings(entries: Vec<Entry>) { subject::standings(&entries) }
    fn winners(entries: Vec<Entry>, places: usize) { subject::winners(&entries, places) }
}
