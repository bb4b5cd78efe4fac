//! Reads a proposal, whose summary is its module's doc comment.
//!
//! The source is read by lines, since students do not compile `syn`.

use std::path::Path;

use anyhow::Result;
use casebook_engine::home::Home;
use casebook_engine::{paths, text};

use crate::language::Proposal;
use crate::plumbing::files;

pub(crate) fn read(home: &Home, name: &str, library: Option<&Path>) -> Result<Proposal> {
    let library = library.map(files::read_text).transpose()?.unwrap_or_default();
    let (above, _) = library.split_once(&format!("pub mod {name};")).unwrap_or_default();
    let outer: Vec<_> = above.lines().rev().map_while(|line| line.trim().strip_prefix("///")).collect();
    let mut summary: Vec<_> = outer.into_iter().rev().map(|line| line.trim().to_owned()).collect();
    let mut sources = Vec::new();
    for path in home.conventions.files_of(&home.dir, name) {
        let text = text::with_lf(&files::read_text(&path)?);
        let path = paths::slash_path(&home.dir, &path);
        let is_root = [format!("src/{name}.rs"), format!("src/{name}/mod.rs")].contains(&path);
        let (doc, code): (Vec<_>, Vec<_>) = text.lines().partition(|line| is_root && line.starts_with("//!"));
        summary.extend(doc.iter().map(|line| line["//!".len()..].trim().to_owned()));
        sources.push((path, code.join("\n").trim().to_owned()));
    }
    Ok(Proposal { summary, files: sources })
}
