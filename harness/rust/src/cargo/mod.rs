//! Asks cargo about an exercise, and works out the recipe that follows.

mod package;
mod recipe;
mod report;

use std::io;
use std::path::Path;
use std::process::Command;

use casebook_engine::home::Home;
use casebook_engine::tree::failed;

pub use self::package::Package;
pub use self::report::{Artifact, Report};
use crate::{Recipe, Toolchain};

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
    match output.status.success() {
        true => Ok(output.stdout),
        false => Err(io::Error::other(String::from_utf8_lossy(&output.stderr).trim_end().to_owned())),
    }
}

/// Asks cargo for the exercise's recipe. A test binary has to, since cargo tells it nothing of how it was built.
pub fn ask_for_recipe(home: &Home) -> io::Result<Recipe> {
    let manifest = home.dir.join("Cargo.toml").canonicalize().ok();
    let mut packages = Package::all_in(&metadata(&home.dir)?)?.into_iter();
    let package = packages.find(|package| package.manifest_path.canonicalize().ok() == manifest);
    let package = package.ok_or_else(|| io::Error::other(format!("cargo does not list {}", home.name)))?;
    Report::of_building(&home.dir, &[&package.id], None)?.recipe(home, &package, &[], &Toolchain::of(&home.root)?)
}
