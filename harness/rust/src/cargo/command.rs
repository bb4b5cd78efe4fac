//! Starts cargo.

use std::io;
use std::path::Path;
use std::process::Command;

use casebook_engine::tree::failed;

/// The name of an exercise's test target.
pub const TEST_TARGET: &str = "cases";

/// Gives the command that runs cargo in `root`.
pub fn command(root: &Path) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(root);
    command
}

/// Gives what `cargo metadata` prints of the members of the workspace around `dir`. An error is in cargo's words.
pub fn metadata(dir: &Path) -> io::Result<Vec<u8>> {
    let output = command(dir).args(["metadata", "--no-deps", "--format-version=1"]).output();
    let output = output.map_err(|error| failed("start cargo", &error))?;
    if !output.status.success() {
        return Err(io::Error::other(String::from_utf8_lossy(&output.stderr).trim_end().to_owned()));
    }
    Ok(output.stdout)
}
