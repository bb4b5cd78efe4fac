//! Products, recipes or stock, by name.

use std::collections::BTreeMap;

use super::entry::Entry;
use super::error::{Error, Problem};

/// Something with a line that gives its name and its measure.
pub trait Listed {
    fn entry(&self) -> &Entry;
}

impl Listed for Entry {
    fn entry(&self) -> &Entry {
        self
    }
}

pub struct Index<T> {
    pub by_name: BTreeMap<String, T>,
}

impl<T: Listed> Index<T> {
    pub fn new(items: Vec<T>) -> Result<Index<T>, Error> {
        let mut by_name = BTreeMap::new();
        for item in items {
            let entry = item.entry();
            if by_name.contains_key(&entry.name) {
                return Err(entry.error(Problem::Repeated));
            }
            by_name.insert(entry.name.clone(), item);
        }
        Ok(Index { by_name })
    }

    /// What a line refers to. The two must agree in their measure.
    pub fn find(&self, wanted: &Entry) -> Result<&T, Error> {
        let item = self.by_name.get(&wanted.name).ok_or_else(|| wanted.error(Problem::Unknown))?;
        if item.entry().amount.measure != wanted.amount.measure {
            return Err(wanted.error(Problem::WrongMeasure));
        }
        Ok(item)
    }
}
