//! The zip of feedback that a platform takes in bulk.

use std::collections::BTreeMap;

use anyhow::Result;

use super::Gradebook;
use crate::bundle;
use crate::instructor::grading::intake::Student;
use crate::instructor::grading::platforms::{self, Page, Unmatched};
use crate::tree::Tree;

#[derive(Default)]
pub struct Returns {
    /// There is none with no page in it.
    pub zip: Option<Vec<u8>>,
    pub count: usize,
    pub how: &'static str,
    /// By the reason.
    pub left_out: BTreeMap<Unmatched, Vec<String>>,
}

impl Returns {
    /// `pages` are in the order of `totals`.
    pub fn of(totals: &[(&Student, Option<f64>)], pages: &[Page], gradebook: Option<&Gradebook>) -> Result<Self> {
        let senders: Vec<_> = totals.iter().filter_map(|(it, _)| it.sender().platform()).collect();
        let Some(platform) = platforms::commonest(&senders, |one, other| one.name() == other.name()) else {
            return Ok(Self::default());
        };
        let roster = gradebook.map(Gradebook::roster).filter(|it| it.platform == platform.name());
        let (mut files, mut left_out) = (Tree::new(), BTreeMap::<_, Vec<_>>::new());
        for ((student, total), page) in totals.iter().zip(pages) {
            let is_known = student.identity.platform().is_some_and(|it| it.name() == platform.name());
            let is_doubted = roster.is_some_and(|it| !it.is_matched_by_name && student.row_in(it).is_err());
            let file = match platform.feedback(&student.identity, &student.entries, page)? {
                _ if !is_known || is_doubted => Err("it is not sure who they are on the platform"),
                Ok(_) if total.is_none() => Err("their total needs review"),
                file => file,
            };
            match file {
                Ok((path, bytes)) => _ = files.insert(path, bytes),
                Err(why) => left_out.entry(why).or_default().push(student.identity.label()),
            }
        }
        let zip = (!files.is_empty()).then(|| bundle::zipped(&files)).transpose()?;
        Ok(Self { zip, count: files.len(), how: platform.how_to_return(roster.is_some()), left_out })
    }
}
