//! Copies a course's files for a readable course. It cannot ask cargo, which does not read the workspace.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use casebook_course::{course, files, tree};
use casebook_engine::paths;
use toml_edit::{DocumentMut, Item};

use crate::languages::rust::manifests;
use casebook_course::languages::rust::BRIDGE;

pub(crate) const MANIFEST: &str = "Cargo.toml";
/// These are copied whether or not a manifest names them.
const PARTS: &[&str] =
    &["exercises", "fixtures", ".cargo/config.toml", BRIDGE, "rust-toolchain", "rust-toolchain.toml"];

/// Gives the exercises' folders that the root manifest lists, in its order.
pub(crate) fn members(root: &Path, manifest: &DocumentMut) -> Vec<String> {
    let lists = ["default-members", "members"].map(|key| manifest.get("workspace")?.get(key)?.as_array());
    let listed = lists.into_iter().flatten().flatten().filter_map(|member| member.as_str());
    let folders = listed.flat_map(|member| match member.find(['*', '?', '[']) {
        Some(pattern) => course::exercise_folders(&root.join(member[..pattern].rsplit_once('/').unwrap_or_default().0)),
        None => vec![root.join(member)],
    });
    let mut seen = BTreeSet::new();
    let folders = folders.map(|folder| tree::name_in(root, &folder));
    folders.filter(|folder| folder.starts_with("exercises/") && seen.insert(folder.clone())).collect()
}

/// Makes `copy` hold the exercises, the fixtures, and the crates that they reach by path.
pub(crate) fn mirror(root: &Path, copy: &Path, exercises: &[String]) -> Result<()> {
    let mut parts: BTreeSet<_> = PARTS.iter().map(|part| part.to_string()).collect();
    let mut unread: Vec<_> = exercises.iter().cloned().chain([String::new()]).collect();
    while let Some(folder) = unread.pop() {
        let dir = root.join(folder);
        let Ok(manifest) = files::read_text(&dir.join(MANIFEST)).and_then(|it| manifests::parsed(MANIFEST, &it)) else {
            continue;
        };
        let named = paths_in(manifest.as_item()).into_iter().map(|path| tree::name_in(root, &dir.join(path)));
        unread.extend(named.filter(|it| !it.is_empty() && files::stays_inside(it) && parts.insert(it.clone())));
    }
    let wanted = tree::read(root, parts.iter().flat_map(|part| paths::files_under(&root.join(part))))?;
    let mut stale = paths::files_under(copy).into_iter().filter(|it| !wanted.contains_key(&tree::name_in(copy, it)));
    stale.try_for_each(|path| files::remove(&path))?;
    wanted.iter().try_for_each(|(path, bytes)| files::write(&copy.join(path), bytes))
}

/// Gives the value of each `path` key, at any depth.
fn paths_in(item: &Item) -> Vec<&str> {
    let members = item.as_table_like().into_iter().flat_map(|table| table.iter());
    members.flat_map(|(key, item)| item.as_str().filter(|_| key == "path").into_iter().chain(paths_in(item))).collect()
}
