//! Cleaning up when a run is interrupted.

use std::ffi::{CString, c_char, c_int};
use std::path::Path;
use std::sync::atomic::{AtomicPtr, Ordering};

/// A linker may go on writing for a moment, so the removal is tried twice. The shell then ends by the same signal.
const SCRIPT: &std::ffi::CStr = c"trap '' HUP INT TERM
remove() { chmod -R u+rwx \"$1\"; rm -rf \"$1\"; }
remove \"$1\" 2>/dev/null || { sleep 1; remove \"$1\"; }
trap - HUP INT TERM; kill -s \"$2\" $$";

static FOLDER: AtomicPtr<c_char> = AtomicPtr::new(std::ptr::null_mut());

pub(crate) fn remove_on_a_signal(folder: &Path) {
    let Ok(folder) = CString::new(folder.as_os_str().as_encoded_bytes()) else { return };
    FOLDER.store(folder.into_raw(), Ordering::SeqCst);
    for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGTERM] {
        // SAFETY: both structs are valid, and the handler makes only calls that a handler may.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action);
            // Under `nohup`, a signal stays ignored.
            if action.sa_sigaction == libc::SIG_DFL {
                action.sa_sigaction = become_a_cleaner as extern "C" fn(c_int) as usize;
                action.sa_flags = libc::SA_NODEFER | libc::SA_RESETHAND;
                libc::sigaction(signal, &action, std::ptr::null_mut());
            }
        }
    }
}

/// Keeps these signals from the calling thread, which could not clean up with the rights that it has.
pub(crate) fn leave_to_other_threads() {
    // SAFETY: the set is filled before it is used.
    unsafe {
        let mut all = std::mem::zeroed();
        libc::sigfillset(&mut all);
        libc::pthread_sigmask(libc::SIG_BLOCK, &all, std::ptr::null_mut());
    }
}

/// Replacing the program stops all its threads at once. Otherwise one might record what came of the files' going.
extern "C" fn become_a_cleaner(signal: c_int) {
    let name = match signal {
        libc::SIGHUP => c"HUP",
        libc::SIGINT => c"INT",
        _ => c"TERM",
    };
    let shell = c"/bin/sh".as_ptr();
    let folder = FOLDER.load(Ordering::SeqCst).cast_const();
    let arguments = [shell, c"-c".as_ptr(), SCRIPT.as_ptr(), shell, folder, name.as_ptr(), std::ptr::null()];
    // SAFETY: each argument is a string that is never freed. Without a shell, the signal takes its usual course.
    unsafe {
        libc::execv(shell, arguments.as_ptr());
        libc::raise(signal);
    }
}
