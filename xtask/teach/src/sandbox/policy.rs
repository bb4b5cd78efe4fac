//! What a confined process may do, in terms that no one system owns.

use std::path::Path;

use serde::{Deserialize, Serialize};

pub(crate) const MOST_FILE_MIB: u64 = 256;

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
    pub readable: Vec<&'a Path>,
    pub(crate) writable: &'a Path,
    /// Tells cells that are in use at one time apart.
    pub cell: u32,
    /// This is a worker's memory, in bytes. It is `None` for a compiler.
    pub(crate) worker_memory: Option<u64>,
}
