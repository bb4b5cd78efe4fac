use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use casebook_rust::cargo;

/// Has cargo choose the dependencies' versions, which finds the typos that reading the manifests does not.
pub fn resolve(root: &Path) -> Result<()> {
    let output = cargo::command(root).args(["tree", "--quiet", "--depth=0"]).output().context("cannot start cargo")?;
    let said = || anyhow!("{}", String::from_utf8_lossy(&output.stderr).trim_end());
    ensure!(output.status.success(), said().context("cargo cannot read the workspace"));
    Ok(())
}
