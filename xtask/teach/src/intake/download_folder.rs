//! One folder of a download: a class, a wrapper around one, or one student's work.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use casebook_course::bundle::{Bundle, Item, Kind};
use casebook_course::files;
use casebook_course::handed_out::BACKUPS;
use casebook_course::languages::BUILD_FOLDERS;
use casebook_course::languages::CONVENTIONS;
use casebook_engine::conventions::Conventions;
use casebook_engine::declarations::{CANDIDATE, REPAIRED};
use casebook_engine::home::Home;
use casebook_engine::{paths, report};

use super::names;
use crate::platforms::{self, Delivery, Identity, Platform};

/// Each entry of the folder is in exactly one of the two lists.
pub(crate) struct DownloadFolder<'a> {
    /// The path is empty, or ends in `/`.
    pub path: String,
    pub entries: Vec<Entry<'a>>,
    /// These names can be nobody's work.
    pub ignored: Vec<&'a str>,
}

pub(crate) struct Entry<'a> {
    pub name: &'a str,
    pub(crate) delivery: Delivery,
    /// Each item has its path within the entry.
    pub items: Vec<(&'a str, &'a Item)>,
}

pub(crate) enum Layout {
    Class,
    /// The folder only wraps its one entry.
    Wrapper,
    Work,
    /// The folder holds one file, or nothing.
    Lone,
}

impl<'a> DownloadFolder<'a> {
    pub(crate) fn of(bundle: &'a Bundle, folder: String) -> Self {
        let mut tops = BTreeMap::<_, Vec<_>>::new();
        let mut ignored = Vec::new();
        for item in &bundle.items {
            let Some(inside) = item.path.strip_prefix(&folder) else { continue };
            let (top, below) = inside.split_once('/').unwrap_or((inside, ""));
            match top.is_empty() || !files::stays_inside(top) {
                true => ignored.push(inside),
                false => {
                    tops.entry((top, below.is_empty() && item.kind == Kind::File)).or_default().push((below, item))
                }
            }
        }
        for inside in bundle.passed_over.iter().filter_map(|path| path.strip_prefix(&folder)) {
            match inside.split_once('/') {
                Some((top, _)) if !top.is_empty() && files::stays_inside(top) => {
                    tops.entry((top, false)).or_default();
                }
                _ => ignored.push(inside),
            }
        }
        let names = Vec::from_iter(tops.keys().copied());
        let usual = platforms::commonest(&names, |it, (name, is_file)| it.delivery(name, *is_file).is_some());
        let mut entries = Vec::new();
        for ((name, is_file), items) in tops {
            match delivery(name, is_file, &items, usual) {
                Some(delivery) => entries.push(Entry { name, delivery, items }),
                None => ignored.push(name),
            }
        }
        platforms::settle(entries.iter_mut().map(|entry| &mut entry.delivery));
        Self { path: folder, entries, ignored }
    }

    pub(crate) fn layout(&self, homes: &[Home]) -> Result<Layout> {
        let names = self.entries.iter().map(|entry| entry.name).chain(self.ignored.iter().copied());
        let work: Vec<_> = names.filter(|name| is_work(name, homes)).collect();
        let has_manifest = work.iter().any(|name| names::is_manifest(name));
        Ok(match &self.entries[..] {
            all if work.is_empty() && (all.len() > 1 || all.iter().any(|it| it.delivery.from.id.is_some())) => {
                Layout::Class
            }
            // A wrapper may be named after the week or the exercise, so only what is in it tells.
            [only] if only.delivery.file_name.is_empty() && !is_part_of_work(only.name) && !has_manifest => {
                Layout::Wrapper
            }
            _ if work.is_empty() => Layout::Lone,
            _ => self.refuse_strangers(&work, homes).map(|()| Layout::Work)?,
        })
    }

    /// A class with a stray file in it looks just like one student's work with old copies in it.
    fn refuse_strangers(&self, work: &[&str], homes: &[Home]) -> Result<()> {
        let is_of_the_course = |name: &str| {
            let folders = |home: &Home| {
                let sources = home.dir.join(home.conventions.source_folder);
                let own = home.conventions.is_adopted().then(|| home.dir.clone());
                [home.root.clone(), sources.join(CANDIDATE), sources].into_iter().chain(own)
            };
            may_be_beside_work(name) || homes.iter().flat_map(folders).any(|folder| folder.join(name).exists())
        };
        // An exercise may have a folder of notes or of pictures.
        let is_notes = |entry: &Entry| {
            work.iter().any(|name| names::is_manifest(name))
                && entry.delivery.file_name.is_empty()
                && !has_code(&entry.items)
        };
        let strangers =
            self.entries.iter().filter(|it| !work.contains(&it.name) && !is_of_the_course(it.name) && !is_notes(it));
        let strangers: Vec<_> = strangers.map(|entry| format!("{}{}", self.path, entry.name)).collect();
        if strangers.is_empty() {
            return Ok(());
        }
        let work: Vec<_> = work.iter().map(|name| format!("{}{name}", self.path)).collect();
        let work = report::some_of(&work, 5);
        let strangers = report::some_of(&strangers, 3);
        bail!(
            "it is not clear whether this is a class or one student's work, since it has {work} beside {strangers}.\n\
             If it is a class, move {work} out, or into its student's folder. If it is one student's, zip it as \
             NAME.zip, put that in an empty folder, and grade that folder"
        )
    }
}

/// Says whether `name` is that of a part of the course.
pub(crate) fn is_work(name: &str, homes: &[Home]) -> bool {
    let is_week = |home: &Home| !name.is_empty() && home.dir.parent().is_some_and(|week| week.ends_with(name));
    is_part_of_work(name) || homes.iter().any(|home| home.name == name || is_week(home))
}

/// A folder that holds something of this name is one student's work, and no class.
fn is_part_of_work(name: &str) -> bool {
    let is_in = |it: &&Conventions| !name.is_empty() && [it.manifest, it.source_folder, it.folder_root].contains(&name);
    ["exercises", REPAIRED].contains(&name)
        || names::source_stem(name) == Some(REPAIRED)
        || CONVENTIONS.iter().any(is_in)
}

/// Says whether one student's work may have something of this name at its top too.
fn may_be_beside_work(name: &str) -> bool {
    BUILD_FOLDERS.contains(&name)
        || [BACKUPS, "cases", "fixtures", "harness", "submission.zip", "xtask"].contains(&name)
        || CONVENTIONS.iter().any(|it| it.tests.folder == name || it.build_script == Some(name))
}

fn has_code(items: &[(&str, &Item)]) -> bool {
    items.iter().any(|(path, _)| names::is_source_or_archive(path) && !names::is_noise(path))
}

/// There is none for what can be nobody's work, such as an index page or an editor's settings.
fn delivery(name: &str, is_file: bool, items: &[(&str, &Item)], usual: Option<&dyn Platform>) -> Option<Delivery> {
    let is_nobodys = match is_file {
        true => name.starts_with(['.', '~']) && paths::is_by_product(name),
        false => names::is_nobodys_folder(name) || (name.starts_with('.') && !has_code(items)),
    };
    if is_nobodys {
        return None;
    }
    let plain = || {
        let stem = if is_file { names::archive_stem(name).or(names::source_stem(name))? } else { name };
        let from = Identity { name: stem.to_owned(), id: None };
        let file_name = if is_file { name } else { "" };
        Some(Delivery { from, file_name: file_name.to_owned(), ..Delivery::default() })
    };
    platforms::delivery(name, is_file, usual).or_else(plain)
}
