//! The little that a test binary needs of a `Cargo.toml`.
//!
//! It goes by lines, since a TOML parser is too much for every student to compile.

use std::path::Path;

/// They keep nothing from one call to the next, and no course edits them. Every exercise may use them.
const USUAL_CRATES: &[&str] = &["casebook", "casebook-linked", "serde", "serde_json"];

#[derive(Default)]
pub struct Manifest {
    /// The name of its library, if it has one.
    pub library: Option<String>,
    /// Each by its key, and also by its package where that is another.
    dependencies: Vec<String>,
    /// Whether it may bring in code in some other way.
    pub has_other_code: bool,
}

impl Manifest {
    /// Of the crate in `dir`.
    pub fn of(dir: &Path) -> Self {
        let text = std::fs::read_to_string(dir.join("Cargo.toml")).unwrap_or_default();
        let (mut manifest, mut section) = (Self::default(), "");
        let (mut package, mut has_library) = (None, dir.join("src/lib.rs").is_file());
        for line in text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let key = line.split(['.', '=', ' ']).next().unwrap_or_default();
            if line.starts_with('[') {
                section = line.split(']').next().unwrap_or_default().trim_start_matches('[').trim();
                has_library |= section == "lib";
                manifest.dependencies.extend(section.split_once("dependencies.").map(|(_, name)| name.to_owned()));
            } else if section.contains("dependencies") {
                manifest.dependencies.extend(section.ends_with("dependencies").then(|| key.to_owned()));
                manifest.dependencies.extend(value_of("package", line));
            } else {
                manifest.has_other_code |= key == "path" || key.ends_with("dependencies");
                match (section, key) {
                    ("package", "name") => package = value_of(key, line),
                    ("lib", "name") => manifest.library = value_of(key, line),
                    _ => {}
                }
            }
        }
        manifest.library = manifest.library.or(package).filter(|_| has_library);
        manifest
    }

    pub fn unusual_dependencies(&self) -> impl Iterator<Item = &str> {
        self.dependencies.iter().map(String::as_str).filter(|name| !USUAL_CRATES.contains(name))
    }
}

/// The string after `key =`.
fn value_of(key: &str, line: &str) -> Option<String> {
    let rest = line.split(key).skip(1).find_map(|rest| rest.trim_start().strip_prefix('='))?;
    rest.split(['"', '\'']).nth(1).map(str::to_owned)
}
