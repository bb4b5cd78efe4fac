//! Turns a worker into the student's whole program, since the sandbox lets a worker start no other process.
//!
//! The worker is started with the case's arguments. It moves into a new folder, points its streams at files there, and
//! calls `main`. Files are used because they cannot block, as pipes can.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{ExitCode, Termination};
use std::time::Duration;

use casebook_engine::bytes::bytes;
use casebook_engine::platform;
use casebook_engine::program::{Input, MAX_OUTPUT_BYTES, STDERR, STDIN, STDOUT, WORK};

const OUTPUT_POLL: Duration = Duration::from_millis(5);

/// Gives the code that the process would exit with, if `main` returned this.
pub fn exit_code(returned: impl Termination) -> u8 {
    let code = returned.report();
    (0..=u8::MAX).find(|&number| ExitCode::from(number) == code).unwrap_or(1)
}

/// Makes the new `folder`, with a case's stdin and files in it. Their texts are spelt as bytes.
pub(crate) fn lay_out(folder: &Path, input: &Input) -> io::Result<()> {
    platform::make_private_folder(folder)?;
    fs::create_dir(folder.join(WORK))?;
    for (name, text) in &input.files {
        let path = folder.join(WORK).join(name);
        if let Some(parent) = path.parent() {
            fs::create_dir_all(parent)?;
        }
        fs::write(path, bytes(text))?;
    }
    fs::write(folder.join(STDIN), bytes(&input.stdin))
}

/// The streams are files, so a program that reads none of its input, or asks for more, waits for nothing.
pub(super) fn move_in(folder: &Path, input: &Input) -> io::Result<()> {
    lay_out(folder, input)?;
    let stdout = File::create(folder.join(STDOUT))?;
    let stderr = File::create(folder.join(STDERR))?;
    let watched = [stdout.try_clone()?, stderr.try_clone()?];
    platform::replace_streams([File::open(folder.join(STDIN))?, stdout, stderr])?;
    std::thread::Builder::new().stack_size(64 << 10).spawn(move || {
        while watched.iter().all(|file| file.metadata().is_ok_and(|it| it.len() <= MAX_OUTPUT_BYTES as u64)) {
            std::thread::sleep(OUTPUT_POLL);
        }
        platform::end_worker()
    })?;
    std::env::set_current_dir(folder.join(WORK))
}
