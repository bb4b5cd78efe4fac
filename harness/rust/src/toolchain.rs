//! Finds the compiler that cargo uses in a course.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use casebook_engine::tree::failed;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Toolchain {
    pub sysroot: PathBuf,
    /// Where the standard library is.
    pub libraries: PathBuf,
    /// What `rustc --version` prints, such as `rustc 1.95.0 (59807616e 2026-04-14)`.
    pub version: String,
}

impl Toolchain {
    pub fn of(root: &Path) -> io::Result<Self> {
        let ask = |questions: &[&str]| {
            let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
            let output = rustc.current_dir(root).args(questions).output().map_err(|it| failed("start rustc", &it))?;
            if !output.status.success() {
                return Err(io::Error::other(format!("rustc failed: {}", String::from_utf8_lossy(&output.stderr))));
            }
            Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
        };
        let folders = ask(&["--print=sysroot", "--print=target-libdir"])?;
        let mut folders = folders.lines().map(PathBuf::from);
        let sysroot = folders.next().unwrap_or_default();
        let libraries = folders.next().unwrap_or_default();
        Ok(Self { sysroot, libraries, version: ask(&["--version"])? })
    }

    /// Gives the path of the compiler itself, since rustup's stand-in is slower, and needs the user's home.
    pub fn rustc(&self) -> PathBuf {
        self.sysroot.join("bin").join("rustc")
    }

    /// Finds a program that comes with a `component`. An error says how to install it.
    pub(crate) fn tool(&self, program: &str, component: &str) -> Result<PathBuf, String> {
        let path = self.sysroot.join("bin").join(program).with_extension(std::env::consts::EXE_EXTENSION);
        let is_there = path.is_file();
        is_there
            .then_some(path)
            .ok_or_else(|| format!("{component} is not installed; run `rustup component add {component}`"))
    }

    pub(super) fn cargo(&self) -> PathBuf {
        self.sysroot.join("bin").join("cargo")
    }
}
