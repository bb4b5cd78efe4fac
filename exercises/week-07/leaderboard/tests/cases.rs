use leaderboard::Entry;

casebook::harness! {
    use leaderboard::{
        candidate, dense_ranks, by_name, negated, swaps_to_front, one_row_a_name, skips_one_rank, as_floats, repaired
    } as subject;

    fn standings(entries: Vec<Entry>) { subject::standings(&entries) }
    fn winners(entries: Vec<Entry>, places: usize) { subject::winners(&entries, places) }
}
