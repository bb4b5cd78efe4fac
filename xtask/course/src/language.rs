//! Defines the seam for a language: the questions that running, grading and hunting ask of one.
//!
//! An `io::Error` from any of these is the machine's failure, and says nothing of the code.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::{fmt, io};

use anyhow::Result;
use casebook_engine::build_dir::{BuildDir, Permissions};
use casebook_engine::conventions::Conventions;
use casebook_engine::diagnostics::Diagnostics;
use casebook_engine::exercise::{CaseRef, Exercise};
use casebook_engine::home::{HandedOut, Home};
use casebook_engine::report::errors;
use casebook_engine::table::TableError;
use casebook_engine::tree::Tree;
use casebook_engine::workers::Runnable;

/// A language finds and builds one course's exercises. [`languages`](crate::languages) lists them.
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

    /// Builds each exercise where it stands. One that fails does not stop the others.
    /// Each is built as if it were alone, so that it gives the same result whichever others were asked for.
    fn build(&self, homes: &[&Home], build_folder: &Path) -> Result<Vec<Box<dyn Build>>>;

    /// Lists the files in which the cure for these errors may lie. A build that fails does not say what it read.
    fn sources_around(&self, errors: &Diagnostics) -> Vec<PathBuf>;

    /// Reads a proposal, parting its author's summary from its code.
    fn proposal(&self, home: &Home, implementation: &str) -> Result<Proposal>;

    /// Gives the command that runs one case of `repaired` where a debugger can follow it. It gives no verdict.
    fn debugger(&self, exercise: &Exercise, at: CaseRef) -> Result<Command>;

    /// Adds advice for an author whose exercise cannot be run, if the language has any.
    fn advice(&self, home: &Home, unready: &Unready) -> Option<&'static str>;
}

/// This describes the compiler or the interpreter that a course uses.
#[derive(Clone)]
pub struct Toolchain {
    /// This is the line that it prints when it is asked for its version.
    pub version: String,
    /// The sandbox has to let a build read these files and folders.
    pub places: Vec<PathBuf>,
}

pub struct Proposal {
    pub summary: Vec<String>,
    /// Each file's path from the exercise's folder comes with its text.
    pub files: Vec<(String, String)>,
}

/// A build is the result of building one exercise where it stands.
pub trait Build: Send + Sync {
    fn runnable(&self) -> Result<Runnable, Unready>;

    /// Lists the exercise's files that went into the build.
    fn sources(&self) -> Result<Vec<PathBuf>>;

    /// Lists the course's other files that went into it, but for Casebook's own.
    fn shared_sources(&self) -> Result<Vec<PathBuf>>;

    /// Gives the recipe that repeats this build. The exercise itself need not have compiled.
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

    /// Gives a hash that changes whenever anything but the sources would make a different worker.
    fn fingerprint(&self) -> io::Result<String>;

    /// Keeps any lint from stopping a build.
    fn allow_lints(&mut self);

    /// Copies what builds need into `libraries`, which holds no answer.
    /// Builds that are `confined` use no tool of the user's own.
    fn move_into_sandbox(&mut self, libraries: &Path, confined: bool) -> io::Result<()>;

    /// Takes away each dependency that the handout did not have, and names those that a student's code could have used.
    fn keep_to(&mut self, handout: &HandedOut) -> Vec<String>;

    /// Says what the exercise's cases may do in the sandbox.
    fn permissions(&self) -> Permissions;
}

/// This says why an exercise cannot be run.
pub enum Unready {
    DoesNotCompile(Diagnostics),
    BadTables {
        exercise: String,
        errors: Vec<TableError>,
    },
    /// Something else stood in the way, which says nothing of the code.
    Failed(anyhow::Error),
}

impl fmt::Display for Unready {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self {
            Self::DoesNotCompile(errors) => errors.to_string(),
            Self::BadTables { exercise, errors } => errors::all(exercise, errors),
            Self::Failed(error) => format!("{error:#}"),
        };
        out.write_str(text.trim_end())
    }
}
