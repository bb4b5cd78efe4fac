//! A running `watch`, with pipes for its keyboard and its screen.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::{Folder, cache};

/// Only so that a broken `watch` fails its test instead of hanging it.
const PATIENCE: Duration = Duration::from_secs(180);

pub struct Watching {
    child: Child,
    screens: Receiver<String>,
}

impl Watching {
    pub fn start(folder: &Folder, arguments: &[&str]) -> Self {
        let mut command = folder.command(cache::xtask_binary());
        command.arg("watch").args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().expect("a running xtask");
        let lines = BufReader::new(child.stdout.take().expect("its stdout")).lines();
        let (sender, screens) = mpsc::channel();
        std::thread::spawn(move || {
            let mut screen = String::new();
            for line in lines.map_while(Result::ok) {
                screen += &format!("{line}\n");
                if line.ends_with("q quit") {
                    let _ = sender.send(std::mem::take(&mut screen).trim_start_matches('\n').to_owned());
                }
            }
        });
        Self { child, screens }
    }

    /// The next screen that shows `part`.
    #[track_caller]
    pub fn until(&self, part: &str) -> String {
        let mut passed = String::new();
        while let Ok(screen) = self.screens.recv_timeout(PATIENCE) {
            if screen.contains(part) {
                return screen;
            }
            passed += &screen;
        }
        panic!("wanted a screen with {part:?}, and got:\n{passed}")
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.child.stdin.as_mut().expect("its stdin").write_all(keys.as_bytes()).expect("a `watch` that reads keys");
        self
    }

    #[track_caller]
    pub fn quit(mut self) {
        self.press("q");
        assert_eq!(self.child.wait().expect("its exit").code(), Some(0));
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}
