//! Gives a handout's tables back what they say of near misses, which only a diagnosis needs.
//!
//! A student reads the tables, so those do not name the mistakes that the student has yet to make.

use super::fixture::Fixtures;
use super::{Table, read};
use crate::home::Home;

/// Gives the place, from a handout's root, of a public table as its author wrote it.
pub fn spoilers_path(exercise: &str, table: &str) -> String {
    format!("fixtures/handed-out/spoilers/{exercise}/{table}.json")
}

/// A copy that is absent or damaged costs only the sentence of a diagnosis.
pub(super) fn restore(tables: &mut [Table], home: &Home, fixtures: &mut Fixtures) {
    let Some(withheld) = home.handed_out().map(|entry| &entry.withheld) else { return };
    for table in tables {
        let path = home.root.join(spoilers_path(&home.name, &table.name));
        let Some(whole) = read::table(&table.name, &path, home, None, fixtures, &mut Vec::new()) else { continue };
        table.mistakes.extend(whole.mistakes.into_iter().filter(|(name, _)| withheld.contains(name)));
        for (case, written) in table.cases.iter_mut().zip(whole.cases).filter(|(case, it)| case.input == it.input) {
            case.pins.extend(written.pins.into_iter().filter(|(name, _)| withheld.contains(name)));
        }
    }
}
