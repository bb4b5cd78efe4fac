//! Finds whom staff mean by a name in a row.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use casebook_engine::words;

use crate::formats::lookup::Lookup;
use crate::formats::sheet;
use crate::platforms::Identity;

#[derive(Default)]
pub struct Names {
    pub known: Vec<Identity>,
    by_label: Lookup,
    by_folded_name: Lookup,
    by_id: Lookup,
}

impl Names {
    pub fn of<'a>(known: impl IntoIterator<Item = &'a Identity>) -> Self {
        let mut names = Self::default();
        for identity in known {
            names.push(identity);
        }
        names
    }

    pub fn push(&mut self, identity: &Identity) {
        let position = self.known.len();
        let label = identity.label();
        self.by_folded_name.add(sheet::folded(&identity.name), position);
        self.by_folded_name.add(sheet::folded(&label), position);
        self.by_label.add(sheet::inert(&label), position);
        self.by_label.add(label, position);
        if let Some((_, id)) = &identity.id {
            self.by_id.add(id.clone(), position);
        }
        self.known.push(identity.clone());
    }

    /// Gives those whom `name` could mean: as grades.csv names them, or by their name or their id alone.
    pub fn meant(&self, name: &str) -> Vec<usize> {
        if let Some(position) = self.by_label.get(name).first() {
            return vec![*position];
        }
        let positions = self.by_folded_name.get(&sheet::folded(name)).iter().chain(self.by_id.get(name));
        positions.copied().collect::<BTreeSet<_>>().into_iter().collect()
    }

    pub fn find(&self, name: &str) -> Result<usize> {
        match self.meant(name)[..] {
            [position] => Ok(position),
            [] => {
                let labels: Vec<_> = self.known.iter().map(Identity::label).collect();
                let nearest = words::nearest(name, &labels.iter().map(String::as_str).collect::<Vec<_>>());
                let remedy = nearest.map_or("name them as grades.csv does".to_owned(), |it| {
                    format!("did you mean `{}`?", it.escape_debug())
                });
                bail!("there is no submission from `{}`; {remedy}", name.escape_debug())
            }
            _ => bail!("several students are called `{}`; name this one as grades.csv does", name.escape_debug()),
        }
    }
}
