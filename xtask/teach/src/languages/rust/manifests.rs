//! The manifests of a copy of the course: a handout, or an autograder.

use anyhow::{Context, Result};
use casebook_course::course::Entry;
use casebook_course::files;
use casebook_course::languages::rust::Workspace;
use casebook_engine::declarations::CANDIDATE;
use casebook_engine::exercise::Exercise;
use casebook_engine::paths;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, TableLike, value};

/// An exercise that is a program starts it in this file, for `cargo run`.
pub(crate) const MAIN: &str = "src/main.rs";
pub(crate) const OF_A_NEW_COURSE: &str = include_str!("../../templates/course/manifest.in");

pub(crate) fn parsed(name: &str, text: &str) -> Result<DocumentMut> {
    casebook_engine::text::with_lf(text).parse().with_context(|| format!("cannot read {name}"))
}

pub(crate) fn listed<'a>(folders: impl Iterator<Item = &'a str>) -> Item {
    let mut list = Array::from_iter(folders);
    list.iter_mut().for_each(|folder| folder.decor_mut().set_prefix("\n    "));
    list.set_trailing_comma(true);
    list.set_trailing("\n");
    value(list)
}

/// Gives a root manifest with the course's settings, for just these exercises.
pub(crate) fn root(course: &str, exercises: &[String]) -> Result<String> {
    let course = parsed("the root Cargo.toml", course)?;
    let mut workspace = Table::new();
    let exercises = || exercises.iter().map(String::as_str);
    workspace["members"] = listed(["harness", "xtask"].into_iter().chain(exercises()));
    workspace["default-members"] = listed(exercises());
    for key in ["resolver", "package", "dependencies", "lints"] {
        if let Some(item) = course.get("workspace").and_then(|workspace| workspace.get(key)) {
            workspace[key] = item.clone();
        }
    }
    workspace["dependencies"]["casebook"] = value(InlineTable::from_iter([("path", "harness")]));
    let mut manifest = DocumentMut::new();
    manifest["workspace"] = Item::Table(workspace);
    for key in ["profile", "patch"] {
        if let Some(item) = course.get(key) {
            manifest[key] = item.clone();
        }
    }
    // Casebook's own tests are in no copy, and cargo would warn of their settings.
    if let Some(packages) = profiles_by_package(&mut manifest) {
        packages.remove("casebook-tests");
    }
    Ok(manifest.to_string())
}

/// Gives the `[profile.dev.package]` of a root manifest.
pub(crate) fn profiles_by_package(manifest: &mut DocumentMut) -> Option<&mut dyn TableLike> {
    manifest
        .as_table_mut()
        .get_mut("profile")?
        .as_table_like_mut()?
        .get_mut("dev")?
        .as_table_like_mut()?
        .get_mut("package")?
        .as_table_like_mut()
}

/// Turns the library's tests on, so that a student's own run, and drops each target whose source stays behind.
pub(crate) fn exercise(entry: &Entry) -> Result<String> {
    let mut manifest = parsed(&entry.path("Cargo.toml"), &files::read_text(&entry.home.dir.join("Cargo.toml"))?)?;
    if entry.home.conventions.is_adopted() {
        return Ok(manifest.to_string());
    }
    if let Some(library) = manifest.get_mut("lib").and_then(Item::as_table_like_mut) {
        library.remove("test");
    }
    if let Some(tests) = manifest.get_mut("test").and_then(Item::as_array_of_tables_mut) {
        tests.retain(|test| test.get("name").and_then(Item::as_str) == Some(casebook_rust::cargo::TEST_TARGET));
    }
    manifest.retain(|key, _| !["bin", "example", "bench"].contains(&key));
    Ok(manifest.to_string())
}

/// Leaves only the library in the manifest of a crate that exercises use.
pub(crate) fn shared(name: &str, text: &str) -> Result<String> {
    let mut manifest = parsed(name, text)?;
    manifest.retain(|key, _| !["bin", "example", "bench", "test", "dev-dependencies"].contains(&key));
    Ok(manifest.to_string())
}

/// Takes out the instructor's verbs and what only they depend on.
pub(crate) fn xtask(text: &str) -> Result<String> {
    let mut manifest = parsed("the xtask's manifest", text)?;
    manifest["features"]["default"] = value(Array::new());
    manifest["features"]["instructor"] = value(Array::new());
    manifest.remove("target");
    if let Some(dependencies) = manifest["dependencies"].as_table_mut() {
        dependencies.retain(|_, dependency| dependency.get("optional").is_none());
    }
    Ok(manifest.to_string())
}

pub(crate) fn without_build_script(name: &str, text: &str) -> Result<String> {
    let mut manifest = parsed(name, text)?;
    if let Some(package) = manifest["package"].as_table_like_mut() {
        package.remove("links");
    }
    Ok(manifest.to_string())
}

/// Names a lock file's packages that have a source. The file also remembers exercises that are gone, which have none.
pub(crate) fn downloaded(lock: &str) -> Result<Vec<String>> {
    let lock = parsed("Cargo.lock", lock)?;
    let packages = lock.get("package").and_then(Item::as_array_of_tables).into_iter().flatten();
    let downloaded = packages.filter(|package| package.contains_key("source"));
    Ok(downloaded.filter_map(|package| Some(package.get("name")?.as_str()?.to_owned())).collect())
}

/// Gives an exercise's manifest as students get it.
pub(crate) fn handed_out(entry: &Entry, whole: &Exercise) -> Result<String> {
    let text =
        if entry.home.conventions.is_adopted() { adopted(entry, whole)? } else { with_graded_targets(entry, whole)? };
    // Cargo's error leads a student to this file, and to no other advice.
    Ok(format!(
        "# If cargo cannot read this file, run `cargo rescue reset {}` in the top folder.\n{text}",
        entry.name()
    ))
}

/// Drops the targets that students do not get: tests that are not public, and a library that they are to add.
fn adopted(entry: &Entry, whole: &Exercise) -> Result<String> {
    let mut manifest = parsed(&entry.path("Cargo.toml"), &exercise(entry)?)?;
    if !entry.home.dir.join(CANDIDATE).join("lib.rs").is_file() {
        manifest.remove("lib");
    }
    let is_public = |file: &str| whole.tables.iter().any(|table| !table.hidden && table.function == file);
    if let Some(tests) = manifest.get_mut("test").and_then(Item::as_array_of_tables_mut) {
        tests.retain(|test| {
            let name = test.get("name").and_then(Item::as_str).unwrap_or_default();
            let file = test.get("path").and_then(Item::as_str).map_or(format!("tests/{name}.rs"), str::to_owned);
            name == casebook_rust::cargo::TEST_TARGET || is_public(&file)
        });
    }
    Ok(manifest.to_string())
}

fn with_graded_targets(entry: &Entry, whole: &Exercise) -> Result<String> {
    let mut text = exercise(entry)?;
    // The harness runs graded tests, with limits, and even if some do not compile yet. `--test NAME` still runs a file.
    let is_run_by_the_harness = |file: &str| whole.tables.iter().any(|it| !it.hidden && it.function == file);
    let package = Workspace::behind(&*entry.language).and_then(|workspace| workspace.package_in(&entry.home.dir));
    for target in package.into_iter().flat_map(|package| &package.targets) {
        let file = paths::slash_path(&entry.home.dir, target.src_path.as_std_path());
        if file == MAIN && !whole.declarations.programs.is_empty() || is_run_by_the_harness(&file) {
            let section = if file == MAIN { "bin" } else { "test" };
            let name = value(&*target.name);
            text += &format!("\n[[{section}]]\nname = {name}\n");
            // With a `path`, the harness would suppose that the crate has code which it cannot see.
            let is_found =
                if file == MAIN { target.name == entry.name() } else { file == format!("tests/{}.rs", target.name) };
            if !is_found {
                text += &format!("path = {}\n", value(file));
            }
            text += "test = false\n";
        }
    }
    Ok(text)
}
