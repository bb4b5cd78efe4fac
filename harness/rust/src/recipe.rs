//! Calls rustc on an exercise as cargo would, once cargo has built the dependencies.
//!
//! This is the one build besides cargo's. It serves for other sources than the exercise's own: a batch of variants, a
//! submission, or the latest save. Skipping cargo is quick, but `[lints]` and `RUSTFLAGS` do not apply, and a build
//! script cannot run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use casebook_engine::build_dir::{BuildDir, Usage};
use casebook_engine::diagnostics::Diagnostics;
use casebook_engine::tree::{Tree, failed, name_in, stage};
use serde::{Deserialize, Serialize};

use crate::Toolchain;
use crate::freshness::{self, Artifact};
use crate::native::NativeFolder;

/// The crate that a build ends in, whether it is made from `harness!` or from a file of tests.
pub(super) const WORKER: &str = "worker";
pub(super) const NO_LINTS: &str = "--cap-lints=allow";

#[derive(Clone, Serialize, Deserialize)]
pub struct Recipe {
    pub toolchain: Toolchain,
    pub library: String,
    /// The crate roots, from the course's root.
    pub library_source: String,
    pub test_source: String,
    pub externs: Vec<Extern>,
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
        parts.push(format!("{:?}", self.variables));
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

    fn search_paths(&self) -> Vec<String> {
        let mut folders: Vec<_> = self.libraries.iter().filter_map(|file| file.parent()).collect();
        folders.dedup();
        let of_crates = folders.iter().map(|folder| format!("-Ldependency={}", folder.display()));
        of_crates.chain(self.native_folders.iter().map(NativeFolder::flag)).collect()
    }

    /// Gives rustc the library, and its metadata where cargo keeps that apart.
    fn extern_flags(&self, used: &Extern) -> Vec<String> {
        let metadata = Some(used.file.with_extension("rmeta")).filter(|file| self.libraries.contains(file));
        let files = [&used.file].into_iter().chain(&metadata);
        files.map(|file| format!("--extern={}={}", used.name, file.display())).collect()
    }

    /// Does what [`Self::build`] does, but stops once the types are checked.
    pub fn check(&self, build_dir: &dyn BuildDir, trees: &[&Tree]) -> io::Result<Result<(), Diagnostics>> {
        self.compile(build_dir, trees, self.steps(build_dir, Depth::Types))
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

    /// Gives the commands that compile the library, and then the worker of `harness!`.
    pub(super) fn steps(&self, build_dir: &dyn BuildDir, depth: Depth) -> Vec<Command> {
        let mut library = self.rustc(build_dir, &self.library, &self.library_source, depth);
        library.arg("--crate-type=rlib");
        let mut worker = self.rustc(build_dir, WORKER, &self.test_source, depth);
        worker.arg(own_extern(build_dir, &self.library, &self.library, depth)).arg("--cfg=test");
        worker.env("CASEBOOK_WORKER_ONLY", "1");
        vec![library, worker]
    }

    pub(super) fn rustc(&self, build_dir: &dyn BuildDir, name: &str, source: &str, depth: Depth) -> Command {
        let mut rustc = Command::new(self.toolchain.rustc());
        rustc
            .current_dir(build_dir.sources())
            .args([source, "--crate-name", name])
            .arg("--out-dir")
            .arg(build_dir.out());
        match build_dir.usage() {
            // An exercise is small, so the usual 256 units cost more than they save.
            Usage::EachSave => {
                rustc.arg("-Ccodegen-units=4").arg(format!("-Cincremental={}", build_dir.out().join("kept").display()))
            }
            Usage::Once => rustc.arg("-Ccodegen-units=1"),
            Usage::Grading => rustc.args(["-Ccodegen-units=1", "-Cstrip=symbols"]),
        };
        rustc.args(&self.flags).args(["-Cembed-bitcode=no", "-Awarnings"]);
        if let Some(linker) = &self.linker {
            rustc.arg(format!("-Clinker={linker}"));
        }
        rustc.arg(if depth == Depth::Code { "--emit=dep-info,link" } else { "--emit=dep-info,metadata" });
        rustc.args(["--error-format=json", "--json=diagnostic-rendered-ansi"]).args(self.search_paths());
        for used in self.externs.iter().filter(|used| name == WORKER || !used.only_for_tests) {
            rustc.args(self.extern_flags(used));
        }
        let folder = build_dir.sources().join(self.folder());
        rustc.envs(&self.variables).env("CARGO_CRATE_NAME", name).env("CARGO_PRIMARY_PACKAGE", "1");
        rustc.env("CARGO_MANIFEST_PATH", folder.join("Cargo.toml")).env("CARGO_MANIFEST_DIR", folder);
        rustc.env("CARGO", self.toolchain.cargo());
        rustc
    }

    pub(super) fn compile(
        &self,
        build_dir: &dyn BuildDir,
        trees: &[&Tree],
        steps: Vec<Command>,
    ) -> io::Result<Result<(), Diagnostics>> {
        for tree in trees {
            stage(tree, &build_dir.sources())?;
        }
        fs::create_dir_all(build_dir.out())
            .map_err(|error| failed(&format!("make {}", build_dir.out().display()), &error))?;
        for step in steps {
            let output = build_dir.compile(step)?;
            if output.status.success() {
                continue;
            }
            // The compiler blames the line that names a file which is gone.
            let staged = trees.iter().flat_map(|tree| tree.keys()).map(|name| build_dir.sources().join(name));
            let libraries = self.libraries.iter().chain(self.externs.iter().map(|used| &used.file));
            if let Some(gone) = libraries.cloned().chain(staged).find(|path| !path.is_file()) {
                return Err(io::Error::other(format!("{} was removed during the build", gone.display())));
            }
            let errors = crate::rustc_messages::errors_in(&output.stderr);
            if output.status.code() == Some(1) && errors.blame_a_source() {
                return Ok(Err(errors));
            }
            let text = String::from_utf8_lossy(&output.stderr);
            let status = output.status;
            let other: String = text.split_inclusive('\n').filter(|line| !line.starts_with('{')).take(40).collect();
            return Err(io::Error::other(format!(
                "the compiler failed, or passed its limits ({status})\n{errors}{other}"
            )));
        }
        Ok(Ok(()))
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
