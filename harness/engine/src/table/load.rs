//! Reads all of an exercise's tables, and checks them against each other.

use super::{Table, TableError, discover, fixture, ordinary_tests, own, read, relate, spoilers, targets};
use crate::declarations::Declarations;
use crate::home::Home;

/// Gives the exercise's tables in name order, as far as they could be read, and the errors in them.
///
/// Without `declarations`, the names of functions, checks and implementations go unchecked.
pub fn load(home: &Home, declarations: Option<&Declarations>) -> (Vec<Table>, Vec<TableError>) {
    let mut errors = Vec::new();
    let files = discover::table_files(home, &mut errors);
    let mut fixtures = fixture::Fixtures::new(home);
    let mut tables: Vec<_> = files
        .iter()
        .filter_map(|(name, path)| read::table(name, path, home, declarations, &mut fixtures, &mut errors))
        .collect();
    // A name that seems unused may stand in the part that could not be read.
    let all_read = errors.iter().all(|error| error.about_pins);
    let names: Vec<_> = files.keys().map(String::as_str).collect();
    relate::link(&mut tables, &names, &mut errors);
    ordinary_tests::check_files(&tables, home, declarations, &mut errors);
    own::check_tables(&tables, home, all_read, &mut errors);
    if let Some(declarations) = declarations {
        relate::check_declarations(home, declarations, &mut errors);
        if all_read {
            relate::check_everything_is_used(&tables, home, declarations, &mut errors);
            targets::check(&tables, home, declarations, &mut errors);
        }
    }
    spoilers::restore(&mut tables, home, &mut fixtures);
    (tables, errors)
}
