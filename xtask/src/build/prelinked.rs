//! The harness as a shared library. Linking it in again is half the time that a worker takes to build.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use casebook::habits::Habits;
use casebook::paths;
use tempfile::TempDir;

use super::Recipe;
use crate::course::Course;

const HARNESS: &str = "casebook";
const NAME: &str = "casebook_prelinked";
const FLAGS: [&str; 3] = ["-Cprefer-dynamic", "-Crpath", "-Cstrip=debuginfo"];

pub struct Prelinked {
    /// Cargo's build, which it was made from.
    harness: PathBuf,
    file: PathBuf,
    _folder: TempDir,
}

impl Prelinked {
    /// There is none where the system or the toolchain cannot use one.
    pub fn make(course: &Course, recipe: &Recipe) -> Option<Self> {
        let temporary = course.temporary("prelinked").ok()?;
        let folder = temporary.path();
        let used = recipe.externs.iter().find(|used| used.name == HARNESS && paths::HAS_RPATH)?;
        let source = folder.join(format!("{NAME}.rs"));
        fs::write(&source, format!("pub use {HARNESS}::*;\n")).ok()?;
        let mut rustc = Command::new(recipe.toolchain.rustc());
        rustc.arg(source).args(["--crate-type=dylib", "--edition=2024"]).args(FLAGS).arg("--out-dir").arg(folder);
        // Binding its calls to itself now halves the time that each worker takes to start.
        rustc.arg("-Clink-arg=-Wl,-Bsymbolic-functions");
        rustc.args(recipe.search_paths()).args(recipe.extern_flags(used));
        let file = folder.join(format!("{}{NAME}{}", env::consts::DLL_PREFIX, env::consts::DLL_SUFFIX));
        rustc.output().ok()?.status.success().then_some(Self { harness: used.file.clone(), file, _folder: temporary })
    }

    /// `recipe` with this in the harness's place, if it has the same harness.
    pub fn put_in(&self, recipe: &Recipe) -> Option<Recipe> {
        // Code that may keep state starts a worker for each case, which a shared library slows, and may have an
        // allocator of its own, which it breaks.
        if Habits::of_exercise(&recipe.dir).keeps_state {
            return None;
        }
        let mut recipe = recipe.clone();
        recipe.externs.iter_mut().find(|used| used.file == self.harness)?.file.clone_from(&self.file);
        recipe.flags.extend(FLAGS.map(str::to_owned));
        Some(recipe)
    }
}
