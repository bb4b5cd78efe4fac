//! Closes the descriptors that a worker was never meant to have.
//!
//! macOS makes a pipe in two steps, and a process that another thread starts between them inherits it. The pipe's
//! reader, which may be waiting for a compiler or for another worker, would then see no end for as long as this worker
//! lives.

use std::{fs, io};

/// Closes all that this process inherited, but for stdin, stdout and stderr.
pub(crate) fn close_all() -> io::Result<()> {
    let names = fs::read_dir("/dev/fd")?.flatten().map(|entry| entry.file_name());
    let open: Vec<libc::c_int> = names.filter_map(|name| name.to_str()?.parse().ok()).collect();
    for descriptor in open.into_iter().filter(|descriptor| *descriptor > libc::STDERR_FILENO) {
        // SAFETY: the standard library marks all that it opens as close-on-exec, so nothing owns one without the mark.
        unsafe {
            if libc::fcntl(descriptor, libc::F_GETFD) == 0 {
                libc::close(descriptor);
            }
        }
    }
    Ok(())
}
