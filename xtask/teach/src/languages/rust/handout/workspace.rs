//! All of a handout that is not of one exercise: its workspace, and its tools.

use anyhow::{Context, Result};
use casebook_course::course::{Course, Entry};
use casebook_course::files;
use casebook_course::languages::rust::LOCK_FILE;
use casebook_course::tree::{self, Tree};
use toml_edit::{Item, Table};

use super::linked;
use crate::embedded::{self, Embedded};
use crate::languages::rust::bridge;
use crate::languages::rust::manifests;
use casebook_course::languages::rust::BRIDGE;

/// These are passed on from the course's root, where it has them.
const OPTIONAL: &[&str] = &["Cargo.lock", "rust-toolchain", "rust-toolchain.toml", "rustfmt.toml"];

/// `entries` are the exercises in Rust.
pub(crate) fn of(
    course: &Course,
    entries: &[&Entry],
    has_python: bool,
    is_linked: bool,
    sources: Embedded,
) -> Result<Tree> {
    let mut folders: Vec<_> = entries.iter().map(|entry| entry.path("")).collect();
    folders.extend(has_python.then(|| BRIDGE.to_owned()));
    let manifest = manifests::root(&files::read_text(&course.root.join("Cargo.toml"))?, &folders)?;
    let manifest = for_a_quick_loop(&manifest, is_linked)?;
    let manifest = format!("# If cargo cannot load an exercise, run `cargo rescue reset EXERCISE` here.\n{manifest}");
    let mut texts = vec![
        ("Cargo.toml", manifest.clone()),
        (casebook_course::languages::rust::ORIGINAL_MANIFEST, manifest),
        (".github/workflows/public-cases.yml", include_str!("../../../templates/workflow.in").to_owned()),
    ];
    texts.push((".cargo/launcher/Cargo.toml", include_str!("../../../templates/rescue/launcher.in").to_owned()));
    texts.push(("xtask/versions.txt", versions_for_the_xtask(sources)?));
    for (path, text) in embedded::ALIASES {
        // The launcher says when there is something to wait for.
        texts.push((path, text.replace("run --package", "run --quiet --package")));
    }
    if is_linked {
        texts.extend(linked::FILES.map(|(path, text)| (path, text.to_owned())));
    }
    for (path, text) in sources.tools() {
        texts.push(match path {
            "xtask/build.rs" => continue,
            _ if path.starts_with("xtask/teach/") => continue,
            "xtask/Cargo.toml" => (path, manifests::xtask(text)?),
            // These scripts only serve to embed the sources, and would lengthen a student's first build.
            "harness/build.rs" | "harness/engine/build.rs" | "xtask/course/build.rs" => continue,
            "harness/Cargo.toml" | "harness/engine/Cargo.toml" | "xtask/course/Cargo.toml" => {
                (path, manifests::without_build_script(path, text)?)
            }
            _ => (path, text.to_owned()),
        });
    }
    let mut tree =
        tree::read(&course.root, OPTIONAL.iter().map(|name| course.root.join(name)).filter(|path| path.is_file()))?;
    tree.extend(texts.into_iter().map(|(path, text)| (path.to_owned(), text.into())));
    if has_python {
        tree.extend(bridge::files());
    }
    Ok(tree)
}

/// The launcher takes the xtask's place, so that `cargo test` does not look over the xtask's dependencies.
fn for_a_quick_loop(manifest: &str, is_linked: bool) -> Result<String> {
    let mut manifest = manifests::parsed("the root Cargo.toml", manifest)?;
    if let Some(members) = manifest["workspace"]["members"].as_array_mut() {
        let place = members.iter().position(|it| it.as_str() == Some("xtask"));
        if let Some(place) = place {
            members.replace(place, ".cargo/launcher");
        }
    }
    if is_linked {
        linked::use_in(&mut manifest);
    }
    if let Some(packages) = manifests::profiles_by_package(&mut manifest) {
        // Cargo warns of settings for a crate that the workspace lacks.
        for name in ["casebook-course", "casebook-teach"] {
            packages.remove(name);
        }
        // A course that an earlier Casebook began has settings for the harness's top crate alone.
        if let Some(settings) = packages.get("casebook").cloned() {
            for name in ["casebook-engine", "casebook-rust"] {
                packages.entry(name).or_insert(settings.clone());
            }
        }
    }
    Ok(manifest.to_string())
}

/// Gives the lock file that this program was built with, cut down to the xtask. The rest could name later weeks.
fn versions_for_the_xtask(sources: Embedded) -> Result<String> {
    let (_, lock) = sources.0.iter().find(|(path, _)| *path == LOCK_FILE).context("no lock file is embedded")?;
    let mut lock = manifests::parsed(LOCK_FILE, lock)?;
    if let Some(packages) = lock.get_mut("package").and_then(Item::as_array_of_tables_mut) {
        let name = |package: &Table| package.get("name").and_then(Item::as_str).unwrap_or_default().to_owned();
        let mut used = vec!["cargo-casebook".to_owned()];
        let mut next = 0;
        while let Some(user) = used.get(next).cloned() {
            let lists =
                packages.iter().filter(|it| name(it) == user).filter_map(|it| it.get("dependencies")?.as_array());
            for dependency in lists.flatten().filter_map(|it| it.as_str()?.split(' ').next()) {
                if !used.iter().any(|it| it == dependency) {
                    used.push(dependency.to_owned());
                }
            }
            next += 1;
        }
        packages.retain(|package| used.contains(&name(package)));
    }
    Ok(lock.to_string())
}
