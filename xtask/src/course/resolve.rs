use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, anyhow, ensure};

/// Has cargo choose the dependencies' versions, which finds the typos that reading the manifests does not.
pub fn resolve(root: &Path) -> Result<()> {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    let output =
        cargo.current_dir(root).args(["tree", "--quiet", "--depth=0"]).output().context("cannot start cargo")?;
    let said = || anyhow!("{}", String::from_utf8_lossy(&output.stderr).trim_end());
    ensure!(output.status.success(), said().context("cargo cannot read the workspace"));
    Ok(())
}
