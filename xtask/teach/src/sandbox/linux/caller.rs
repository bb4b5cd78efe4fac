//! The arguments of a worker's system call, read from outside its process.

use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use super::listener::Notice;

pub(crate) struct Caller<'a>(pub &'a Notice);

/// Which arguments of a call name its file.
#[derive(Clone, Copy)]
pub(crate) enum Naming {
    /// The first is a descriptor.
    Descriptor,
    /// The first is a path.
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code, reason = "only older calls take a bare path"))]
    Path,
    /// The first is a folder's descriptor, and the second a path from there.
    FolderAndPath,
}

impl Caller<'_> {
    pub(crate) fn argument(&self, place: usize) -> u64 {
        self.0.data.args[place]
    }

    fn own(&self, name: &str) -> PathBuf {
        format!("/proc/{}/{name}", self.0.pid).into()
    }

    /// Fills as much of `buffer` as the caller has memory for at `address`.
    pub(crate) fn read(&self, address: u64, buffer: &mut [u8]) -> io::Result<usize> {
        File::open(self.own("mem"))?.read_at(buffer, address)
    }

    /// Gives a path by which the supervisor reaches the file that the call names.
    pub(crate) fn file(&self, naming: Naming) -> io::Result<PathBuf> {
        let first = match self.argument(0) as libc::c_int {
            libc::AT_FDCWD => self.own("cwd"),
            descriptor => self.own(&format!("fd/{descriptor}")),
        };
        match naming {
            Naming::Path => self.path_from(&self.own("cwd"), self.argument(0)),
            Naming::FolderAndPath if self.argument(1) != 0 => self.path_from(&first, self.argument(1)),
            Naming::Descriptor | Naming::FolderAndPath => Ok(first),
        }
    }

    fn path_from(&self, folder: &Path, address: u64) -> io::Result<PathBuf> {
        let mut bytes = [0; libc::PATH_MAX as usize];
        let count = self.read(address, &mut bytes)?;
        let length = bytes[..count].iter().position(|byte| *byte == 0).ok_or(io::ErrorKind::InvalidFilename)?;
        Ok(folder.join(OsStr::from_bytes(&bytes[..length])))
    }
}
