//! Calls rustc on an exercise as cargo would, once cargo has built the dependencies.
//!
//! This is the one build besides cargo's. It serves for other sources than the exercise's own: a batch of variants, a
//! submission, or the latest save. Skipping cargo is quick, but `[lints]` and `RUSTFLAGS` do not apply, and a build
//! script cannot run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use casebook_engine::build_dir::{BuildDir, Permissions};
use casebook_engine::conventions::Conventions;
use casebook_engine::diagnostics::{CompilerError, Diagnostics};
use casebook_engine::home::HandedOut;
use casebook_engine::tree::{Tree, failed, name_in, stage};
use serde::{Deserialize, Serialize};

use crate::adopted::Adopted;
use crate::freshness::{self, Artifact};
use crate::native::NativeFolder;
use crate::rustc_messages::{self, Message};
use crate::{ADOPTED, CONVENTIONS, Toolchain};

/// The crate that a build ends in, whether it is made from `harness!` or from a file of tests.
pub(super) const WORKER: &str = "casebook_worker";
pub(super) const NO_LINTS: &str = "--cap-lints=allow";

#[derive(Clone, Serialize, Deserialize)]
pub struct Recipe {
    pub toolchain: Toolchain,
    pub library: String,
    /// The crate roots, from the course's root.
    pub library_source: String,
    pub test_source: String,
    pub externs: Vec<Extern>,
    /// The dependencies that a student added, and that `externs` therefore keeps from their code.
    pub(super) added_dependencies: Vec<String>,
    pub adopted: Option<Adopted>,
    pub permissions: Permissions,
    pub(super) edition: String,
    /// The text of the course's `rustfmt.toml`.
    pub(super) formatter_settings: String,
    /// Every library that the externs may need. No exercise's own is among them.
    pub(super) libraries: Vec<PathBuf>,
    /// The folders in which a worker finds those of them that are shared.
    pub(super) shared_libraries: Vec<PathBuf>,
    pub(super) native_folders: Vec<NativeFolder>,
    pub(super) flags: Vec<String>,
    /// The linker in the user's cargo configuration, if there is one.
    pub linker: Option<String>,
    /// The `CARGO_PKG_` variables, which running code gets too.
    pub(super) variables: BTreeMap<String, String>,
    /// The course's root and the exercise's folder, as they stand.
    pub(super) root: PathBuf,
    pub(super) dir: PathBuf,
    /// The files that cargo's build of the library read.
    pub(super) also_read: Vec<PathBuf>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Extern {
    pub name: String,
    pub only_for_tests: bool,
    pub(super) file: PathBuf,
}

/// How far the compiler goes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    Types,
    Code,
}

impl Recipe {
    /// Uses copies of the libraries in `folder`, since cargo keeps the worked repair's beside them.
    pub fn move_libraries_to(&mut self, folder: &Path) -> io::Result<()> {
        let moved = |file: &Path| folder.join(file.file_name().unwrap_or_default());
        fs::create_dir_all(folder)?;
        for file in &mut self.libraries {
            let copy = moved(file);
            if !copy.exists() {
                fs::copy(&*file, &copy).map_err(|error| failed(&format!("copy {}", file.display()), &error))?;
            }
            *file = copy;
        }
        for used in &mut self.externs {
            used.file = moved(&used.file);
        }
        for native in &mut self.native_folders {
            native.move_under(folder)?;
        }
        Ok(())
    }

    /// Gives a text that changes whenever anything but the sources would make a different worker.
    pub fn fingerprint(&self) -> io::Result<String> {
        let mut parts = [&self.flags[..], std::slice::from_ref(&self.toolchain.version)].concat();
        parts.push(format!("{:?}", (&self.variables, &self.adopted, self.permissions, &self.formatter_settings)));
        for Extern { file, .. } in &self.externs {
            // Cargo builds a library again when anything below it changes.
            let built = fs::metadata(file)?.modified()?;
            parts.push(format!("{:?} {built:?}", file.file_name()));
        }
        Ok(parts.join("\n"))
    }

    /// Turns the lints off, so that none can stop a build.
    pub fn without_lints(mut self) -> Self {
        self.flags.push(NO_LINTS.to_owned());
        self
    }

    /// Takes away each dependency that the handout did not have, and names those that a student's code could have used.
    pub fn keep_to(&mut self, handout: &HandedOut) -> Vec<String> {
        self.externs.retain_mut(|used| {
            let is_for_all_code = handout.dependencies.contains(&used.name);
            if !is_for_all_code && !used.only_for_tests {
                self.added_dependencies.push(used.name.clone());
                used.only_for_tests = true;
            }
            is_for_all_code || handout.test_dependencies.contains(&used.name)
        });
        self.added_dependencies.clone()
    }

    pub(super) fn conventions(&self) -> &'static Conventions {
        if self.adopted.is_some() { &ADOPTED } else { &CONVENTIONS }
    }

    /// Does what [`Self::build`] does, but stops once the types are checked.
    pub fn check(&self, build_dir: &dyn BuildDir, trees: &[&Tree]) -> io::Result<Result<(), Diagnostics>> {
        Ok(self.compile(build_dir, trees, self.steps(build_dir, trees, Depth::Types))?.map(drop))
    }

    /// Lists the files that the latest build or check in `build_dir` read, if it gave no diagnostics.
    pub fn files_read(&self, build_dir: &dyn BuildDir) -> io::Result<Vec<PathBuf>> {
        let library = read_by(build_dir, &self.library)?;
        Ok([freshness::data_files(&library), library, read_by(build_dir, WORKER)?].concat())
    }

    /// Gives the exercise's folder, from the root.
    pub(super) fn folder(&self) -> String {
        name_in(&self.root, &self.dir)
    }

    /// Stages `trees` and runs the `steps`. It gives their warnings, or the errors of the first that fails.
    pub(super) fn compile(
        &self,
        build_dir: &dyn BuildDir,
        trees: &[&Tree],
        steps: Vec<Command>,
    ) -> io::Result<Result<Vec<Message>, Diagnostics>> {
        for tree in trees {
            stage(tree, &build_dir.sources())?;
        }
        fs::create_dir_all(build_dir.out())
            .map_err(|error| failed(&format!("make {}", build_dir.out().display()), &error))?;
        let mut warnings = Vec::new();
        for step in steps {
            let output = build_dir.compile(step)?;
            if output.status.success() {
                warnings.extend(rustc_messages::all_in(&output.stderr));
                continue;
            }
            // The compiler blames the line that names a file which is gone.
            let staged = trees.iter().flat_map(|tree| tree.keys()).map(|name| build_dir.sources().join(name));
            let libraries = self.libraries.iter().chain(self.externs.iter().map(|used| &used.file));
            if let Some(gone) = libraries.cloned().chain(staged).find(|path| !path.is_file()) {
                return Err(io::Error::other(format!("{} was removed during the build", gone.display())));
            }
            let errors = rustc_messages::errors_among(rustc_messages::all_in(&output.stderr));
            if output.status.code() == Some(1) && errors.blame_a_source() {
                return Ok(Err(self.with_added_dependencies(errors)));
            }
            let text = String::from_utf8_lossy(&output.stderr);
            let status = output.status;
            let other: String = text.split_inclusive('\n').filter(|line| !line.starts_with('{')).take(40).collect();
            return Err(io::Error::other(format!(
                "the compiler failed, or passed its limits ({status})\n{errors}{other}"
            )));
        }
        Ok(Ok(warnings))
    }

    /// Rustc would advise adding such a dependency to the manifest, where it already is.
    fn with_added_dependencies(&self, errors: Diagnostics) -> Diagnostics {
        let is_named = |name: &&String| errors.errors().iter().any(|error| error.message.contains(&format!("`{name}")));
        let explanation = |name: &String| {
            let message = format!("grading does not give your code the dependency `{name}` that you added");
            let rendered = format!("error: {message}\n  = note: use only those that Cargo.toml came with\n\n");
            let files = vec![format!("{}/{}", self.folder(), CONVENTIONS.manifest)];
            CompilerError { code: None, is_about_a_missing_file: false, message, files, rendered }
        };
        let explanations = self.added_dependencies.iter().filter(is_named).map(explanation);
        Diagnostics::new(explanations.chain(errors.errors().iter().cloned()).collect())
    }
}

/// Gives the flag that gives a step the library `unit`, which an earlier step built, as `name`.
pub(super) fn own_extern(build_dir: &dyn BuildDir, name: &str, unit: &str, depth: Depth) -> String {
    let extension = if depth == Depth::Code { "rlib" } else { "rmeta" };
    format!("--extern={name}={}", build_dir.out().join(format!("lib{unit}.{extension}")).display())
}

pub(super) fn read_by(build_dir: &dyn BuildDir, unit: &str) -> io::Result<Vec<PathBuf>> {
    let names = Artifact::sources_listed_in(&build_dir.out().join(format!("{unit}.d")))?;
    Ok(names.iter().map(|name| build_dir.sources().join(name)).collect())
}

pub(super) fn worker_in(build_dir: &dyn BuildDir) -> PathBuf {
    build_dir.out().join(WORKER).with_extension(env::consts::EXE_EXTENSION)
}
