//! Parts a download among its students. Every entry is a student's or is listed as ignored, or the download is refused.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use casebook_course::bundle::Bundle;
use casebook_course::course::Course;
use casebook_course::files;
use casebook_engine::home::Home;

use super::download_folder::{DownloadFolder, Entry, Layout};
use super::student::Student;
use super::{download_folder, names};
use crate::formats::time::Time;
use crate::platforms::Identity;

pub struct Class {
    pub bundle: Bundle,
    /// The students are in the order of their names.
    pub students: Vec<Student>,
    /// The students were found in this folder of the download. It is empty for the top.
    pub wrapper: String,
    /// These files and folders belong to no student.
    pub ignored: Vec<String>,
}

impl Class {
    /// Reads the students in a download. `root` is where the instructor keeps the course.
    pub(crate) fn in_download(download: &Path, root: &Path, course: &Course) -> Result<Self> {
        ensure!(
            !root.starts_with(files::resolved(download)),
            "the course would pass for a student's work; name the submissions' own folder"
        );
        let homes: Vec<_> = course.entries.iter().map(|entry| entry.home.clone()).collect();
        Self::read(download, &homes)
    }

    /// `homes` are those of all the course's exercises.
    pub fn read(path: &Path, homes: &[Home]) -> Result<Self> {
        let bundle = Bundle::open(path)?;
        let Some(mut folders) = down_to_the_class(&bundle, homes)? else { return Ok(Self::of_one(bundle, path)) };
        let ignored =
            folders.iter().flat_map(|folder| folder.ignored.iter().map(|name| format!("{}{name}", folder.path)));
        let ignored = ignored.collect();
        let DownloadFolder { path: wrapper, entries, .. } = folders.pop().expect("there is always the top");
        ensure!(!entries.is_empty(), "there is no submission in {}: no folder, and no zip", path.display());
        Ok(Self { students: students(entries)?, wrapper, ignored, bundle })
    }

    /// All of `bundle` is the work of one student, who is named after it.
    pub(crate) fn of_one(bundle: Bundle, path: &Path) -> Self {
        let name = files::resolved(path).file_name().unwrap_or_default().to_string_lossy().into_owned();
        let identity = Identity { name: names::archive_stem(&name).unwrap_or(&name).to_owned(), id: None };
        let items = bundle.items.iter().map(|item| (item.path.clone(), item.clone())).collect();
        let students = vec![Student { identity, items, work: Some(0), ..Student::default() }];
        Self { students, wrapper: String::new(), ignored: Vec::new(), bundle }
    }
}

/// Lists the wrappers, and last the folder of the students. There is no class if the top is itself someone's work.
fn down_to_the_class<'a>(bundle: &'a Bundle, homes: &[Home]) -> Result<Option<Vec<DownloadFolder<'a>>>> {
    let mut folders = vec![DownloadFolder::of(bundle, String::new())];
    loop {
        let folder = &folders[folders.len() - 1];
        match (folder.layout(homes)?, folders.len()) {
            (Layout::Class, _) | (Layout::Lone, 1) => return Ok(Some(folders)),
            (Layout::Wrapper, _) => {
                let inside = DownloadFolder::of(bundle, format!("{}{}/", folder.path, folder.entries[0].name));
                folders.push(inside);
            }
            (Layout::Work, 1) => return Ok(None),
            // Only one student was found, and the outermost name is theirs.
            (Layout::Work | Layout::Lone, _) => {
                folders.truncate(1);
                return Ok((!download_folder::is_work(folders[0].entries[0].name, homes)).then_some(folders));
            }
        }
    }
}

fn students(entries: Vec<Entry>) -> Result<Vec<Student>> {
    let mut students = BTreeMap::<_, Student>::new();
    let mut uploads = HashMap::new();
    let attempts = attempts(&entries)?;
    for Entry { name, delivery, items } in entries {
        let times = &attempts[&delivery.from.label()];
        if delivery.time.as_ref() != times.last() {
            continue;
        }
        let upload = delivery.upload_id.map(|id| (delivery.from.label(), id));
        if let Some(other) = upload.and_then(|upload| uploads.insert(upload, name)) {
            bail!(
                "`{}` and `{}` are named as the same upload of one student. If they are two students', name each \
                 after its student alone",
                other.escape_debug(),
                name.escape_debug()
            );
        }
        let student = students.entry((delivery.from.name.to_lowercase(), delivery.from.clone())).or_default();
        student.identity = delivery.from;
        student.rival_ids.extend(delivery.rival_ids);
        student.time = delivery.time;
        student.earlier_attempts = times.len().saturating_sub(1);
        student.entries.push(name.to_owned());
        student.is_late |= delivery.is_late;
        student.has_typed |= delivery.is_typed;
        for (below, item) in items.into_iter().filter(|_| !delivery.is_receipt) {
            let parts = [&*delivery.file_name, below].into_iter().filter(|part| !part.is_empty());
            student.items.push((parts.collect::<Vec<_>>().join("/"), item.clone()));
        }
    }
    // An attempt with a receipt and no file was typed.
    for student in students.values_mut() {
        student.has_typed |= student.time.is_some() && student.items.is_empty();
    }
    let numbered =
        |(at, student): (usize, Student)| Student { work: (!student.items.is_empty()).then_some(at), ..student };
    Ok(students.into_values().enumerate().map(numbered).collect())
}

/// Gives the times of each student's attempts, by the student's label.
fn attempts(entries: &[Entry]) -> Result<HashMap<String, BTreeSet<Time>>> {
    let mut attempts = HashMap::<_, BTreeSet<_>>::new();
    for Entry { delivery, .. } in entries {
        let times = attempts.entry(delivery.from.label()).or_default();
        times.extend(delivery.time.clone());
        if let Some((first, last)) = times.first().zip(times.last()).filter(|_| times.len() > 1)
            && !first.is_comparable_with(last)
        {
            bail!(
                "the time `{}` cannot be read for certain, so the latest attempt of {} is not known; remove the others",
                last.to_string().escape_debug(),
                delivery.from.label().escape_debug()
            );
        }
    }
    Ok(attempts)
}
