//! What a file's name says of it.

use casebook_engine::paths;

const ARCHIVE_ENDINGS: &[&str] = &[".zip", ".tar.gz", ".tgz", ".tar", ".7z", ".rar", ".tar.xz", ".tar.bz2"];

pub fn archive_stem(name: &str) -> Option<&str> {
    let ending = ARCHIVE_ENDINGS.iter().find(|ending| name.to_ascii_lowercase().ends_with(**ending))?;
    Some(&name[..name.len() - ending.len()])
}

pub fn is_source_or_archive(path: &str) -> bool {
    path.ends_with(".rs") || archive_stem(path).is_some()
}

/// What a file manager adds to a folder or a zip. It holds nobody's work.
pub fn is_noise(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or_default().to_ascii_lowercase();
    path.split('/').any(|part| part.eq_ignore_ascii_case("__MACOSX"))
        || name.starts_with("._")
        || [".ds_store", "thumbs.db", "desktop.ini"].contains(&name.as_str())
}

/// Whether a path within a submission is named as an editor's backup or as build output.
pub fn is_by_product(path: &str) -> bool {
    // A module may well be named `target`.
    let mut outside_sources = path.split('/').take_while(|part| !["src", "repaired"].contains(part));
    outside_sources.any(|part| part == "target") || path.split('/').any(paths::is_litter)
}

/// The name of a file that students edit, without the `-1` or ` (1)` that a second upload or download gains.
pub fn without_copy_number(name: &str) -> String {
    let Some((stem, ending @ ("rs" | "json" | "md" | "txt"))) = name.rsplit_once('.') else { return name.to_owned() };
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let numbered = stem.rsplit_once('-').or_else(|| stem.strip_suffix(')')?.rsplit_once('('));
    format!("{}.{ending}", numbered.filter(|(_, number)| is_number(number)).map_or(stem, |(stem, _)| stem.trim_end()))
}
