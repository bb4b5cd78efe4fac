//! Only macOS needs this code, but any Unix can run it.

use std::io::{self, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;

#[path = "../../src/platform/inherited.rs"]
mod platform;

#[test]
fn an_inherited_pipe_is_closed_and_the_processs_own_are_kept() {
    let (mut waiting, far_end) = UnixStream::pair().unwrap();
    let (mut own, mut own_far_end) = UnixStream::pair().unwrap();
    // SAFETY: it is open. The copy lacks close-on-exec, as an inherited one does.
    assert!(unsafe { libc::dup(far_end.as_raw_fd()) } > 2);
    drop(far_end);
    waiting.set_nonblocking(true).unwrap();
    assert_eq!(waiting.read(&mut [0]).unwrap_err().kind(), io::ErrorKind::WouldBlock);

    platform::close_all().unwrap();
    assert_eq!(waiting.read(&mut [0]).unwrap(), 0);
    own_far_end.write_all(b"x").unwrap();
    assert_eq!(own.read(&mut [0]).unwrap(), 1);
}
