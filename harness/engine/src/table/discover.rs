//! Finds an exercise's table files, and any file that was meant to be one.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::TableError;
use crate::home::Home;
use crate::paths;

const OTHER_DATA_FORMATS: &[&str] =
    &["jsonc", "json5", "jsonl", "ndjson", "hjson", "jsn", "yaml", "yml", "toml", "csv"];

/// Finds the tables under `cases/`, by name.
pub(super) fn table_files(home: &Home, errors: &mut Vec<TableError>) -> BTreeMap<String, PathBuf> {
    let folder = home.dir.join("cases");
    let mut files: BTreeMap<String, PathBuf> = BTreeMap::new();
    let is_by_product = |path: &Path| paths::is_by_product(&path.file_name().unwrap_or_default().to_string_lossy());
    let walk = WalkDir::new(&folder).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    let wanted = walk.filter_entry(|entry| {
        let hidden_folder = entry.file_type().is_dir() && entry.file_name().to_string_lossy().starts_with('.');
        !hidden_folder && !is_by_product(entry.path())
    });
    for entry in wanted {
        let path = match entry {
            Ok(entry) if entry.file_type().is_file() => entry.into_path(),
            Ok(_) => continue,
            // An editor's lock is a link to nowhere, and a missing folder is reported below.
            Err(error) if error.path().is_some_and(is_by_product) || !folder.exists() => continue,
            Err(error) => {
                errors
                    .push(TableError::general(format!("cannot look for tables: {error}"), "mend or remove that entry"));
                continue;
            }
        };
        let shown = home.relative(&path);
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        if extension != "json" {
            if looks_like_a_table(&path, &name, &extension) {
                let problem = format!("{shown} looks like a table, but would not be run");
                errors.push(TableError::general(
                    problem,
                    "tables are plain JSON named NAME.json: rename it, or move it out of cases/",
                ));
            }
        } else if let Some(other) = files.get(&name) {
            let problem = format!("{} and {shown} are both the table `{name}`", home.relative(other));
            errors.push(TableError::general(problem, "rename or remove one"));
        } else if name.contains("::") || name.contains(char::is_control) {
            let problem = format!("the name of {shown} cannot be part of a test's name");
            errors.push(TableError::general(problem, "rename it without `::` and control characters"));
        } else {
            files.insert(name, path);
        }
    }
    if files.is_empty() {
        let problem = format!("there are no tables in {}", home.relative(&folder));
        errors.push(TableError::general(problem, "add one there, named NAME.json"));
    }
    files
}

fn looks_like_a_table(path: &Path, stem: &str, extension: &str) -> bool {
    let reads_like_one = || {
        let mut start = Vec::new();
        let _ = std::fs::File::open(path).and_then(|file| file.take(4096).read_to_end(&mut start));
        let (start, ..) = encoding_rs::UTF_8.decode(&start);
        // Notes in Markdown may quote a table.
        start.trim_start().starts_with('{') || (extension != "md" && start.contains(r#""cases":"#))
    };
    OTHER_DATA_FORMATS.contains(&extension)
        || extension.starts_with("json")
        || stem.to_ascii_lowercase().contains(".json")
        || reads_like_one()
}
