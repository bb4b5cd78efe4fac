//! The README of an exercise or a week, and the pictures that it shows from its own folder.

use std::path::{Path, PathBuf};

use anyhow::Result;
use casebook_course::files;
use pulldown_cmark::{Event, Options, Parser, Tag};

const PICTURES: &[&str] = &[".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp"];

pub fn with_pictures(dir: &Path) -> Result<Vec<PathBuf>> {
    let readme = dir.join("README.md");
    if !readme.exists() {
        return Ok(Vec::new());
    }
    let text = files::read_text(&readme)?;
    let targets = Parser::new_ext(&text, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Start(Tag::Image { dest_url, .. } | Tag::Link { dest_url, .. }) => Some(dest_url.replace("%20", " ")),
        _ => None,
    });
    let is_picture = |target: &String| PICTURES.iter().any(|ending| target.to_ascii_lowercase().ends_with(ending));
    let pictures = targets.filter(is_picture).filter(|target| files::stays_inside(target));
    let pictures = pictures.map(|target| dir.join(target.trim_start_matches("./")));
    Ok(pictures.filter(|picture| picture.is_file()).chain([readme]).collect())
}
