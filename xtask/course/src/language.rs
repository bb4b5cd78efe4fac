//! The seam for a language: the questions that running, grading and hunting ask of one.
//!
//! An `io::Error` from any of these is the machine's failure, and says nothing of the code.

use std::any::Any;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use casebook_engine::build_dir::BuildDir;
use casebook_engine::conventions::Conventions;
use casebook_engine::diagnostics::Diagnostics;
use casebook_engine::home::{HandedOut, Home};
use casebook_engine::tree::Tree;
use casebook_engine::workers::Runnable;

use crate::unready::Unready;

/// One language, as one course uses it. [`languages`](crate::languages) lists them.
pub trait Language: Any + Send + Sync {
    /// Says which files are an implementation's sources.
    fn conventions(&self) -> &'static Conventions;

    /// Lists the name and the folder of each exercise, in the order that the course gives them.
    fn exercises(&self) -> Vec<(String, PathBuf)>;

    /// Says why the language's own test command would pass over a folder that looks like one of its exercises.
    fn why_not_run(&self, dir: &Path, shown: &str) -> Option<String>;

    /// Gives what an exercise's manifest says to Casebook.
    fn settings(&self, home: &Home) -> serde_json::Value;

    /// Finds a script that the exercise's own build would run, and that no recipe can.
    fn build_script(&self, home: &Home) -> Option<PathBuf>;

    /// Gives the folder that builds go to, unless they are sent elsewhere.
    fn build_folder(&self) -> PathBuf;

    fn toolchain(&self) -> Result<Toolchain>;

    /// Builds each exercise where it stands, as if it were alone. One that fails does not stop the others.
    fn build(&self, homes: &[&Home], build_folder: &Path) -> Result<Vec<Box<dyn Build>>>;

    /// Lists the files in which the cure for these errors may lie. A build that fails does not say what it read.
    fn sources_around(&self, errors: &Diagnostics) -> Vec<PathBuf>;

    /// Reads a proposal, parting its author's summary from its code.
    fn proposal(&self, home: &Home, implementation: &str) -> Result<Proposal>;

    /// Adds advice for an author whose exercise cannot be run, if the language has any.
    fn advice(&self, home: &Home, unready: &Unready) -> Option<&'static str>;
}

/// The compiler or the interpreter that a course uses.
#[derive(Clone)]
pub struct Toolchain {
    /// This is how it names itself, as in `rustc 1.95.0 (59807616e 2026-04-14)`.
    pub version: String,
    /// The sandbox has to let a build read this folder.
    pub folder: PathBuf,
}

pub struct Proposal {
    pub summary: Vec<String>,
    /// The text of each file, by its path from the exercise's folder.
    pub files: Vec<(String, String)>,
}

/// One exercise, as it was built where it stands.
pub trait Build: Send + Sync {
    fn runnable(&self) -> Result<Runnable, Unready>;

    /// Lists the exercise's files that went into the build.
    fn sources(&self) -> Result<Vec<PathBuf>>;

    /// Lists the course's other files that went into it, but for Casebook's own.
    fn shared_sources(&self) -> Result<Vec<PathBuf>>;

    /// The exercise itself need not have compiled for this.
    fn recipe(&self) -> Result<Box<dyn Recipe>>;

    /// Says whether the recipe has every setting, as it may not if the exercise did not compile.
    fn is_recipe_exact(&self) -> bool;
}

/// Repeats an exercise's build on other sources: a submission, a variant, or the latest save.
pub trait Recipe: Any + Send + Sync {
    /// Puts `trees` among whatever the folder holds, and builds them there.
    fn build(&self, folder: Arc<dyn BuildDir>, trees: &[&Tree]) -> io::Result<Result<Runnable, Diagnostics>>;

    /// Goes only as far as it takes to find the errors.
    fn check(&self, folder: &dyn BuildDir, trees: &[&Tree]) -> io::Result<Result<(), Diagnostics>>;

    /// Lists the files that the latest build or check in the folder read, if that found no errors.
    fn files_read(&self, folder: &dyn BuildDir) -> io::Result<Vec<PathBuf>>;

    /// This changes whenever anything but the sources would make a different worker.
    fn fingerprint(&self) -> io::Result<String>;

    /// Keeps any lint from stopping a build.
    fn allow_lints(&mut self);

    /// Copies what builds need into `libraries`, which holds no answer. If they are `confined`, they use no tool of the user's own.
    fn move_into_sandbox(&mut self, libraries: &Path, confined: bool) -> io::Result<()>;

    /// Takes away each dependency that the handout did not have, and names those that a student's code could have used.
    fn keep_to(&mut self, handout: &HandedOut) -> Vec<String>;
}
