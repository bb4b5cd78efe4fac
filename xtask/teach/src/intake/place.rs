//! What a file's path says of the exercise that it is for.

use std::collections::BTreeMap;

use casebook_course::tree::Tree;
use casebook_engine::declarations::REPAIRED;
use casebook_engine::home::Home;

use super::names;

pub struct Wanted<'a> {
    /// Of all the course's exercises.
    pub homes: &'a [Home],
    pub home: &'a Home,
    /// `repaired` as it was handed out.
    pub start: &'a Tree,
    /// Content hashes of its other sources, its tables and its manifest, by path from the root.
    pub given: BTreeMap<String, String>,
    /// The path of the table that students fill, if there is one.
    pub own_table: Option<&'a str>,
    /// The name of the file that students answer in, and the questions that it came with.
    pub answers: Option<(String, String)>,
    /// Whether no other exercise is being graded, so that a file need not say which it is for.
    pub is_alone: bool,
}

impl Wanted<'_> {
    /// `path` in the exercise's folder, from the root.
    pub fn path(&self, path: &str) -> String {
        self.home.relative(&self.home.dir.join(path))
    }

    /// The exercise that a folder or a zip is named after.
    pub fn owner(&self, folder: &str) -> Option<&str> {
        let folder = names::archive_stem(folder).unwrap_or(folder);
        let is_named = |home: &&Home| home.name.eq_ignore_ascii_case(folder) || home.dir.ends_with(folder);
        self.homes.iter().find(is_named).filter(|_| !folder.is_empty()).map(|home| &*home.name)
    }
}

pub enum Place {
    /// In the copy of `repaired` that is in the folder `copy`, with this path from `src/`.
    Ours {
        copy: String,
        in_sources: String,
    },
    /// Certainly something else.
    Elsewhere,
    Unknown,
}

pub fn of(path: &str, wanted: &Wanted) -> Place {
    let parts: Vec<_> = path.split('/').collect();
    let last = parts.len() - 1;
    let file_name = names::without_copy_number(parts[last]);
    let lone = file_name.eq_ignore_ascii_case(&format!("{REPAIRED}.rs"));
    // A student may have called the whole submission `repaired` too.
    let folder = (0..last).rfind(|&at| parts[at] == REPAIRED).filter(|&at| !parts[at..].contains(&"src"));
    let is_in_sources = |at: usize| at > 0 && parts[at - 1] == "src";
    let (at, in_sources) = match folder {
        Some(at) if is_in_sources(at) || !lone => (at, parts[at..].join("/")),
        _ if lone => (last, format!("{REPAIRED}.rs")),
        // Uploaded one by one, a folder's files lose their folder.
        _ if wanted.is_alone
            && parts[..last].iter().all(|part| names::archive_stem(part).is_some())
            && wanted.start.contains_key(&wanted.path(&format!("src/{REPAIRED}/{file_name}"))) =>
        {
            (last, format!("{REPAIRED}/{file_name}"))
        }
        _ if parts[..last]
            .iter()
            .filter_map(|part| wanted.owner(part))
            .next_back()
            .is_some_and(|it| it != wanted.home.name) =>
        {
            return Place::Elsewhere;
        }
        _ => return Place::Unknown,
    };
    let above = &parts[..at - usize::from(is_in_sources(at))];
    match above.last().and_then(|folder| wanted.owner(folder)) {
        _ if in_sources.contains("/.") => Place::Elsewhere,
        Some(name) if name != wanted.home.name => Place::Elsewhere,
        None if !wanted.is_alone => Place::Unknown,
        _ if names::is_by_product(path) => Place::Unknown,
        _ => Place::Ours { copy: parts[..at].join("/"), in_sources },
    }
}

/// Whether a file is a test, one of the tools, or some other source that came with the exercise.
pub fn is_of_the_course(path: &str, wanted: &Wanted) -> bool {
    let name = path.rsplit('/').next().unwrap_or_default();
    let mut endings = path.match_indices('/').map(|(at, _)| &path[at + 1..]).chain([path]);
    let is_known = |ending: &str| {
        ["tests/", "harness/src/", "xtask/src/"].iter().any(|folder| ending.starts_with(folder))
            || [&wanted.home.root, &wanted.home.dir].iter().any(|root| root.join(ending).is_file())
    };
    !name.to_lowercase().contains(REPAIRED) && (name == "build.rs" || endings.any(is_known))
}
