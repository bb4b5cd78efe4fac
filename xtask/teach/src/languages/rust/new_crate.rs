//! A new exercise as a crate: the names that it can have, and its place in the workspace.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use casebook_course::course::Course;
use casebook_course::files;
use casebook_course::languages::rust::Workspace;
use toml_edit::{Array, DocumentMut};

use super::{manifests, syntax};
use crate::languages::names::is_plain;

/// Crates that every build has, and names that cargo keeps for itself.
const RESERVED: &[&str] =
    &["alloc", "build", "cases", "core", "deps", "examples", "incremental", "proc_macro", "std", "subject", "test"];

pub(crate) fn check_name(root: &Path, name: &str) -> Result<()> {
    ensure!(
        is_plain(name),
        "`{}` cannot be a crate's name; start with a-z, and use a-z, 0-9 and -",
        name.escape_debug()
    );
    let library = name.replace('-', "_");
    let is_reserved = syntax::is_keyword(&library) || RESERVED.contains(&&*library);
    ensure!(!is_reserved, "Rust or cargo keeps the name `{name}`; choose another");
    let lock = files::read_text(&root.join(casebook_course::languages::rust::LOCK_FILE)).unwrap_or_default();
    let course = Course::around(root).ok();
    let workspaces = course.iter().flat_map(|course| &course.languages).filter_map(|it| Workspace::behind(&**it));
    let members = workspaces.flat_map(|workspace| &workspace.metadata.packages);
    let mut names = members.flat_map(|member| member.dependencies.iter().map(|it| &*it.name).chain([&**member.name]));
    let is_dependency = manifests::downloaded(&lock)?.iter().any(|name| name.replace('-', "_") == library);
    ensure!(
        !is_dependency && !names.any(|name| name.replace('-', "_") == library),
        "the course has a package named `{name}` already; nothing was written"
    );
    Ok(())
}

/// Gives the root manifest's path, and its text with `folder` among the members.
pub(crate) fn enrolment(root: &Path, folder: &str) -> Result<(PathBuf, String)> {
    let manifest_path = root.join("Cargo.toml");
    let old = files::read_text(&manifest_path)?;
    let mut manifest: DocumentMut = old.parse().context("cannot read the root Cargo.toml")?;
    let workspace = manifest.get_mut("workspace").context("the root Cargo.toml has no [workspace]")?;
    ensure!(
        workspace.get("dependencies").and_then(|dependencies| dependencies.get("casebook")).is_some(),
        "add `casebook = {{ path = \"harness\" }}` under [workspace.dependencies] in the root Cargo.toml"
    );
    for key in ["members", "default-members"] {
        if let Some(list) = workspace.get_mut(key).and_then(|list| list.as_array_mut()) {
            enrol(list, folder);
        }
    }
    Ok((manifest_path, files::with_line_ends_of(&old, &manifest.to_string())))
}

/// Appends to a list of members, on a line of its own if the others have theirs.
fn enrol(list: &mut Array, place: &str) {
    if list.iter().any(|member| member.as_str() == Some(place)) {
        return;
    }
    let on_lines = list.to_string().contains('\n');
    // What follows the last member belongs to it if it has no comma, and else to the list.
    let mut after = String::new();
    if let Some(last) = list.iter_mut().last().map(|last| last.decor_mut()) {
        after += last.suffix().and_then(|suffix| suffix.as_str()).unwrap_or_default();
        last.set_suffix("");
    }
    after += list.trailing().as_str().unwrap_or_default();
    list.push(place);
    if on_lines {
        // A comment after the last member stays beside it.
        let prefix = format!("{}\n    ", after.trim_end());
        if let Some(member) = list.iter_mut().last() {
            member.decor_mut().set_prefix(&prefix);
        }
        list.set_trailing_comma(true);
        list.set_trailing("\n");
    }
}
