//! Reads a crate or a single file as its author keeps it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use casebook_course::files;
use casebook_course::languages::rust::{BUILD_FOLDER, LOCK_FILE, MANIFEST};
use casebook_course::tree::Tree;
use casebook_engine::{paths, report};
use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike, Value, value};
use walkdir::{DirEntry, WalkDir};

use super::Pair;
use crate::languages::rust::{manifests, tokens};

const MOST_FILES: usize = 5000;
const MOST_BYTES: u64 = 64 << 20;

const DEPENDENCY_KINDS: [&str; 3] = ["dependencies", "dev-dependencies", "build-dependencies"];

#[derive(Clone)]
pub(crate) struct Original {
    pub folder: PathBuf,
    /// It has all that it took from its workspace.
    pub manifest: DocumentMut,
    /// These are all but the manifest.
    pub files: Tree,
    /// These name what was left out.
    pub notes: Vec<String>,
}

fn manifest_in(folder: &Path) -> Result<DocumentMut> {
    let path = folder.join(MANIFEST);
    manifests::parsed(&files::shown(&path), &files::read_text(&path)?)
}

/// Says whether `path` is one crate or one source, and not a folder of them.
pub(crate) fn is_original(path: &Path) -> bool {
    match path.is_dir() {
        // One that cannot be read is refused later, by name.
        true => {
            path.join(MANIFEST).is_file()
                && manifest_in(path).map_or(true, |it| it.contains_key("package") && path.join("src").is_dir())
        }
        false => path.extension().is_some_and(|extension| extension == "rs"),
    }
}

/// Gives the name that the author gave a crate or a file.
pub(crate) fn name_of(path: &Path) -> String {
    let package = manifest_in(path).ok().and_then(|it| Some(it.get("package")?.get("name")?.as_str()?.to_owned()));
    package.unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into_owned())
}

/// Lists the folders of the crates that the one at `path` uses by path.
pub(crate) fn path_dependencies(path: &Path) -> Vec<PathBuf> {
    let Ok(mut manifest) = manifest_in(path).and_then(|it| inherited(it, path)) else { return Vec::new() };
    let paths =
        dependencies_in(&mut manifest).into_iter().filter_map(|(_, it)| Some(path.join(it.get("path")?.as_str()?)));
    paths.map(|folder| files::resolved(&folder)).collect()
}

/// Lists each dependency of a manifest, of every kind and for every system.
pub(super) fn dependencies_in(manifest: &mut DocumentMut) -> Vec<(String, &mut Item)> {
    let mut lists = Vec::new();
    for (key, item) in manifest.iter_mut() {
        if key.get() == "target" {
            let systems = item.as_table_like_mut().into_iter().flat_map(TableLike::iter_mut);
            let of_systems = systems.filter_map(|(_, it)| it.as_table_like_mut()).flat_map(TableLike::iter_mut);
            lists.extend(of_systems.filter(|(key, _)| DEPENDENCY_KINDS.contains(&key.get())).map(|(_, list)| list));
        } else if DEPENDENCY_KINDS.contains(&key.get()) {
            lists.push(item);
        }
    }
    let entries = lists.into_iter().filter_map(Item::as_table_like_mut).flat_map(TableLike::iter_mut);
    entries.map(|(name, item)| (name.get().to_owned(), item)).collect()
}

impl Original {
    /// One file beside a crate stands for that crate with another root.
    pub(crate) fn read_both(pair: &Pair) -> Result<(Self, Self)> {
        let answers: Vec<_> = pair.hidden.iter().chain([&pair.solution]).map(|path| files::resolved(path)).collect();
        ensure!(
            !answers.contains(&files::resolved(&pair.starter)),
            "the starter is also the solution, or a hidden file"
        );
        match (pair.starter.is_dir(), pair.solution.is_dir()) {
            (true, true) => Ok((Self::of_crate(&pair.starter, &answers)?, Self::of_crate(&pair.solution, &answers)?)),
            (true, false) => {
                let starter = Self::of_crate(&pair.starter, &answers)?;
                let root = if starter.files.contains_key("src/lib.rs") { "src/lib.rs" } else { "src/main.rs" };
                let mut solution = starter.clone();
                solution.files.insert(root.to_owned(), source(&pair.solution)?);
                Ok((starter, solution))
            }
            (false, true) => bail!("the solution is a crate, so the starter has to be one too"),
            (false, false) => {
                let sources = [source(&pair.starter)?, source(&pair.solution)?];
                let has_main = |bytes: &Vec<u8>| {
                    tokens::function_heads(&String::from_utf8_lossy(bytes)).contains(&"fn main".to_owned())
                };
                let root = if sources.iter().any(has_main) { "src/main.rs" } else { "src/lib.rs" };
                let [starter, solution] = sources.map(|bytes| Self::of_file(pair, root, bytes));
                Ok((starter, solution))
            }
        }
    }

    fn of_file(pair: &Pair, root: &str, bytes: Vec<u8>) -> Self {
        let name = name_of(&pair.starter).replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
        let name = if name.starts_with(|c: char| c.is_ascii_alphabetic()) { name } else { format!("exercise_{name}") };
        let package = [("name", &*name), ("version", "0.1.0"), ("edition", &pair.edition)];
        let mut manifest = DocumentMut::new();
        manifest["package"] = Item::Table(Table::from_iter(package));
        let folder = pair.starter.parent().unwrap_or(&pair.starter).to_owned();
        Self { folder, manifest, files: Tree::from([(root.to_owned(), bytes)]), notes: Vec::new() }
    }

    /// Leaves out the `answers`, which an author may keep in the starter's folder.
    pub(super) fn of_crate(folder: &Path, answers: &[PathBuf]) -> Result<Self> {
        let folder = files::resolved(folder);
        let manifest = inherited(manifest_in(&folder)?, &folder)?;
        ensure!(manifest.contains_key("package"), "{} is a workspace, and no crate", files::shown(&folder));
        let mut left_out = Vec::new();
        let mut is_wanted = |entry: &DirEntry| {
            let name = paths::slash_path(&folder, entry.path());
            let is_made = [MANIFEST, LOCK_FILE, BUILD_FOLDER, ".git", ".gitignore"].contains(&&*name)
                || entry.file_name() == ".DS_Store";
            let is_a_backup = name.starts_with("src/") && paths::is_by_product(&entry.file_name().to_string_lossy());
            let is_apart = name.starts_with('.')
                || name.starts_with("src/.")
                || is_a_backup
                || entry.depth() == 1 && entry.path().join(MANIFEST).is_file();
            let is_an_answer = answers.contains(&files::resolved(entry.path()));
            if is_apart && !is_made && !is_an_answer {
                left_out.push(name);
            }
            !(is_made || is_apart || is_an_answer)
        };
        let mut files = Tree::new();
        let mut links = Vec::new();
        let mut size = 0;
        for entry in WalkDir::new(&folder)
            .min_depth(1)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(&mut is_wanted)
        {
            let entry = entry?;
            let name = paths::slash_path(&folder, entry.path());
            if entry.path_is_symlink() {
                links.push(name.clone());
            }
            if entry.file_type().is_file() {
                size += entry.metadata()?.len();
                let shown = files::shown(&folder);
                ensure!(
                    size <= MOST_BYTES && files.len() < MOST_FILES,
                    "{shown} is past the limit of {MOST_FILES} files or {} MiB",
                    MOST_BYTES >> 20
                );
                let bytes = if name.ends_with(".rs") && name.starts_with("src/") {
                    source(entry.path())?
                } else {
                    files::read(entry.path())?
                };
                files.insert(name, bytes);
            }
        }
        let named =
            [("left out", left_out), ("these links became copies", links)].into_iter().filter(|it| !it.1.is_empty());
        let notes = named.map(|(what, names)| format!("{what}: {}", report::some_of(&names, usize::MAX))).collect();
        Ok(Self { folder, manifest, files, notes })
    }
}

/// The compiler takes only UTF-8, and an editor may have saved the file with another byte-order mark.
fn source(path: &Path) -> Result<Vec<u8>> {
    Ok(files::read_text(path)?.into())
}

/// Puts in the place of each `workspace = true` what the workspace around `folder` says.
fn inherited(mut manifest: DocumentMut, folder: &Path) -> Result<DocumentMut> {
    let with_workspace = |dir: &Path| Some((dir.to_owned(), manifest_in(dir).ok()?.get("workspace")?.clone()));
    let workspace = files::resolved(folder).ancestors().find_map(with_workspace);
    let inherits = |item: &Item| item.get("workspace").and_then(Item::as_bool) == Some(true);
    let look_up = |keys: &[&str]| {
        let found = workspace.as_ref().and_then(|(_, root)| keys.iter().try_fold(root, |item, key| item.get(key)));
        found
            .cloned()
            .with_context(|| format!("it takes `{}` from a workspace, and none around it has that", keys.join(".")))
    };
    let package = manifest.get_mut("package").and_then(Item::as_table_like_mut);
    for (key, item) in package.into_iter().flat_map(TableLike::iter_mut).filter(|(_, item)| inherits(item)) {
        *item = look_up(&["package", key.get()])?;
    }
    if manifest.get("lints").is_some_and(inherits) {
        manifest["lints"] = look_up(&["lints"])?;
    }
    for (name, item) in dependencies_in(&mut manifest).into_iter().filter(|(_, item)| inherits(item)) {
        let mut merged = as_table(look_up(&["dependencies", &name])?);
        if let Some(((root, _), path)) = workspace.as_ref().zip(merged.get("path").and_then(Value::as_str)) {
            merged.insert("path", root.join(path).to_string_lossy().as_ref().into());
        }
        for (key, own) in as_table(item.clone()).into_iter().filter(|(key, _)| key != "workspace") {
            match (merged.get_mut(&key).and_then(Value::as_array_mut), own) {
                (Some(features), Value::Array(more)) => features.extend(more),
                (_, own) => _ = merged.insert(&key, own),
            }
        }
        merged.fmt();
        *item = value(merged);
    }
    Ok(manifest)
}

/// Gives a dependency in its long form.
pub(super) fn as_table(dependency: Item) -> InlineTable {
    let mut table = match dependency.into_value() {
        Ok(Value::InlineTable(table)) => table,
        Ok(version) => InlineTable::from_iter([("version", version)]),
        Err(_) => InlineTable::new(),
    };
    table.set_dotted(false);
    table
}
