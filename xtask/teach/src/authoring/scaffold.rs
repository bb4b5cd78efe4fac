//! A new exercise, written from the template and enrolled in its course.

use std::path::Path;

use anstream::println;
use anyhow::{Context, Result, ensure};
use casebook_course::course::Course;
use casebook_course::exit::Exit;
use casebook_course::languages::rust::Workspace;
use casebook_course::tree::Tree;
use casebook_course::{files, handed_out};
use casebook_engine::paths;
use toml_edit::{Array, DocumentMut};
use walkdir::{DirEntry, WalkDir};

use super::template::Extras;
use super::transcripts;
use crate::languages::rust::{manifests, syntax};

/// Crates that every build has, and names that cargo keeps for itself.
const RESERVED: &[&str] =
    &["alloc", "build", "cases", "core", "deps", "examples", "incremental", "proc_macro", "std", "subject", "test"];

/// Writes the exercise, enrols it, and blesses it from a run.
pub fn add(root: &Path, week: &str, name: &str, extras: Extras) -> Result<Exit> {
    check_names(root, week, name)?;
    let place = format!("exercises/{week}/{name}");
    let filled = |text: &str| text.replace("@NAME@", name).replace("@CRATE@", &name.replace('-', "_"));
    let own: Tree =
        extras.template()?.iter().map(|(path, text)| (format!("{place}/{path}"), filled(text).into())).collect();
    for taken in [place.clone(), format!("fixtures/transcripts/{name}.txt")] {
        ensure!(!is_taken(root, &taken, &own), "{taken} exists already; nothing was written");
    }
    let manifest_path = root.join("Cargo.toml");
    let old = files::read_text(&manifest_path)?;
    let mut manifest: DocumentMut = old.parse().context("cannot read the root Cargo.toml")?;
    let workspace = manifest.get_mut("workspace").context("the root Cargo.toml has no [workspace]")?;
    ensure!(
        workspace.get("dependencies").and_then(|dependencies| dependencies.get("casebook")).is_some(),
        "add `casebook = {{ path = \"harness\" }}` under [workspace.dependencies] in the root Cargo.toml"
    );
    for list in ["members", "default-members"] {
        workspace.get_mut(list).and_then(|list| list.as_array_mut()).into_iter().for_each(|list| enrol(list, &place));
    }
    own.iter().try_for_each(|(path, bytes)| files::write(&root.join(path), bytes))?;
    files::rewrite(&manifest_path, &files::with_line_ends_of(&old, &manifest.to_string()))?;
    println!("{name}: wrote {place}");
    let course = Course::around(root)?;
    transcripts::bless(&course, &[course.entry(name)?], false)
}

/// Whether `path` holds anything but some of the `own` files and their drafts, which a run that was cut short leaves.
pub fn is_taken(root: &Path, path: &str, own: &Tree) -> bool {
    let is_ours = |entry: DirEntry| {
        let own = own.get(&paths::slash_path(root, entry.path()));
        entry.file_type().is_dir()
            || files::is_draft(entry.path())
            || entry.file_type().is_file() && own.is_some() && own == files::read(entry.path()).ok().as_ref()
    };
    let path = root.join(path);
    let mut walk = WalkDir::new(&path).follow_root_links(false).into_iter();
    path.symlink_metadata().is_ok() && !walk.all(|entry| entry.is_ok_and(is_ours))
}

fn check_names(root: &Path, week: &str, name: &str) -> Result<()> {
    ensure!(
        !week.starts_with('.') && !week.contains(|c: char| c.is_control() || "*?[]:<>|\"".contains(c)),
        "`{}` cannot be a week's folder; use a name such as week-02",
        week.escape_debug()
    );
    let is_plain = name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c));
    ensure!(is_plain, "`{}` cannot be a crate's name; start with a-z, and use a-z, 0-9 and -", name.escape_debug());
    let library = name.replace('-', "_");
    let is_reserved = syntax::is_keyword(&library) || RESERVED.contains(&&*library);
    ensure!(!is_reserved, "Rust or cargo keeps the name `{name}`; choose another");
    let lock = files::read_text(&root.join(handed_out::LOCK_FILE)).unwrap_or_default();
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
        list.iter_mut().last().into_iter().for_each(|member| member.decor_mut().set_prefix(&prefix));
        list.set_trailing_comma(true);
        list.set_trailing("\n");
    }
}
