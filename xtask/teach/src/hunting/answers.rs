//! `hunt.json`: what an author has answered, and so which inputs the contract covers.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, bail};
use casebook_course::files;
use casebook_engine::home::Home;
use casebook_engine::words;
use serde::{Deserialize, Serialize};

use super::patterns::Patterns;

pub(crate) const FILE_NAME: &str = "hunt.json";
const FORMAT: u32 = 1;
const ALL: &str = "all";
/// The id of a question about the repair has this after its function's name, and then a hash of its input.
pub(crate) const MOST_DIFFER: &str = "/most-differ-";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    Yes,
    No,
}

/// Reads `ID=yes` or `ID=no`.
pub fn parse_answer(text: &str) -> Result<(String, Answer), &'static str> {
    match text.rsplit_once('=').map(|(id, word)| (id.trim().to_owned(), word.trim().to_ascii_lowercase())) {
        Some((id, word)) if word == "yes" => Ok((id, Answer::Yes)),
        Some((id, word)) if word == "no" => Ok((id, Answer::No)),
        _ => Err("write a question's id and then `=yes` or `=no`, as in `search/seq-sorted=no`"),
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Answers {
    format: u32,
    answers: BTreeMap<String, Answer>,
    #[serde(skip)]
    path: PathBuf,
}

/// What the patterns and the answers make of an input.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Standing {
    /// It breaks only these patterns, of which the author has said that the contract covers a breach.
    Covered(Vec<usize>),
    /// It breaks this one pattern that has no answer yet.
    Open(usize),
    /// It is ruled out, or would need several answers.
    Untried,
}

impl Answers {
    pub(crate) fn read(home: &Home) -> Result<Self> {
        let path = home.dir.join(FILE_NAME);
        if !path.exists() {
            return Ok(Self { format: FORMAT, answers: BTreeMap::new(), path });
        }
        Ok(Self { path: path.clone(), ..files::read_stored(&path, "a `format` with its `answers`", FORMAT)? })
    }

    /// Adds answers, and writes the file. `ids` are those of every pattern. `all` stands for each that has no answer.
    pub(crate) fn give(&mut self, given: &[(String, Answer)], ids: &[String]) -> Result<()> {
        let (to_all, to_one): (Vec<_>, Vec<_>) = given.iter().partition(|(id, _)| id == ALL);
        for (id, answer) in to_one {
            let is_of = |function: &str| ids.iter().any(|it| it.split('/').next() == Some(function));
            let is_a_doubt = id.split_once(MOST_DIFFER).is_some_and(|(function, _)| is_of(function));
            if !is_a_doubt && !ids.contains(id) && !self.answers.contains_key(id) {
                let remedy = words::suggest(id, &Vec::from_iter(ids.iter().map(String::as_str)));
                bail!("there is no question `{}`; {remedy}", id.escape_debug());
            }
            self.answers.insert(id.clone(), *answer);
        }
        for id in ids {
            if let Some((_, answer)) = to_all.last() {
                self.answers.entry(id.clone()).or_insert(*answer);
            }
        }
        if given.is_empty() { Ok(()) } else { files::write_json(&self.path, self) }
    }

    pub(crate) fn to(&self, id: &str) -> Option<Answer> {
        self.answers.get(id).copied()
    }

    /// Says whether the author has ruled out the inputs of `function` on which most of a class differs.
    pub(crate) fn rule_out_doubts(&self, function: &str) -> bool {
        let start = format!("{function}{MOST_DIFFER}");
        self.answers.iter().any(|(id, answer)| id.starts_with(&start) && *answer == Answer::No)
    }

    /// Gives the answer to each pattern of `function`.
    pub(crate) fn of(&self, function: &str, patterns: &Patterns) -> Vec<Option<Answer>> {
        patterns.all.iter().map(|pattern| self.to(&format!("{function}/{}", pattern.id))).collect()
    }
}

/// Says whether `given` rules out every question at once.
pub(crate) fn says_no_to_all(given: &[(String, Answer)]) -> bool {
    given.iter().any(|(id, answer)| id == ALL && *answer == Answer::No)
}

impl Standing {
    /// `follows` lists, for each pattern, those whose breach accounts for its own.
    pub(crate) fn of(broken: &[usize], follows: &[Vec<usize>], answers: &[Option<Answer>]) -> Self {
        let leader = |pattern: usize| follows[pattern].iter().copied().find(|it| broken.contains(it));
        let is_allowed = |pattern: usize| answers[leader(pattern).unwrap_or(pattern)] == Some(Answer::Yes);
        if broken.iter().any(|&it| answers[it] == Some(Answer::No) && !is_allowed(it)) {
            return Self::Untried;
        }
        let (allowed, open): (Vec<_>, Vec<_>) =
            broken.iter().filter(|&&it| leader(it).is_none()).partition(|&&it| is_allowed(it));
        match open[..] {
            [] => Self::Covered(allowed),
            [only] => Self::Open(only),
            _ => Self::Untried,
        }
    }

    /// A plainer input has a lower rank.
    pub(crate) fn rank(&self) -> usize {
        match self {
            Self::Covered(allowed) => allowed.len(),
            Self::Open(_) | Self::Untried => usize::MAX,
        }
    }
}
