//! The compiler that cargo uses in a course.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

#[derive(Clone)]
pub struct Toolchain {
    pub sysroot: PathBuf,
    /// As in `rustc 1.95.0 (59807616e 2026-04-14)`.
    pub version: String,
}

impl Toolchain {
    pub fn of(root: &Path) -> Result<Self> {
        let ask = |question: &str| {
            let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
            let output = rustc.current_dir(root).arg(question).output().context("cannot start rustc")?;
            ensure!(output.status.success(), "rustc failed: {}", String::from_utf8_lossy(&output.stderr));
            Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
        };
        Ok(Self { sysroot: ask("--print=sysroot")?.into(), version: ask("--version")? })
    }

    /// The compiler itself: rustup's stand-in is slower, and needs the user's home.
    pub fn rustc(&self) -> PathBuf {
        self.sysroot.join("bin").join("rustc")
    }
}
