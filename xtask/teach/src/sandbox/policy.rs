//! What a confined process may do, in terms that no one system owns.

use std::path::Path;

use casebook_engine::build_dir::Permissions;
use serde::{Deserialize, Serialize};

pub(crate) const MOST_FILE_MIB: u64 = 256;

/// A refusal has these words if the exercise could allow what was refused.
pub(crate) const STARTING_A_PROCESS: &str = "to start a process";
pub(crate) const OPENING_A_SOCKET: &str = "to open a socket";

/// Names the word of `allow` that would have spared the `failure`, if one would.
pub(crate) fn permission_lacking(failure: &str) -> Option<&'static str> {
    let refused = |deed: &str| failure.contains(&format!("refused {deed}"));
    [(STARTING_A_PROCESS, "processes"), (OPENING_A_SOCKET, "loopback")]
        .into_iter()
        .find(|it| refused(it.0))
        .map(|it| it.1)
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Isolation {
    /// Landlock decides which files can be opened.
    Landlock,
    /// Root runs all of it as another user, who is kept out by the files' permissions.
    OtherUser,
    None,
}

/// What one process may do.
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux has a sandbox"))]
pub(crate) struct Policy<'a> {
    pub isolation: Isolation,
    pub landlock_abi: u8,
    pub(crate) keeps_user: bool,
    pub(crate) permissions: Permissions,
    /// Whether the first process may make copies of itself. It takes a supervisor to tell that one from its copies.
    pub(crate) forks: bool,
    pub readable: Vec<&'a Path>,
    pub(crate) writable: &'a Path,
    /// Tells cells that are in use at one time apart.
    pub cell: u32,
    /// This is a worker's memory, in bytes. It is `None` for a compiler.
    pub(crate) worker_memory: Option<u64>,
}
