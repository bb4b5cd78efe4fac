//! Makes exercises of starters and solutions that already exist. Each is tried elsewhere, and written only if it holds.

mod pairs;
mod tables;
mod trial;

use std::path::Path;

use anyhow::{Result, bail, ensure};
use casebook_course::course::Course;
use casebook_course::exit::Exit;
use casebook_course::files;
use casebook_engine::report::{BAD, NOTICE, visible};
use casebook_engine::words::counted;

use self::pairs::Found;
use self::trial::{Proven, Trial};
use super::scaffold;
use crate::languages;
use crate::languages::Teaching;
pub use crate::languages::rust::adoption::Pair;
use crate::languages::rust::adoption::{self, Draft};
use crate::sandbox::settings::SandboxSettings;

/// An exercise of a tree whose own name is taken tries this many others.
const MOST_NAMES: usize = 9;

/// Adopts one pair as `WEEK/NAME`, or else each pair of two trees. `tell` is given each result as it comes.
pub fn adopt(
    course: &Course,
    place: Option<&str>,
    pair: Pair,
    sandbox: &SandboxSettings,
    tell: impl Fn(&str),
) -> Result<Exit> {
    course.require_original("adopt")?;
    for path in [&pair.starter, &pair.solution].into_iter().chain(&pair.hidden) {
        ensure!(path.exists(), "there is no {}", path.display());
    }
    let parts = scaffold::parts_of(place.unwrap_or_default());
    let is_one = adoption::is_original(&pair.starter);
    let found = match parts[..] {
        [week, name] if is_one => {
            vec![Found { week: week.to_owned(), name: Some(name.to_owned()), shown: name.to_owned(), pair }]
        }
        _ if is_one => {
            bail!("give a week and a name, as in `cargo xtask adopt week-02/stack --starter … --solution …`")
        }
        [] | [_] => pairs::in_trees(&pair, parts.first().copied(), &tell)?,
        _ => bail!("{} is no crate and no .rs file; to adopt all that it holds, give no name", pair.starter.display()),
    };
    let trial = Trial::prepare(course, sandbox)?;
    let mut refused = 0;
    for found in &found {
        match adopt_one(course, &trial, found) {
            Ok(lines) => tell(&lines),
            Err(reason) => {
                refused += 1;
                tell(&format!(
                    "{}: {BAD}refused{BAD:#}: {}",
                    visible::line(&found.shown),
                    format!("{reason:#}").trim_end()
                ));
            }
        }
    }
    match (is_one, refused) {
        (true, 0) => {}
        (true, _) => tell("nothing was written"),
        _ => tell(&format!("\nadopted {} of {}", found.len() - refused, counted(found.len(), "exercise"))),
    }
    Ok(Exit::differs_if(refused > 0))
}

/// Gives the lines that tell of it. An error is why it was refused.
fn adopt_one(course: &Course, trial: &Trial, found: &Found) -> Result<String> {
    let root = &course.root;
    ensure!(found.pair.solution.exists(), "it has no solution at {}", found.pair.solution.display());
    scaffold::check_week(&found.week)?;
    let name = name_for(root, found)?;
    let place = format!("exercises/{}/{name}", found.week);
    let enrolment = languages::rust::Rust.enrolment(root, &place)?;
    let draft = Draft::of(&found.pair, &name)?;
    for (path, bytes) in &draft.shared {
        let is_another = root.join(path).exists() && files::read(&root.join(path))? != *bytes;
        ensure!(!is_another, "it uses a crate by path, and the course has another {path}");
    }
    let Proven { files, summary, notes } = trial.run(draft, &place, &name)?;
    for (path, bytes) in &files {
        files::write(&root.join(path), bytes)?;
    }
    if let Some(reading) = found.reading().filter(|_| !root.join(&place).with_file_name("README.md").exists()) {
        files::write(&root.join(&place).with_file_name("README.md"), files::read(&reading)?)?;
    }
    enrolment.iter().try_for_each(|(path, text)| files::rewrite(path, text))?;
    let notes: String =
        notes.iter().map(|note| format!("\n  {NOTICE}note{NOTICE:#}: {}", visible::line(note))).collect();
    Ok(format!("{name}: wrote {place}; {summary}{notes}"))
}

/// In a tree, an exercise keeps its own name, with a number if Rust or the course has a use for that already.
fn name_for(root: &Path, found: &Found) -> Result<String> {
    let own = adoption::name_of(&found.pair.starter)
        .to_lowercase()
        .replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "-");
    let own = if own.starts_with(|c: char| c.is_ascii_lowercase()) { own } else { format!("exercise-{own}") };
    let names = match &found.name {
        Some(name) => vec![name.clone()],
        None => [own.clone()].into_iter().chain((2..=MOST_NAMES).map(|number| format!("{own}-{number}"))).collect(),
    };
    let mut checked = Ok(());
    for name in names {
        let place = format!("exercises/{}/{name}", found.week);
        ensure!(!root.join(&place).exists(), "{place} exists already; add tests to it there, and run `pin`");
        checked = languages::rust::Rust.check_name(root, &name);
        if checked.is_ok() {
            return Ok(name);
        }
    }
    checked.map(|()| own)
}
