//! Has rustfmt lay out a copy of an implementation, and finds where the two differ.

use std::fs;
use std::process::Command;

use casebook_engine::rule::Breach;
use casebook_engine::tree::stage;

use super::clippy::{Failure, Linter};
use crate::FORMATTER_SETTINGS;
use crate::source::{lex, renamed};

pub(super) fn breach(linter: &Linter) -> Result<Option<Breach>, Failure> {
    let Linter { recipe, build_dir, own, sources, .. } = linter;
    let rustfmt = recipe.toolchain.tool("rustfmt", "rustfmt").map_err(Failure::Unchecked)?;
    // With a word of the same length in the tool's place, `#[rustfmt::skip]` skips nothing.
    let without_skips = |bytes: &Vec<u8>| {
        let text = String::from_utf8_lossy(bytes);
        let tokens = lex(&text).unwrap_or_default();
        let text = renamed(&text, &tokens, "rustfmt", "rustfmx");
        renamed(&text, &tokens, "rustfmt_skip", "rustfmx_skip").into_bytes()
    };
    let mut copy = own.clone();
    for bytes in copy.values_mut() {
        *bytes = without_skips(bytes);
    }
    copy.insert(FORMATTER_SETTINGS.to_owned(), recipe.formatter_settings.clone().into());
    // In a sandbox, this is the only folder that it can write to.
    let folder = build_dir.out().join("formatted");
    stage(&copy, &folder)?;
    let files: Vec<_> = sources.keys().filter(|path| path.ends_with(".rs")).collect();
    let mut command = Command::new(rustfmt);
    command.current_dir(build_dir.sources()).args(["--edition", &recipe.edition]);
    command.arg("--config-path").arg(folder.join(FORMATTER_SETTINGS)).args(files.iter().map(|path| folder.join(path)));
    let output = build_dir.compile(command)?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr).replace(&format!("{}/", folder.display()), "");
        return Err(Failure::Unchecked(format!(
            "rustfmt cannot lay it out: {}",
            said.lines().next().unwrap_or_default()
        )));
    }
    let mut places = Vec::new();
    for path in files {
        let before = String::from_utf8_lossy(&copy[path]);
        let after = fs::read_to_string(folder.join(path))?;
        if let Some((line, wanted)) = first_difference(&before, &after) {
            places.push((linter.place(path, line), format!("rustfmt would write {wanted:?}")));
        }
    }
    Ok((!places.is_empty()).then(|| Breach { what: "it is not formatted; run `cargo fmt`".to_owned(), places }))
}

/// Gives the number of the first line that differs, and that line of `after`. Line ends do not count.
fn first_difference<'a>(before: &str, after: &'a str) -> Option<(usize, &'a str)> {
    let before: Vec<_> = before.trim_start_matches('\u{feff}').lines().collect();
    let after: Vec<_> = after.trim_start_matches('\u{feff}').lines().collect();
    let at = (0..before.len().max(after.len())).find(|&at| before.get(at) != after.get(at))?;
    Some((at + 1, after.get(at).copied().unwrap_or_default()))
}
