//! `watch` in a small pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::process::CommandExt;
use std::ptr::null_mut;

use casebook_engine::report::plain;
use casebook_tests::xtask_binary;

use super::editions::{WORK, double, student};

const CLEAR: &str = "\x1b[J";
const LEAVE_SCREEN: &str = "\x1b[?1049l";

/// The test's end, and the program's.
fn open(columns: u16, rows: u16) -> (File, File) {
    let mut size = libc::winsize { ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 };
    let mut outer = 0;
    let mut inner = 0;
    // SAFETY: the pointers are valid or null, and nothing else owns the new descriptors.
    unsafe {
        assert_eq!(libc::openpty(&mut outer, &mut inner, null_mut(), null_mut(), &raw mut size), 0);
        // A copy is closed on exec, so no other test's child keeps the terminal open.
        let own = |descriptor| File::from_raw_fd(descriptor).try_clone().unwrap();
        (own(outer), own(inner))
    }
}

fn reads_whole_lines(terminal: &File) -> bool {
    // SAFETY: all zeros is a valid `termios`, and the descriptor is open.
    unsafe {
        let mut settings = std::mem::zeroed();
        assert_eq!(libc::tcgetattr(terminal.as_raw_fd(), &mut settings), 0);
        settings.c_lflag & libc::ICANON != 0
    }
}

/// Gives up, rather than hang, after minutes of silence.
fn read_until(terminal: &mut File, is_enough: impl Fn(&str) -> bool) -> String {
    let mut bytes = Vec::new();
    let mut chunk = [0; 4096];
    loop {
        let text = String::from_utf8_lossy(&bytes).into_owned();
        if is_enough(&text) {
            return text;
        }
        let mut wanted = libc::pollfd { fd: terminal.as_raw_fd(), events: libc::POLLIN, revents: 0 };
        // SAFETY: it points to one `pollfd`.
        assert_eq!(unsafe { libc::poll(&mut wanted, 1, 180_000) }, 1, "nothing came after {text:?}");
        let length = terminal.read(&mut chunk).unwrap();
        bytes.extend(&chunk[..length]);
    }
}

#[test]
fn it_fits_the_window_shows_errors_in_colour_and_gives_the_terminal_back() {
    let student = student();
    let (mut outer, inner) = open(44, 9);
    student.write(WORK, double("a_long_name_that_is_not_defined_anywhere * 2"));
    let mut command = student.command(xtask_binary());
    let end = || inner.try_clone().unwrap();
    command.arg("watch").env("TERM", "xterm").stdin(end()).stdout(end()).stderr(end());
    // SAFETY: both calls may be made between fork and exec.
    unsafe {
        command.pre_exec(|| {
            libc::setsid();
            libc::ioctl(0, libc::TIOCSCTTY as _, 0);
            Ok(())
        })
    };
    let mut watch = command.spawn().unwrap();

    let last_frame = |text: &str| text.rsplit(CLEAR).next().unwrap_or_default().to_owned();
    let is_drawn = |text: &str| last_frame(text).contains("does not compile") && text.ends_with(" quit");
    let frame = last_frame(&read_until(&mut outer, is_drawn));
    assert!(!reads_whole_lines(&inner));
    outer.write_all(b"\x03").unwrap();
    let farewell = read_until(&mut outer, |text| text.contains(LEAVE_SCREEN));
    assert_eq!(watch.wait().unwrap().code(), Some(0));
    assert!(reads_whole_lines(&inner) && farewell.contains("\x1b[?25h"), "{farewell:?}");

    let rows: Vec<_> = frame.split("\r\n").map(plain).collect();
    assert!(rows.len() == 9 && rows.iter().all(|row| row.chars().count() <= 44), "{rows:#?}");
    assert!(frame.contains("merror[E0425]\x1b["), "{frame:?}");
}
