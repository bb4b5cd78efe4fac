//! The compiler that cargo uses in a course.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::{Deserialize, Serialize};

use super::failed;

#[derive(Clone, Serialize, Deserialize)]
pub struct Toolchain {
    pub sysroot: PathBuf,
    /// As in `rustc 1.95.0 (59807616e 2026-04-14)`.
    pub version: String,
}

impl Toolchain {
    pub fn of(root: &Path) -> io::Result<Self> {
        let ask = |question: &str| {
            let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
            let output = rustc.current_dir(root).arg(question).output().map_err(|it| failed("start rustc", &it))?;
            match output.status.success() {
                true => Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned()),
                false => Err(io::Error::other(format!("rustc failed: {}", String::from_utf8_lossy(&output.stderr)))),
            }
        };
        Ok(Self { sysroot: ask("--print=sysroot")?.into(), version: ask("--version")? })
    }

    /// The compiler itself: rustup's stand-in is slower, and needs the user's home.
    pub fn rustc(&self) -> PathBuf {
        self.sysroot.join("bin").join("rustc")
    }
}
