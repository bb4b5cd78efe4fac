//! How course platforms name what they deliver.

use serde::Serialize;

const ARCHIVE_ENDINGS: &[&str] = &[".zip", ".tar.gz", ".tgz", ".tar", ".7z", ".rar", ".tar.xz", ".tar.bz2"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Platform {
    Canvas,
    Moodle,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Identity {
    pub name: String,
    /// Canvas's user id, or Moodle's participant id.
    pub id: Option<(Platform, String)>,
}

impl Identity {
    pub fn label(&self) -> String {
        self.id.as_ref().map_or_else(|| self.name.clone(), |(_, id)| format!("{} ({id})", self.name))
    }
}

/// One entry at the top of a download.
pub struct Delivery {
    pub from: Identity,
    pub is_late: bool,
    /// What the student called it. A student's folder has no name.
    pub file_name: String,
}

impl Delivery {
    /// There is none for a file that can be nobody's work, such as an index page.
    pub fn named(name: &str, is_file: bool) -> Option<Self> {
        let plain = || {
            let stem = if is_file { archive_stem(name).or(name.strip_suffix(".rs"))? } else { name };
            let file_name = if is_file { name } else { "" };
            Some(Self {
                from: Identity { name: stem.to_owned(), id: None },
                is_late: false,
                file_name: file_name.to_owned(),
            })
        };
        Self::of_moodle(name).or_else(|| Self::of_canvas(name).filter(|_| is_file)).or_else(plain)
    }

    /// `FULL NAME_PARTICIPANTID_assignsubmission_file[_FILENAME]`
    fn of_moodle(name: &str) -> Option<Self> {
        let (who, rest) = name.split_once("_assignsubmission_")?;
        let (name, id) = who.rsplit_once('_').filter(|(_, id)| is_number(id))?;
        let from = Identity { name: name.to_owned(), id: Some((Platform::Moodle, id.to_owned())) };
        Some(Self { from, is_late: false, file_name: rest.split_once('_').unwrap_or_default().1.to_owned() })
    }

    /// `SORTNAME[_LATE]_USERID_ATTACHMENTID_FILENAME`, or `[LATE_]anon_ID_ATTACHMENTID_FILENAME`
    fn of_canvas(name: &str) -> Option<Self> {
        let parts: Vec<_> = name.split('_').collect();
        let is_id = |at: usize| is_number(parts[at]) || matches!(parts[..at], ["anon"] | ["LATE", "anon"]);
        let at = (1..parts.len().saturating_sub(2)).find(|&at| is_id(at) && is_number(parts[at + 1]))?;
        let name: Vec<_> = parts[..at].iter().copied().filter(|part| *part != "LATE").collect();
        let from = Identity { name: name.join("_"), id: Some((Platform::Canvas, parts[at].to_owned())) };
        Some(Self { from, is_late: name.len() < at, file_name: parts[at + 2..].join("_") })
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn archive_stem(name: &str) -> Option<&str> {
    let ending = ARCHIVE_ENDINGS.iter().find(|ending| name.to_ascii_lowercase().ends_with(**ending))?;
    Some(&name[..name.len() - ending.len()])
}

/// A Rust file's name without the `-1` or ` (1)` that a second upload or download gains.
pub fn without_copy_number(name: &str) -> String {
    let Some(stem) = name.strip_suffix(".rs") else { return name.to_owned() };
    let numbered = stem.rsplit_once('-').or_else(|| stem.strip_suffix(')')?.rsplit_once('('));
    format!("{}.rs", numbered.filter(|(_, number)| is_number(number)).map_or(stem, |(stem, _)| stem.trim_end()))
}
