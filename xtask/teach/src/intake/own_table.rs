//! Finds the table that a student filled, among what they handed in.

use anyhow::{Result, bail};
use casebook_engine::table::MAX_OWN_BYTES;
use casebook_engine::value::{self, Kind};
use casebook_engine::{hash, report, text};

use super::exercise::ExerciseToFind;
use super::names;
use super::submission::{File, Submission};

/// This many other files are searched for cases that were saved under another name.
const MOST_FILES_SEARCHED: usize = 200;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum OwnTable {
    Bytes(Vec<u8>),
    /// The text gives the reason.
    Missing(String),
    /// Staff have to look, for this reason.
    Unclear(String),
}

/// Takes the table's own files out of `files`. `path` is where the course has the table.
pub(crate) fn take(submission: &Submission, files: &mut Vec<&File>, path: &str, exercise: &ExerciseToFind) -> OwnTable {
    let name = path.rsplit('/').next().unwrap_or(path);
    let is_named = |file: &&File| {
        let own = file.path.rsplit('/').next().unwrap_or_default();
        [own, &names::without_copy_number(own)].iter().any(|it| it.eq_ignore_ascii_case(name))
            && !names::is_by_product(&file.path)
    };
    let named: Vec<_> = files.extract_if(.., |file| is_named(file)).collect();
    find(submission, &named, files, name, exercise).unwrap_or_else(|error| OwnTable::Unclear(format!("{error:#}")))
}

fn find(
    submission: &Submission,
    named: &[&File],
    others: &[&File],
    name: &str,
    exercise: &ExerciseToFind,
) -> Result<OwnTable> {
    let mut filled = Vec::<(&str, Vec<u8>)>::new();
    let mut empty = None;
    for file in named {
        if file.item.size > MAX_OWN_BYTES as u64 {
            return Ok(OwnTable::Missing(format!("{name} is larger than the limit of {} MiB", MAX_OWN_BYTES >> 20)));
        }
        let bytes = submission.read(file, MAX_OWN_BYTES)?;
        if is_empty(&bytes) {
            empty = Some(bytes);
        } else if !exercise.is_alone && !file.path.split('/').any(|part| exercise.owner(part).is_some()) {
            bail!("{} does not say which exercise it is for", file.path);
        } else if filled.iter().all(|(_, other)| hash::content_hash(other) != hash::content_hash(&bytes)) {
            filled.push((&file.path, bytes));
        }
    }
    if filled.len() > 1 {
        let places: Vec<_> = filled.iter().map(|(place, _)| (*place).to_owned()).collect();
        bail!("there are several different copies of {name}: {}", report::some_of(&places, 3));
    }
    if let Some((_, bytes)) = filled.pop() {
        return Ok(OwnTable::Bytes(bytes));
    }
    if submission.has_earlier_attempts {
        bail!("the latest attempt has no cases in {name}, and an earlier one may");
    }
    // No cases earn nothing, so none may have been saved in some other way.
    let is_text = |file: &&&File| [".json", ".txt"].iter().any(|ending| file.path.to_lowercase().contains(ending));
    let is_given = |file: &File| {
        let name = format!("/{}", file.path.rsplit('/').next().unwrap_or_default());
        submission.as_handed_out(file).is_some() || exercise.given.keys().any(|path| path.ends_with(&name))
    };
    for file in others.iter().filter(is_text).filter(|file| !is_given(file)).take(MOST_FILES_SEARCHED) {
        let bytes = submission.read(file, MAX_OWN_BYTES).unwrap_or_default();
        let has_cases =
            text::decode(&bytes).is_ok_and(|text| ["\"cases\"", "\"input\""].iter().all(|key| text.contains(key)));
        if has_cases && !is_empty(&bytes) {
            bail!("{} may hold the student's cases, but it is not named {name}", file.path);
        }
    }
    Ok(empty.map_or_else(|| OwnTable::Missing(format!("there is no {name} in the submission")), OwnTable::Bytes))
}

fn is_empty(table: &[u8]) -> bool {
    let root = text::decode(table).ok().and_then(|text| value::parse(&text).ok());
    root.is_some_and(|root| {
        root.get("cases").is_some_and(|cases| matches!(&cases.kind, Kind::Array(items) if items.is_empty()))
    })
}
