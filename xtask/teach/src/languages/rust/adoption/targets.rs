//! Finds a crate's library, programs and files of tests, where cargo would.

use anyhow::{Result, bail, ensure};
use casebook_course::tree::Tree;
use casebook_rust::ADOPTED;
use toml_edit::{Item, Table};

use super::original::Original;

pub(crate) struct Targets {
    /// The library's name, if the solution has one.
    pub library: Option<String>,
    /// Each program's name and root.
    pub binaries: Vec<(String, String)>,
    pub tests: Vec<String>,
}

fn listed<'a>(original: &'a Original, key: &str) -> impl Iterator<Item = &'a Table> {
    original.manifest.get(key).and_then(Item::as_array_of_tables).into_iter().flatten()
}

fn text<'a>(table: &'a Table, key: &str) -> Option<&'a str> {
    table.get(key)?.as_str().map(|text| text.trim_start_matches("./"))
}

/// Gives the name of the target at `FOLDER/NAME.rs` or `FOLDER/NAME/main.rs`.
pub(super) fn name_in<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    let inside = path.strip_prefix(folder)?;
    inside.strip_suffix("/main.rs").or(inside.strip_suffix(".rs")).filter(|name| !name.contains('/'))
}

impl Targets {
    /// `beside` holds the starter's files that are outside `src/`.
    pub(super) fn of(starter: &Original, solution: &Original, beside: &Tree, notes: &mut Vec<String>) -> Result<Self> {
        for original in [starter, solution] {
            let script = original.manifest["package"].get("build");
            let has_script = script.map_or(original.files.contains_key("build.rs"), |it| it.as_bool() != Some(false));
            ensure!(!has_script, "it has a build script, and grading runs none");
        }
        let package = starter.manifest["package"].get("name").and_then(Item::as_str).unwrap_or_default();
        let library = |key: &str| starter.manifest.get("lib").and_then(|it| it.get(key));
        ensure!(
            library("proc-macro").is_none(),
            "it is a procedural macro, which would run inside the grader's compiler"
        );
        let path = library("path").and_then(Item::as_str).unwrap_or("src/lib.rs");
        ensure!(path.trim_start_matches("./") == "src/lib.rs", "its library is at {path}, and not at src/lib.rs");
        let name = library("name").and_then(Item::as_str).unwrap_or(package).replace('-', "_");

        let binaries = binaries(starter, package)?;
        let lacked = solution.files.keys().find(|path| {
            path.as_str() != "src/lib.rs" && (ADOPTED.tests.is_a_root)(path) && !starter.files.contains_key(*path)
        });
        if let Some(root) = lacked {
            bail!("only the solution has the program {root}, and cargo cannot test a crate that lacks one");
        }
        let has_library = solution.files.contains_key("src/lib.rs");
        ensure!(has_library || !starter.files.contains_key("src/lib.rs"), "only the starter has src/lib.rs");
        ensure!(
            starter.files.contains_key("src/lib.rs") || !binaries.is_empty(),
            "the starter has no src/lib.rs and no src/main.rs"
        );

        let mut tests: Vec<_> = beside.keys().filter(|path| name_in("tests/", path).is_some()).cloned().collect();
        for test in listed(starter, "test") {
            let usual = format!("tests/{}.rs", text(test, "name").unwrap_or_default());
            let path = text(test, "path").map_or(usual, str::to_owned);
            if test.get("harness").and_then(Item::as_bool) == Some(false) || !path.starts_with("tests/") {
                tests.retain(|other| *other != path);
                notes.push(format!("{path} is not graded, since it has a `main` of its own, or is outside tests/"));
            } else if beside.contains_key(&path) && !tests.contains(&path) {
                tests.push(path);
            }
        }
        Ok(Self { library: has_library.then_some(name), binaries, tests })
    }

    /// Lists the roots of the library and the programs.
    pub(super) fn roots(&self) -> impl Iterator<Item = String> {
        let library = self.library.iter().map(|_| "src/lib.rs".to_owned());
        library.chain(self.binaries.iter().map(|(_, root)| root.clone()))
    }
}

fn binaries(starter: &Original, package: &str) -> Result<Vec<(String, String)>> {
    let mut binaries = Vec::new();
    for path in starter.files.keys() {
        let name = if path == "src/main.rs" { Some(package) } else { name_in("src/bin/", path) };
        binaries.extend(name.map(|name| (name.to_owned(), path.clone())));
    }
    for binary in listed(starter, "bin") {
        let name = text(binary, "name").unwrap_or(package);
        let found = binaries.iter().find(|(other, _)| other == name).map_or("src/main.rs", |(_, path)| path);
        let path = text(binary, "path").unwrap_or(found).to_owned();
        ensure!(
            (ADOPTED.tests.is_a_root)(&path),
            "its program `{name}` is at {path}, and not at src/main.rs or in src/bin/"
        );
        binaries.retain(|(_, other)| *other != path);
        binaries.push((name.to_owned(), path));
    }
    Ok(binaries)
}
