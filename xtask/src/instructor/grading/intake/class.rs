//! Parts a download among its students.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Result, ensure};

use super::names::{self, Delivery, Identity};
use crate::bundle::{Bundle, Item, Kind};
use crate::course::Course;
use crate::files;

/// A folder that holds one of these is one student's work, and no class.
const PARTS_OF_WORK: &[&str] = &["Cargo.toml", "exercises", "src", "repaired", "repaired.rs", "mod.rs"];

pub struct Class {
    pub bundle: Bundle,
    /// In the order of their names.
    pub students: Vec<Student>,
    /// The folder within the download in which the students were found, if it is not the top.
    pub wrapper: String,
    /// What belongs to no student.
    pub ignored: Vec<String>,
}

pub struct Student {
    pub identity: Identity,
    pub is_late: bool,
    /// By path within the submission.
    pub items: Vec<(String, Item)>,
}

impl Class {
    pub fn read(path: &Path, course: &Course) -> Result<Self> {
        let bundle = Bundle::open(path)?.without_litter();
        let is_placed = |item: &&Item| {
            files::stays_inside(item.path.split('/').next().unwrap_or_default()) && !item.path.starts_with('/')
        };
        let (items, astray): (Vec<_>, Vec<_>) = bundle.items.iter().partition(is_placed);
        let mut ignored: Vec<_> = astray.iter().map(|item| item.path.clone()).collect();
        let Some(wrapper) = class_folder(&items, course) else { return Ok(Self::of_one(bundle, path)) };
        let mut students = BTreeMap::new();
        for item in items {
            let Some(inside) = item.path.strip_prefix(&wrapper).filter(|inside| !inside.starts_with('.')) else {
                continue;
            };
            let (top, below) = inside.split_once('/').unwrap_or((inside, ""));
            let Some(delivery) = Delivery::named(top, below.is_empty() && item.kind == Kind::File) else {
                ignored.push(item.path.clone());
                continue;
            };
            let student = students.entry((delivery.from.name.to_lowercase(), delivery.from.clone()));
            let student = student.or_insert(Student { identity: delivery.from, is_late: false, items: Vec::new() });
            student.is_late |= delivery.is_late;
            let parts = [&*delivery.file_name, below].into_iter().filter(|part| !part.is_empty());
            student.items.push((parts.collect::<Vec<_>>().join("/"), item.clone()));
        }
        ensure!(!students.is_empty(), "there is no submission in {}: no folder, and no zip", path.display());
        Ok(Self { students: students.into_values().collect(), wrapper, ignored, bundle })
    }

    /// All of `bundle` is the work of one student, who is named after it.
    pub fn of_one(bundle: Bundle, path: &Path) -> Self {
        let name = files::resolved(path).file_name().unwrap_or_default().to_string_lossy().into_owned();
        let identity = Identity { name: names::archive_stem(&name).unwrap_or(&name).to_owned(), id: None };
        let items = bundle.items.iter().map(|item| (item.path.clone(), item.clone())).collect();
        let students = vec![Student { identity, is_late: false, items }];
        Self { students, wrapper: String::new(), ignored: Vec::new(), bundle }
    }
}

/// The wrapper folders around the students, ending in `/`. There is no class if the top is itself someone's work.
fn class_folder(items: &[&Item], course: &Course) -> Option<String> {
    let is_work = |name: &&str| {
        PARTS_OF_WORK.contains(name) || course.entries.iter().any(|entry| entry.name() == *name || entry.week == *name)
    };
    let mut wrapper = String::new();
    loop {
        let inside = items.iter().filter_map(|item| Some((item.path.strip_prefix(&wrapper)?, item.kind)));
        let tops: BTreeSet<_> = inside
            .filter(|(path, _)| !path.starts_with('.'))
            .map(|(path, kind)| path.split_once('/').map_or((path, kind == Kind::File), |(top, _)| (top, false)))
            .collect();
        let deliveries: Vec<_> =
            tops.iter().filter_map(|(top, is_file)| Some((*top, Delivery::named(top, *is_file)?))).collect();
        let holds_work = tops.iter().map(|(top, _)| *top).any(|top| is_work(&top));
        match &deliveries[..] {
            all if all.iter().any(|(_, delivery)| delivery.from.id.is_some()) && !holds_work => return Some(wrapper),
            // A wrapper may be named after the week or the exercise, so only what is in it tells.
            [(only, delivery)]
                if delivery.file_name.is_empty()
                    && !PARTS_OF_WORK.contains(only)
                    && !tops.contains(&("Cargo.toml", true)) =>
            {
                wrapper += &format!("{only}/");
            }
            [_, _, ..] if !holds_work => return Some(wrapper),
            // Only one student was found, and the outermost name is theirs.
            _ => {
                let outermost = wrapper.split('/').next().unwrap_or_default();
                return (!is_work(&outermost) && (!wrapper.is_empty() || !holds_work)).then(String::new);
            }
        }
    }
}
