//! Systems on which there is no sandbox.

use std::io;
use std::path::Path;
use std::process::Command;

use super::{Isolation, Policy};
use crate::build::Toolchain;

const NONE: &str = "there is a sandbox only on Linux; `--no-sandbox` grades without one, with all your own rights";

pub fn landlock_abi() -> u8 {
    0
}

pub fn build_renamer(_toolchain: &Toolchain, _library: &Path) -> anyhow::Result<()> {
    anyhow::bail!(NONE)
}

pub fn require(_isolation: Isolation, _landlock_abi: u8, _secrets: &[&Path]) -> anyhow::Result<()> {
    anyhow::bail!(NONE)
}

pub fn open_to_others(_home: &Path, _libraries: &Path) -> io::Result<()> {
    Ok(())
}

pub(super) fn confine(_command: &mut Command, _policy: &Policy, _folder: &Path) -> io::Result<()> {
    Err(io::Error::other(NONE))
}
