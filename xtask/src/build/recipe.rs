//! How cargo would call rustc on an exercise, once it has built the dependencies.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, Dependency, DependencyKind};

use super::cargo::linkable;
use super::{Built, Site, Toolchain};
use crate::course::{self, Course, Entry};
use crate::tree;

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
    /// The exercise's folder, from the root and as it stands.
    folder: String,
    pub(super) dir: PathBuf,
}

#[derive(Clone)]
pub struct Extern {
    pub name: String,
    pub only_for_tests: bool,
    pub(super) file: PathBuf,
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
        let others = built.report(entry).artifacts.iter().filter(|artifact| !is_exercise(artifact));
        let libraries: Vec<_> = others.filter_map(|artifact| Some((artifact, linkable(artifact)?))).collect();
        let mut externs = Vec::new();
        for dependency in package.dependencies.iter().filter(|dependency| dependency.kind != DependencyKind::Build) {
            let Some((artifact, file)) = libraries.iter().rfind(|(artifact, _)| satisfies(artifact, dependency)) else {
                let (wanted, complaints) = (&dependency.name, &built.report(entry).stderr);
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
            dir: entry.home.dir.clone(),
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

    /// No lint can then stop a build.
    pub fn without_lints(mut self) -> Self {
        self.flags.push("--cap-lints=allow".to_owned());
        self
    }

    pub(super) fn libraries(&self) -> impl Iterator<Item = &Path> {
        self.libraries.iter().chain(self.externs.iter().map(|used| &used.file)).map(PathBuf::as_path)
    }

    pub(super) fn search_paths(&self) -> Vec<String> {
        let mut folders: Vec<_> = self.libraries.iter().filter_map(|file| file.parent()).collect();
        folders.dedup();
        folders.iter().map(|folder| format!("-Ldependency={}", folder.display())).collect()
    }

    pub(super) fn rustc(&self, site: &dyn Site, name: &str, source: &str, is_test: bool) -> Command {
        let mut rustc = Command::new(self.toolchain.rustc());
        rustc.current_dir(site.sources()).args([source, "--crate-name", name]).arg("--out-dir").arg(site.out());
        rustc.args(&self.flags).args(["-Cembed-bitcode=no", "-Awarnings"]);
        rustc.args(self.search_paths());
        for used in self.externs.iter().filter(|used| is_test || !used.only_for_tests) {
            rustc.arg(format!("--extern={}={}", used.name, used.file.display()));
        }
        rustc.envs(self.variables.iter().cloned()).env("CARGO_CRATE_NAME", name);
        rustc.env("CARGO_MANIFEST_DIR", site.sources().join(&self.folder));
        rustc
    }
}

fn satisfies(artifact: &Artifact, dependency: &Dependency) -> bool {
    if let Some(folder) = &dependency.path {
        return artifact.manifest_path.parent() == Some(folder);
    }
    // Asking cargo would have it download what the whole workspace needs.
    // An id ends in `#NAME@VERSION`, or in `/NAME#VERSION`.
    let (source, fragment) = artifact.package_id.repr.rsplit_once('#').unwrap_or_default();
    let (name, version) = fragment.split_once('@').unwrap_or((source.rsplit('/').next().unwrap_or_default(), fragment));
    name == dependency.name && version.parse().is_ok_and(|version| dependency.req.matches(&version))
}
