//! GitHub Classroom: a clone for each student, named `ASSIGNMENT-USERNAME`, and a roster that says who they are.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use casebook::report;

use super::Identity;
use crate::instructor::grading::sheet::{self, Sheet};

/// Renames each clone to its student's identifier, and returns those with no clone. `notes` is told who is left over.
pub fn identify(roster: &Path, mut clones: Vec<&mut Identity>, notes: &mut Vec<String>) -> Result<Vec<String>> {
    let sheet = Sheet::read(roster)?;
    sheet.require_unicode()?;
    let column = |title: &str| {
        let form = "a Classroom roster starts `identifier,github_username`";
        sheet.column(title).with_context(|| format!("{} has no column `{title}`; {form}", sheet.name))
    };
    let (identifier, username) = (column("identifier")?, column("github_username")?);
    let (mut people, mut seen, mut absent) = (BTreeMap::new(), BTreeSet::new(), Vec::new());
    for row in &sheet.rows {
        let (user, place) = (row.cell(username), format!("{}:{}", sheet.name, row.line));
        let name = Some(row.cell(identifier)).filter(|it| !it.is_empty()).unwrap_or(user);
        ensure!(seen.insert(sheet::folded(name)), "{place}: `{}` is listed twice; keep one", name.escape_debug());
        if user.is_empty() {
            absent.push(name.to_owned());
        } else if people.insert(user.to_lowercase(), name).is_some() {
            bail!("{place}: `{}` is listed twice; keep one", user.escape_debug());
        }
    }
    // Both names may hold hyphens. The assignment's is the one that leaves the most usernames.
    let (folders, mut starts) = (Vec::from_iter(clones.iter().map(|it| it.name.to_lowercase())), BTreeMap::new());
    for folder in &folders {
        for (at, _) in folder.match_indices('-').filter(|(at, _)| people.contains_key(&folder[at + 1..])) {
            *starts.entry(&folder[..=at]).or_insert(0) += 1;
        }
    }
    let most = starts.values().max();
    let start = match starts.iter().filter(|(_, count)| Some(*count) == most).collect::<Vec<_>>()[..] {
        [(start, _)] => *start,
        [] => bail!("no folder is named `ASSIGNMENT-USERNAME` for a username in {}", sheet.name),
        [(one, _), (other, _), ..] => bail!(
            "it is not clear whether the clones' names start `{}` or `{}`; name each folder after its student, and leave out `--roster`",
            one.escape_debug(),
            other.escape_debug()
        ),
    };
    let mut strangers = Vec::new();
    for (clone, folder) in clones.iter_mut().zip(&folders) {
        match folder.strip_prefix(start).and_then(|user| people.remove(user)) {
            Some(name) => clone.name = name.to_owned(),
            None => strangers.push(clone.name.clone()),
        }
    }
    absent.extend(people.into_values().map(str::to_owned));
    let lists = [
        ("not in the roster, and graded under the folder's name", &strangers),
        ("in the roster, with no clone", &absent),
    ];
    let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
    notes.extend(lists.map(|(what, names)| format!("{what}: {}", report::some_of(names, usize::MAX))));
    Ok(absent)
}
