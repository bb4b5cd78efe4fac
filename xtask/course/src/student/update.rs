//! Checks a newer handout, and merges it into the student's own.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use casebook_engine::home::{COURSE_FILE, COURSE_FORMAT, CourseFile};
use casebook_engine::{hash, report, text};

use crate::bundle::Bundle;
use crate::handed_out::{self, Merged};
use crate::languages;
use crate::plumbing::files;
use crate::plumbing::tree::Tree;

const MAX_HANDOUT_BYTES: usize = 256 << 20;

/// Merges the folder or zip `handout` into the handout around `here`.
pub fn run(here: &Path, handout: &Path, even_if_older: bool) -> Result<Merged> {
    // Only the course file is read, so that a new handout can mend a broken manifest.
    let found = CourseFile::find(here)?;
    let Some((root, Some(present))) = found.map(|(root, file)| (root, file.handout)) else {
        bail!("`update` is for a student's handout; run it in the one that holds your work")
    };
    ensure!(files::resolved(handout) != files::resolved(&root), "that is this handout; name the new one");
    let shown = files::shown(handout);
    let (file, tree) = read(&Bundle::open(handout)?).with_context(|| format!("nothing was merged from {shown}"))?;
    let incoming = file.handout.clone().unwrap_or_default();
    let lacking: Vec<_> = present.keys().filter(|name| !incoming.contains_key(*name)).cloned().collect();
    let is_older = !lacking.is_empty() && incoming.keys().all(|name| present.contains_key(name));
    ensure!(
        even_if_older || !(is_older || lacking.len() == present.len()),
        "{shown} lacks {}, so it is older or of another course; nothing was merged. `--even-if-older` merges it anyway",
        report::some_of(&lacking, 3)
    );
    ensure!(
        even_if_older || !handed_out::is_older(&tree, &root)?,
        "{shown} is older than yours, and could undo a correction; nothing was merged. `--even-if-older` merges it anyway"
    );
    handed_out::merge(&root, &file, &tree)
}

/// Reads only the files that the handout lists, and fails unless each is as it was handed out.
fn read(bundle: &Bundle) -> Result<(CourseFile, Tree)> {
    let markers = bundle.items.iter().filter(|item| format!("/{}", item.path).ends_with(&format!("/{COURSE_FILE}")));
    let marker = markers.min_by_key(|item| item.path.len()).with_context(|| format!("it has no {COURSE_FILE}"))?;
    let file: CourseFile = serde_json::from_str(&text::decode(&bundle.read(marker, MAX_HANDOUT_BYTES)?)?)
        .with_context(|| format!("cannot read its {COURSE_FILE}"))?;
    ensure!(file.format == COURSE_FORMAT, "it has format {}; copy your own sources into it instead", file.format);
    let exercises = file.handout.as_ref().context("it is a course, and no handout")?;
    let mut paths = file.files.keys().chain(exercises.values().map(|exercise| &exercise.path));
    if let Some(path) = paths.find(|path| !files::stays_inside(path) || path.split('/').any(|part| part == ".git")) {
        bail!("its {} leads outside the handout", path.escape_debug());
    }
    let wrapper = &marker.path[..marker.path.len() - COURSE_FILE.len()];
    let items: HashMap<_, _> =
        bundle.items.iter().filter_map(|item| Some((item.path.strip_prefix(wrapper)?, item))).collect();
    let mut tree = Tree::new();
    let mut room = MAX_HANDOUT_BYTES;
    let mut file = file.clone();
    for (path, hash) in std::mem::take(&mut file.files) {
        let bytes = match items.get(&*path) {
            Some(item) => bundle.read(item, room)?,
            // Copying and zipping often leave dot files behind.
            None if path.starts_with('.') => continue,
            None => bail!("it lacks {}; download it again", path.escape_debug()),
        };
        let is_intact = hash::content_hash(&bytes) == hash || languages::LOCK_FILES.contains(&path.as_str());
        ensure!(is_intact, "its {} was changed after it was handed out; download it again", path.escape_debug());
        room -= bytes.len();
        file.files.insert(path.clone(), hash::content_hash(&bytes));
        tree.insert(path, bytes);
    }
    Ok((file, tree))
}
