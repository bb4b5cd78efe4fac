use std::collections::BTreeSet;

use seating_check::Party;
use serde::Deserialize;

casebook::harness! {
    use seating_check::{
        candidate, one_layout, first_problem, counts_heads, last_line_wins, empty_names, set_per_table, guests_only,
        renumbered, ascii_spaces, any_case, repaired
    } as subject;

    fn check_plan(party: Party, plan: String) {
        subject::check_plan(&party, &plan).iter().map(ToString::to_string).collect::<Vec<_>>()
    }

    assume check_plan = |input: Input| is_well_formed(&input.party);
}

#[derive(Deserialize)]
struct Input {
    party: Party,
}

fn is_well_formed(party: &Party) -> bool {
    let is_plain = |name: &String| !name.is_empty() && name.trim() == name && !name.contains([',', ':', '\n']);
    let guests: BTreeSet<_> = party.guests.iter().collect();
    let pairs: BTreeSet<_> = party.apart.iter().map(|(one, other)| BTreeSet::from([one, other])).collect();
    party.guests.iter().chain(party.tables.keys()).all(is_plain)
        && guests.len() == party.guests.len()
        && pairs.len() == party.apart.len()
        && pairs.iter().all(|pair| pair.len() == 2 && pair.is_subset(&guests))
}
