//! The two rustc commands that make a worker from an exercise's sources, once cargo has built its dependencies.
//!
//! Nothing here goes by file times, and no manifest or build script of the sources is read.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, Dependency, DependencyKind};
use casebook::freshness;

use super::{Built, Toolchain, Unready};
use crate::course::{self, Course, Entry};
use crate::tree;

const WORKER: &str = "worker";

#[derive(Clone)]
pub struct Recipe {
    pub toolchain: Toolchain,
    pub library: String,
    /// The crate roots, from the course's root.
    pub library_source: String,
    pub test_source: String,
    pub externs: Vec<Extern>,
    /// Every library that the externs may need. No exercise's own is among them.
    libraries: Vec<PathBuf>,
    pub(super) flags: Vec<String>,
    variables: Vec<(&'static str, String)>,
    folder: String,
}

#[derive(Clone)]
pub struct Extern {
    pub name: String,
    pub only_for_tests: bool,
    pub(super) file: PathBuf,
}

/// One compilation.
pub struct Job<'a> {
    /// Holds the sources at their paths in the course.
    pub root: &'a Path,
    pub out: &'a Path,
    pub flags: &'a [&'a str],
}

impl Recipe {
    /// The exercise itself need not have compiled.
    pub fn of(course: &Course, entry: &Entry, built: &Built, toolchain: &Toolchain) -> Result<Self> {
        let (package, name) = (&entry.package, entry.name());
        let has_script = package.targets.iter().any(|target| target.is_custom_build());
        ensure!(!has_script, "{name} has a build script, and only cargo can run one");
        let library = entry.library().with_context(|| format!("{name} has no library"))?;
        let test = course::test_target(package).with_context(|| format!("{name} has no test target"))?;
        let is_exercise = |artifact: &Artifact| course.entries.iter().any(|one| one.package.id == artifact.package_id);
        let others = built.artifacts.iter().filter(|artifact| !is_exercise(artifact));
        let libraries: Vec<_> = others.filter_map(|artifact| Some((artifact, linkable(artifact)?))).collect();
        let mut externs = Vec::new();
        for dependency in package.dependencies.iter().filter(|dependency| dependency.kind != DependencyKind::Build) {
            let Some((artifact, file)) = libraries.iter().rfind(|(artifact, _)| satisfies(artifact, dependency)) else {
                let (wanted, complaints) = (&dependency.name, built.complaints());
                let may_be_absent = dependency.optional || dependency.target.is_some();
                ensure!(may_be_absent, "{name} needs `{wanted}`, which is an exercise or was not built\n{complaints}");
                continue;
            };
            externs.push(Extern {
                name: dependency.rename.as_ref().unwrap_or(&artifact.target.name).replace('-', "_"),
                only_for_tests: dependency.kind == DependencyKind::Development,
                file: file.clone(),
            });
        }
        let mut flags = vec![format!("--edition={}", package.edition)];
        if let Some(Artifact { profile, features, .. }) = built.library_of(entry) {
            flags.push(format!("-Copt-level={}", profile.opt_level));
            flags.push(format!("-Coverflow-checks={}", profile.overflow_checks));
            flags.push(format!("-Cdebug-assertions={}", profile.debug_assertions));
            flags.extend(features.iter().map(|feature| format!("--cfg=feature=\"{feature}\"")));
        }
        Ok(Self {
            toolchain: toolchain.clone(),
            library: library.name.clone(),
            library_source: tree::name_in(&course.root, library.src_path.as_std_path()),
            test_source: tree::name_in(&course.root, test.src_path.as_std_path()),
            externs,
            libraries: libraries.into_iter().map(|(_, file)| file).collect(),
            flags,
            variables: vec![("CARGO_PKG_NAME", name.to_owned()), ("CARGO_PKG_VERSION", package.version.to_string())],
            folder: entry.path(""),
        })
    }

    /// Uses copies of the libraries in `folder`, since cargo keeps the worked repair's beside them.
    pub fn move_libraries_to(&mut self, folder: &Path) -> Result<()> {
        let moved = |file: &Path| folder.join(file.file_name().unwrap_or_default());
        fs::create_dir_all(folder)?;
        for file in &mut self.libraries {
            let copy = moved(file);
            if !copy.exists() {
                fs::copy(&*file, &copy).with_context(|| format!("cannot copy {}", file.display()))?;
            }
            *file = copy;
        }
        self.externs.iter_mut().for_each(|used| used.file = moved(&used.file));
        Ok(())
    }

    /// Changes whenever anything but the sources would make a different worker.
    pub fn fingerprint(&self) -> Result<String> {
        let mut parts = [&self.flags[..], std::slice::from_ref(&self.toolchain.version)].concat();
        for Extern { file, .. } in &self.externs {
            // Cargo builds a library again when anything below it changes.
            let built = fs::metadata(file)?.modified()?;
            parts.push(format!("{:?} {built:?}", file.file_name()));
        }
        Ok(parts.join("\n"))
    }

    /// The worker's executable, or the compiler's errors.
    pub fn compile(&self, job: &Job) -> Result<Result<PathBuf, Unready>> {
        self.compile_through(job, run_here)
    }

    pub fn compile_through(
        &self,
        job: &Job,
        run: impl Fn(Command) -> Result<Output>,
    ) -> Result<Result<PathBuf, Unready>> {
        let executable = job.out.join(WORKER).with_extension(env::consts::EXE_EXTENSION);
        Ok(self.run_steps(job, ("link", "rlib"), run)?.map(|()| executable))
    }

    /// Type-checks the sources, and lists the files that this read.
    pub fn sources_used(&self, job: &Job) -> Result<Result<Vec<String>, Unready>> {
        if let Err(errors) = self.run_steps(job, ("dep-info,metadata", "rmeta"), run_here)? {
            return Ok(Err(errors));
        }
        let mut used = Vec::new();
        for unit in [&self.library, WORKER] {
            let names = freshness::files_read(&job.out.join(format!("{unit}.d")))?;
            used.extend(names.iter().map(|name| tree::name_in(job.root, &job.root.join(name))));
        }
        Ok(Ok(used))
    }

    fn run_steps(
        &self,
        job: &Job,
        (emitted, extension): (&str, &str),
        run: impl Fn(Command) -> Result<Output>,
    ) -> Result<Result<(), Unready>> {
        fs::create_dir_all(job.out).with_context(|| format!("cannot make {}", job.out.display()))?;
        let mut library = self.rustc(job, &self.library, &self.library_source, false);
        library.arg("--crate-type=rlib");
        let mut worker = self.rustc(job, WORKER, &self.test_source, true);
        let own = job.out.join(format!("lib{}.{extension}", self.library));
        worker.arg(format!("--extern={}={}", self.library, own.display())).arg("--cfg=test");
        worker.env("CASEBOOK_WORKER_ONLY", "1");
        for mut step in [library, worker] {
            step.arg(format!("--emit={emitted}"));
            let output = run(step)?;
            if !output.status.success() {
                return Ok(Err(Unready::DoesNotCompile(String::from_utf8_lossy(&output.stderr).into_owned())));
            }
        }
        Ok(Ok(()))
    }

    pub(super) fn search_paths(&self) -> Vec<String> {
        let mut folders: Vec<_> = self.libraries.iter().filter_map(|file| file.parent()).collect();
        folders.dedup();
        folders.iter().map(|folder| format!("-Ldependency={}", folder.display())).collect()
    }

    fn rustc(&self, job: &Job, name: &str, source: &str, is_test: bool) -> Command {
        let mut rustc = Command::new(self.toolchain.rustc());
        rustc.current_dir(job.root).args([source, "--crate-name", name]);
        rustc
            .arg("--out-dir")
            .arg(job.out)
            .args(&self.flags)
            .args(["-Cembed-bitcode=no", "-Awarnings"])
            .args(job.flags);
        rustc.args(self.search_paths());
        for used in self.externs.iter().filter(|used| is_test || !used.only_for_tests) {
            rustc.arg(format!("--extern={}={}", used.name, used.file.display()));
        }
        rustc.envs(self.variables.iter().cloned()).env("CARGO_CRATE_NAME", name);
        rustc.env("CARGO_MANIFEST_DIR", job.root.join(&self.folder));
        rustc
    }
}

fn run_here(mut rustc: Command) -> Result<Output> {
    rustc.output().context("cannot start rustc")
}

fn linkable(artifact: &Artifact) -> Option<PathBuf> {
    let wanted = if artifact.target.is_proc_macro() { env::consts::DLL_EXTENSION } else { "rlib" };
    artifact.filenames.iter().find(|file| file.extension() == Some(wanted)).map(|file| file.clone().into())
}

fn satisfies(artifact: &Artifact, dependency: &Dependency) -> bool {
    // An id ends in `#NAME@VERSION`, or in `/NAME#VERSION`.
    let (source, fragment) = artifact.package_id.repr.rsplit_once('#').unwrap_or_default();
    let (name, version) = fragment.split_once('@').unwrap_or((source.rsplit('/').next().unwrap_or_default(), fragment));
    name == dependency.name && version.parse().is_ok_and(|version| dependency.req.matches(&version))
}
