//! Embeds the harness, the xtask and their lock file, for `init` and `handout` to write out.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// What `cargo package` keeps the author's manifest as.
const PACKAGED_MANIFEST: &str = "Cargo.toml.orig";
const PARTS: &[&str] = &["LICENSE-APACHE", "LICENSE-MIT", "build.rs", "table.schema.json", "src"];
/// Below this line, a manifest names what only its crate's tests use.
const FOR_TESTS_ONLY: &str = "\n# The copies that courses get have no tests, and end above this line.\n";

/// Each crate's folder in a course, and the variable in which its own build script says where it is now.
const CRATES: &[(&str, &str)] = &[
    ("harness", "DEP_CASEBOOK_ROOT"),
    ("harness/engine", "DEP_CASEBOOK_ENGINE_ROOT"),
    ("harness/rust", "DEP_CASEBOOK_RUST_ROOT"),
    ("xtask", "CARGO_MANIFEST_DIR"),
    ("xtask/course", "DEP_CASEBOOK_COURSE_ROOT"),
    ("xtask/teach", "DEP_CASEBOOK_TEACH_ROOT"),
];

fn main() -> io::Result<()> {
    if env::var_os("CARGO_FEATURE_INSTRUCTOR").is_none() {
        return Ok(());
    }
    let is_packaged = Path::new(PACKAGED_MANIFEST).exists() && Path::new("Cargo.lock").exists();
    let lock = if is_packaged { "Cargo.lock" } else { "../Cargo.lock" };
    // The lock file only seeds a new course's, so a change to it is not worth a rebuild.
    let mut files = vec![("Cargo.lock".to_owned(), fs::read_to_string(lock)?)];
    for (name, variable) in CRATES {
        // The path is relative where it can be, since cargo keeps this script's output when a course is moved.
        let dir = match env::var_os(variable) {
            Some(root) if is_packaged => PathBuf::from(root),
            _ => Path::new("..").join(name),
        };
        let manifest =
            if is_packaged && dir.join(PACKAGED_MANIFEST).exists() { PACKAGED_MANIFEST } else { "Cargo.toml" };
        let parts = PARTS.iter().map(|part| (*part, *part)).chain([("Cargo.toml", manifest)]);
        for (part, path) in parts.map(|(part, file)| (part, dir.join(file))).filter(|(_, path)| path.exists()) {
            println!("cargo::rerun-if-changed={}", path.display());
            collect(format!("{name}/{part}"), &path, &mut files)?;
        }
    }
    files.sort();
    for (name, text) in &mut files {
        *text = text.replace("\r\n", "\n");
        if name.ends_with("Cargo.toml") {
            text.truncate(text.find(FOR_TESTS_ONLY).unwrap_or(text.len()));
        }
    }
    let out = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("cargo gave no OUT_DIR"))?;
    fs::write(Path::new(&out).join("embedded.rs"), format!("&{files:?}"))
}

fn collect(name: String, path: &Path, files: &mut Vec<(String, String)>) -> io::Result<()> {
    if path.is_file() {
        files.push((name, fs::read_to_string(path)?));
        return Ok(());
    }
    for entry in fs::read_dir(path)? {
        let (path, part) = entry.map(|entry| (entry.path(), entry.file_name().to_string_lossy().into_owned()))?;
        let is_source = [".rs", ".in", ".html", ".css", ".js", ".py", ".ts", ".json", ".md", ".toml"]
            .iter()
            .any(|ending| part.ends_with(ending));
        if !part.starts_with('.') && (is_source || path.is_dir()) {
            collect(format!("{name}/{part}"), &path, files)?;
        }
    }
    Ok(())
}
