//! Makes an adopted exercise's manifest from its starter's.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, ensure};
use casebook_course::files;
use casebook_course::languages::rust::MANIFEST;
use casebook_course::tree::Tree;
use casebook_rust::cargo::TEST_TARGET;
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, value};

use super::original::{Original, as_table};
use super::shared;
use super::targets::{Targets, name_in};
use crate::languages::rust::manifests;

pub(crate) struct Manifest(DocumentMut);

/// Finds the table at `key`, and makes it if need be. It gets a heading only once it has a value.
fn table<'a>(parent: &'a mut Item, key: &str) -> &'a mut Item {
    if parent.get(key).is_none() {
        let mut new = Table::new();
        new.set_implicit(true);
        parent[key] = Item::Table(new);
    }
    &mut parent[key]
}

/// The harness runs each test, with limits, so cargo is to run none of them unless it is asked to.
fn target(name: &str, path: &str) -> Table {
    Table::from_iter([("name", value(name)), ("path", value(path)), ("test", value(false))])
}

/// Takes out of a starter's manifest what only its own workspace or its own folder could give a meaning.
pub(super) fn detach(manifest: &mut DocumentMut) {
    manifest.retain(|key, _| !["workspace", "profile", "patch", "replace"].contains(&key));
    if let Some(package) = manifest["package"].as_table_like_mut() {
        for key in ["workspace", "resolver", "readme", "license-file"] {
            package.remove(key);
        }
    }
}

impl Manifest {
    pub(super) fn of(
        name: &str,
        starter: &Original,
        targets: &Targets,
        tests: &[String],
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let mut manifest = starter.manifest.clone();
        for key in ["profile", "patch"].into_iter().filter(|key| manifest.contains_key(key)) {
            notes.push(format!("its [{key}] is left out, since cargo takes that from the course's root"));
        }
        let needs_its_name = targets.library.as_ref().filter(|_| !starter.files.contains_key("src/lib.rs"));
        if let Some(library) = needs_its_name {
            ensure!(
                *library == name.replace('-', "_"),
                "students are to add the library `{library}`, so the exercise needs that name"
            );
        }

        detach(&mut manifest);
        manifest.remove("build-dependencies");
        manifest["package"]["name"] = value(name);
        manifest["package"]["publish"] = value(false);
        manifest["package"]["autotests"] = value(false);
        manifest.retain(|key, _| !["lib", "bin", "test"].contains(&key));
        if let Some(library) = &targets.library {
            let keys = [("name", value(library)), ("test", value(false)), ("doctest", value(false))];
            manifest["lib"] = Item::Table(Table::from_iter(keys));
        }
        if !targets.binaries.is_empty() {
            manifest["bin"] =
                Item::ArrayOfTables(targets.binaries.iter().map(|(name, path)| target(name, path)).collect());
        }
        let name_of = |path: &str| name_in("tests/", path).unwrap_or(path.trim_end_matches(".rs")).replace('/', "_");
        let mut all: ArrayOfTables = tests.iter().map(|path| target(&name_of(path), path)).collect();
        all.push(Table::from_iter([("name", value(TEST_TARGET)), ("harness", value(false))]));
        manifest["test"] = Item::ArrayOfTables(all);
        table(manifest.as_item_mut(), "dev-dependencies")["casebook"] =
            value(InlineTable::from_iter([("workspace", true)]));
        Ok(Self(manifest))
    }

    /// Students can add no dependency, so they get those that the solution needs. It says whether there were any.
    pub(super) fn add_dependencies_of(&mut self, solution: &Original, notes: &mut Vec<String>) -> Result<bool> {
        let needed = solution.manifest.get("dependencies").and_then(Item::as_table_like);
        let mut added = Vec::new();
        for (name, dependency) in needed.into_iter().flat_map(TableLike::iter) {
            let own = self.0.get("dependencies").and_then(|all| all.get(name));
            let wanted = |item: &Item| {
                ["version", "features"]
                    .map(|key| as_table(item.clone()).get(key).map(|it| it.to_string().replace(' ', "")))
            };
            let is_by_path = dependency.get("path").is_some();
            if own.is_some_and(|own| is_by_path || wanted(own) == wanted(dependency)) {
                continue;
            }
            ensure!(!is_by_path, "only the solution uses the crate `{name}`, which may hold a part of the answer");
            table(self.0.as_item_mut(), "dependencies")[name] = dependency.clone();
            added.push(name);
        }
        if !added.is_empty() {
            notes.push(format!(
                "students get the solution's `{}` in their Cargo.toml, since they can add none",
                added.join("`, `")
            ));
        }
        Ok(!added.is_empty())
    }

    /// Points each dependency that has a path, from `folder`, at its copy in the course. It gives those copies.
    pub(super) fn move_path_dependencies(&mut self, folder: &Path) -> Result<Tree> {
        let mut copies = Tree::new();
        shared::copy_dependencies(&mut self.0, folder, "../../../", &mut copies)?;
        Ok(copies)
    }

    fn settings(&mut self) -> &mut Item {
        table(table(&mut self.0["package"], "metadata"), "casebook")
    }

    pub(super) fn set_data(&mut self, data: &BTreeSet<String>) {
        if !data.is_empty() {
            self.settings()["data"] = value(Array::from_iter(data));
        }
    }

    pub(super) fn set_blanks(&mut self) {
        self.settings()["blanks"] = value(true);
    }

    fn setting(&self, key: &str) -> Option<&Item> {
        self.0["package"].get("metadata")?.get("casebook")?.get(key)
    }

    pub(crate) fn has_blanks(&self) -> bool {
        self.setting("blanks").is_some()
    }

    pub(crate) fn allowed(&self) -> Vec<String> {
        let words = self.setting("allow").and_then(Item::as_array).into_iter().flatten();
        words.filter_map(|word| Some(word.as_str()?.to_owned())).collect()
    }

    /// Adds a word to `allow`, and says whether it is new there.
    pub(crate) fn allow(&mut self, word: &str) -> bool {
        let mut words = self.allowed();
        let is_new = words.iter().all(|other| other != word);
        if is_new {
            words.push(word.to_owned());
            self.settings()["allow"] = value(Array::from_iter(words));
        }
        is_new
    }

    pub(super) fn text(&self) -> String {
        self.0.to_string()
    }
}

/// Names each feature that a plain `cargo test` leaves off, and that the starter's sources or tests ask about.
pub(super) fn features_left_off(starter: &Original) -> Vec<String> {
    let Some(features) = starter.manifest.get("features").and_then(Item::as_table_like) else { return Vec::new() };
    let mut on = vec!["default"];
    let mut next = 0;
    while let Some(feature) = on.get(next) {
        let enabled = features.get(feature).and_then(Item::as_array).into_iter().flatten().filter_map(|it| it.as_str());
        on.extend(enabled.filter(|name| !on.contains(name)).collect::<Vec<_>>());
        next += 1;
    }
    let is_asked_about = |name: &str| {
        let asks =
            |bytes: &Vec<u8>| String::from_utf8_lossy(bytes).replace(' ', "").contains(&format!("feature=\"{name}\""));
        starter.files.iter().any(|(path, bytes)| path.ends_with(".rs") && asks(bytes))
    };
    let off = features.iter().map(|(name, _)| name).filter(|name| !on.contains(name) && is_asked_about(name));
    off.map(|name| format!("the feature `{name}` is not in `default`, so no test behind it is graded")).collect()
}

/// Gives a root manifest with the settings of the course in `root`, for a trial elsewhere of the exercise at `place`.
pub(crate) fn trial_workspace(root: &Path, place: &str) -> Result<String> {
    let mut manifest = manifests::parsed("the root Cargo.toml", &files::read_text(&root.join(MANIFEST))?)?;
    for key in ["members", "default-members"] {
        manifest["workspace"][key] = manifests::listed([place].into_iter());
    }
    let pointing_home = |dependencies: &mut Item| {
        for (_, dependency) in dependencies.as_table_like_mut().into_iter().flat_map(TableLike::iter_mut) {
            if let Some(path) = dependency.get("path").and_then(Item::as_str) {
                dependency["path"] = value(root.join(path).to_string_lossy().as_ref());
            }
        }
    };
    pointing_home(&mut manifest["workspace"]["dependencies"]);
    for (_, patches) in manifest
        .as_table_mut()
        .get_mut("patch")
        .and_then(Item::as_table_like_mut)
        .into_iter()
        .flat_map(TableLike::iter_mut)
    {
        pointing_home(patches);
    }
    Ok(manifest.to_string())
}
