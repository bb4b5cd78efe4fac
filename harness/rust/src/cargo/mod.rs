//! Asks cargo about an exercise, and works out the recipe that follows.

mod command;
mod package;
mod recipe;
mod report;

use std::io;

use casebook_engine::home::Home;

pub use self::command::{TEST_TARGET, command, metadata};
pub use self::package::Package;
pub use self::report::{Artifact, Report};
use crate::{Recipe, Toolchain};

/// Asks cargo for the exercise's recipe. A test binary has to, since cargo tells it nothing of how it was built.
pub(crate) fn ask_for_recipe(home: &Home) -> io::Result<Recipe> {
    let manifest = home.dir.join("Cargo.toml").canonicalize().ok();
    let mut packages = Package::all_in(&metadata(&home.dir)?)?.into_iter();
    let package = packages.find(|package| package.manifest_path.canonicalize().ok() == manifest);
    let package = package.ok_or_else(|| io::Error::other(format!("cargo does not list {}", home.name)))?;
    let report = Report::of_building(&home.dir, &[&package.id], None)?;
    report.recipe(home, &package, &[], &Toolchain::of(&home.root)?)
}
