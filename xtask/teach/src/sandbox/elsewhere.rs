//! Systems on which there is no sandbox.

use std::fs::Metadata;
use std::io;
use std::path::Path;
use std::process::Command;

use casebook_engine::build_dir::Permissions;

use super::policy::{Isolation, Policy};

const NONE: &str = "there is a sandbox only on Linux; `--no-sandbox` grades without one, with all your own rights";

pub(crate) fn landlock_abi() -> u8 {
    0
}

pub(crate) fn require(_isolation: Isolation, _landlock_abi: u8, _secrets: &[&Path]) -> anyhow::Result<()> {
    anyhow::bail!(NONE)
}

pub(crate) fn require_containment(_isolation: Isolation, _permissions: Permissions) -> anyhow::Result<()> {
    anyhow::bail!(NONE)
}

pub(crate) fn let_workers_into(_folder: &Path) -> io::Result<()> {
    Ok(())
}

pub(crate) fn open_to_others(_path: &Path) -> io::Result<()> {
    Ok(())
}

/// The temporary folder is the user's own.
pub(crate) fn is_owned(_file: &Metadata) -> bool {
    true
}

pub(crate) fn reopen(_folder: &Path) {}

pub(crate) fn room_in(_folder: &Path) -> Option<u64> {
    None
}

/// The next run removes the folder instead.
pub(crate) fn remove_on_a_signal(_folder: &Path) {}

pub(crate) enum Supervisor {}

impl Supervisor {
    pub(crate) fn refusal(&self) -> Option<String> {
        match *self {}
    }
}

pub(crate) fn confine(_command: &mut Command, _policy: &Policy, _cell: &Path) -> io::Result<Option<Supervisor>> {
    Err(io::Error::other(NONE))
}
