//! What a file's name says of it.

use casebook_course::languages::BUILD_FOLDERS;
use casebook_course::languages::CONVENTIONS;
use casebook_engine::declarations::REPAIRED;
use casebook_engine::paths;

const ARCHIVE_ENDINGS: &[&str] = &[".zip", ".tar.gz", ".tgz", ".tar", ".7z", ".rar", ".tar.xz", ".tar.bz2"];

pub(crate) fn archive_stem(name: &str) -> Option<&str> {
    let ending = ARCHIVE_ENDINGS.iter().find(|ending| name.to_ascii_lowercase().ends_with(**ending))?;
    Some(&name[..name.len() - ending.len()])
}

/// Gives the name of a source in any language without its extension.
pub(crate) fn source_stem(name: &str) -> Option<&str> {
    CONVENTIONS.iter().find_map(|conventions| name.strip_suffix(conventions.extension))
}

pub(crate) fn is_manifest(name: &str) -> bool {
    CONVENTIONS.iter().any(|conventions| conventions.manifest == name)
}

/// A source of the same name among an exercise's sources is no build script.
pub fn is_build_script(path: &str) -> bool {
    CONVENTIONS.iter().any(|conventions| {
        path.rsplit('/').next() == conventions.build_script
            && !path.contains(&format!("{}/", conventions.source_folder))
    })
}

pub(crate) fn is_source_or_archive(path: &str) -> bool {
    source_stem(path).is_some() || archive_stem(path).is_some()
}

pub(crate) fn is_nobodys_folder(name: &str) -> bool {
    ["__macosx", "__pycache__", ".pytest_cache", ".venv"].contains(&&*name.to_ascii_lowercase())
}

/// Says whether a file manager or an interpreter added this to a folder or a zip. Such a file holds nobody's work.
pub(crate) fn is_noise(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or_default().to_ascii_lowercase();
    path.split('/').any(is_nobodys_folder)
        || name.starts_with("._")
        || [".ds_store", "thumbs.db", "desktop.ini"].contains(&name.as_str())
}

/// Says whether a path within a submission is named as an editor's backup or as build output.
pub(crate) fn is_by_product(path: &str) -> bool {
    // A module may well be named as the build folder is.
    let holds_sources = |part: &str| part == REPAIRED || CONVENTIONS.iter().any(|it| it.source_folder == part);
    let mut outside_sources = path.split('/').take_while(|part| !holds_sources(part));
    outside_sources.any(|part| BUILD_FOLDERS.contains(&part)) || path.split('/').any(paths::is_by_product)
}

/// Gives the name of a file that students edit, without the `-1` or ` (1)` that a second upload or download gains.
pub(crate) fn without_copy_number(name: &str) -> String {
    let is_edited = |ending: &str| ["json", "md", "txt"].contains(&ending) || source_stem(name).is_some();
    let Some((stem, ending)) = name.rsplit_once('.').filter(|(_, ending)| is_edited(ending)) else {
        return name.to_owned();
    };
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let numbered = stem.rsplit_once('-').or_else(|| stem.strip_suffix(')')?.rsplit_once('('));
    format!("{}.{ending}", numbered.filter(|(_, number)| is_number(number)).map_or(stem, |(stem, _)| stem.trim_end()))
}
