//! Classroom 50: a clone for each student, named `CLASSROOM-ASSIGNMENT-USERNAME`, and a roster that says who they are.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::Contact;
use crate::formats::sheet::{self, Row, Sheet};

const STAFF_ROLES: &[&str] = &["teacher", "instructor", "hta", "ta"];

pub(crate) struct Member {
    /// Marks are given under this name.
    pub name: String,
    /// It is empty until they have joined.
    username: String,
    pub(crate) contact: Option<Contact>,
    pub(crate) is_staff: bool,
}

pub(crate) struct Classroom {
    file_name: String,
    pub members: Vec<Member>,
}

impl Classroom {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let sheet = Sheet::read(path)?;
        sheet.require_unicode()?;
        // The second title is that of GitHub Classroom's rosters.
        let username = sheet.column("username").or(sheet.column("github_username")).with_context(|| {
            format!("{} has no column `username`; a roster starts `username,first_name,last_name,email`", sheet.name)
        })?;
        let mut members = Vec::new();
        let mut names = BTreeSet::new();
        let mut usernames = BTreeSet::new();
        for row in &sheet.rows {
            let member = member(&sheet, row, row.cell(username));
            for (seen, name) in [(&mut names, &member.name), (&mut usernames, &member.username)] {
                let is_new = name.is_empty() || seen.insert(sheet::folded(name));
                ensure!(is_new, "{}: `{}` is listed twice; keep one", sheet.place(row), name.escape_debug());
            }
            members.push(member);
        }
        Ok(Self { file_name: sheet.name, members })
    }

    /// Gives the position of the member whose clone each of `folders` is.
    pub(crate) fn owners(&self, folders: &[&str]) -> Result<Vec<Option<usize>>> {
        let joined = self.members.iter().enumerate().filter(|(_, member)| !member.username.is_empty());
        let users: BTreeMap<_, _> = joined.map(|(at, member)| (member.username.to_lowercase(), at)).collect();
        let folders: Vec<_> = folders.iter().map(|folder| folder.to_lowercase()).collect();
        // Every part may hold hyphens. The common start is the one that leaves the most usernames.
        let mut starts = BTreeMap::new();
        for folder in &folders {
            for (at, _) in folder.match_indices('-').filter(|(at, _)| users.contains_key(&folder[at + 1..])) {
                *starts.entry(&folder[..=at]).or_insert(0) += 1;
            }
        }
        let most = starts.values().max();
        let start = match starts.iter().filter(|(_, count)| Some(*count) == most).collect::<Vec<_>>()[..] {
            [(start, _)] => *start,
            [] => bail!("no folder is named `CLASSROOM-ASSIGNMENT-USERNAME` for a username in {}", self.file_name),
            [(one, _), (other, _), ..] => bail!(
                "it is not clear whether the clones' names start `{}` or `{}`; name each folder after its student, \
                 and leave out `--roster`",
                one.escape_debug(),
                other.escape_debug()
            ),
        };
        Ok(folders.iter().map(|folder| users.get(folder.strip_prefix(start)?).copied()).collect())
    }
}

fn member(sheet: &Sheet, row: &Row, username: &str) -> Member {
    let cell = |title: &str| sheet.column(title).map_or("", |at| row.cell(at));
    let identifier = cell("identifier");
    let email = cell("email");
    let full_name = format!("{} {}", cell("first_name"), cell("last_name")).trim().to_owned();
    let name = [identifier, username, email, &full_name, cell("github_id")].into_iter().find(|it| !it.is_empty());
    let has_contact = identifier.is_empty() && !(email.is_empty() && full_name.is_empty());
    Member {
        name: name.map_or_else(|| format!("line {}", row.line), str::to_owned),
        username: username.to_owned(),
        is_staff: STAFF_ROLES.contains(&&*sheet::folded(cell("role"))),
        contact: has_contact.then(|| Contact { email: email.to_owned(), full_name }),
    }
}
