//! Lets rustc work under Landlock's first ABI.
//!
//! That ABI lets no file change its folder, and rustc ends each library so. The shim copies the file instead.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use casebook_course::language::Toolchain;

const FILE_NAME: &str = "rename.so";

pub(crate) fn build(toolchain: &Toolchain, folder: &Path) -> Result<&'static str> {
    let library = folder.join(FILE_NAME);
    let source = library.with_extension("rs");
    fs::write(&source, include_str!("rename_shim.in"))?;
    let mut rustc = Command::new(toolchain.places[0].join("bin").join("rustc"));
    rustc.args(["--edition=2024", "--crate-type=cdylib", "-Cstrip=symbols", "-o"]).args([library, source]);
    let output = rustc.output().context("cannot start rustc")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(FILE_NAME)
}
