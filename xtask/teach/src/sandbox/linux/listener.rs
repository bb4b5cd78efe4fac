//! The descriptor on which the kernel puts a worker's system calls to its supervisor.

use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::sync::LazyLock;

use super::syscalls;

/// One call, which waits for its answer.
pub(crate) type Notice = libc::seccomp_notif;

pub(crate) enum Answer {
    /// The kernel carries the call out, and Landlock still applies.
    Proceed,
    /// The call ends with this result, and the kernel does nothing.
    Return(io::Result<()>),
}

pub(crate) struct Listener(OwnedFd);

/// Says whether this kernel can put calls to a supervisor. One before 5.5 cannot, nor one on which something else is
/// already listening.
pub(crate) fn is_available() -> bool {
    static AVAILABLE: LazyLock<bool> = LazyLock::new(|| {
        // A filter binds only its own thread, and this one ends at once.
        let probe = std::thread::spawn(|| {
            let allow =
                seccompiler::sock_filter { code: libc::BPF_RET as u16, jt: 0, jf: 0, k: libc::SECCOMP_RET_ALLOW };
            let Ok(descriptor) = syscalls::apply(&mut vec![allow], true) else { return false };
            // SAFETY: the descriptor is new.
            let listener = Listener(unsafe { OwnedFd::from_raw_fd(descriptor) });
            // A kernel that knows this answer complains only that no call is waiting for it.
            listener.answer(0, Answer::Proceed).is_err_and(|error| error.kind() == io::ErrorKind::NotFound)
        });
        probe.join().unwrap_or(false)
    });
    *AVAILABLE
}

/// Runs `exchange` on a message of one byte, with room for one descriptor.
fn with_message<T>(exchange: impl FnOnce(&mut libc::msghdr) -> T) -> T {
    let mut byte = 0_u8;
    let mut data = libc::iovec { iov_base: (&raw mut byte).cast(), iov_len: 1 };
    let mut room = [0_u64; 4];
    // SAFETY: all zeros is an empty message.
    let mut message: libc::msghdr = unsafe { std::mem::zeroed() };
    // SAFETY: it only computes a size.
    let size = unsafe { libc::CMSG_SPACE(4) };
    message.msg_iov = &raw mut data;
    message.msg_iovlen = 1;
    message.msg_control = room.as_mut_ptr().cast();
    message.msg_controllen = size as _;
    exchange(&mut message)
}

/// Sends the new listener from the child to the grader. It does not allocate.
pub(crate) fn hand_over(descriptor: RawFd, to: &UnixStream) -> io::Result<()> {
    // SAFETY: the message has room for this one header and descriptor.
    let sent = with_message(|message| unsafe {
        let header = libc::CMSG_FIRSTHDR(message);
        (*header).cmsg_level = libc::SOL_SOCKET;
        (*header).cmsg_type = libc::SCM_RIGHTS;
        (*header).cmsg_len = libc::CMSG_LEN(4) as _;
        libc::CMSG_DATA(header).cast::<RawFd>().write_unaligned(descriptor);
        libc::sendmsg(to.as_raw_fd(), message, 0)
    });
    if sent < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

impl Listener {
    /// Gives nothing if the worker was never started.
    pub(crate) fn receive(from: &UnixStream) -> Option<Self> {
        // SAFETY: a header is read only if the kernel wrote one, and the descriptor in it is new.
        with_message(|message| unsafe {
            let has_come = libc::recvmsg(from.as_raw_fd(), message, libc::MSG_CMSG_CLOEXEC) > 0;
            let header = libc::CMSG_FIRSTHDR(message);
            (has_come && !header.is_null())
                .then(|| Self(OwnedFd::from_raw_fd(libc::CMSG_DATA(header).cast::<RawFd>().read_unaligned())))
        })
    }

    /// Waits for the next call. There is none once the worker has ended, or once `stop` is closed.
    pub(crate) fn next(&self, stop: &impl AsRawFd) -> Option<Notice> {
        loop {
            let watch = |fd| libc::pollfd { fd, events: libc::POLLIN, revents: 0 };
            let mut watched = [watch(self.0.as_raw_fd()), watch(stop.as_raw_fd())];
            // SAFETY: the pointer and the count describe `watched`, and the kernel wants the notice zeroed.
            unsafe {
                if libc::poll(watched.as_mut_ptr(), 2, -1) < 0 {
                    continue;
                }
                if watched[0].revents & libc::POLLIN == 0 {
                    return None;
                }
                let mut notice: Notice = std::mem::zeroed();
                if libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut notice) == 0 {
                    return Some(notice);
                }
            }
        }
    }

    pub(crate) fn answer(&self, id: u64, answer: Answer) -> io::Result<()> {
        let mut response = libc::seccomp_notif_resp { id, val: 0, error: 0, flags: 0 };
        match answer {
            Answer::Proceed => response.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
            Answer::Return(Ok(())) => {}
            Answer::Return(Err(error)) => response.error = -error.raw_os_error().unwrap_or(libc::EINVAL),
        }
        // SAFETY: `response` is the struct that this request takes.
        let result = unsafe { libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &raw mut response) };
        if result < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
    }
}
