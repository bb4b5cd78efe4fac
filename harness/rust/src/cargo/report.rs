//! Runs `cargo build` once, and reads its messages.

use std::collections::BTreeSet;
use std::env::consts::DLL_EXTENSION;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use casebook_engine::diagnostics::Diagnostics;
use casebook_engine::tree::failed;
use semver::VersionReq;
use serde::Deserialize;

use super::command::{TEST_TARGET, command};
use super::package::{Dependency, Target};
use crate::rustc_messages::Message;

#[derive(Default)]
pub struct Report {
    pub artifacts: Vec<Artifact>,
    pub(super) scripts: Vec<Script>,
    /// The compiler's messages, each with the id of its package.
    messages: Vec<(String, Message)>,
    pub stderr: String,
    /// Where the build went, if cargo had to be told.
    pub(super) target_folder: Option<PathBuf>,
}

#[derive(Deserialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
enum Line {
    CompilerArtifact(Artifact),
    CompilerMessage { package_id: String, message: Message },
    BuildScriptExecuted(Script),
}

#[derive(Deserialize)]
pub struct Artifact {
    pub package_id: String,
    pub manifest_path: PathBuf,
    pub target: Target,
    pub executable: Option<PathBuf>,
    pub(super) profile: Profile,
    pub(super) features: BTreeSet<String>,
    filenames: Vec<PathBuf>,
}

#[derive(Deserialize)]
pub(super) struct Profile {
    pub(crate) opt_level: String,
    pub(crate) overflow_checks: bool,
    pub(crate) debug_assertions: bool,
}

/// What a build script reported. The harness's own passes on some of cargo's configuration.
#[derive(Deserialize)]
pub(super) struct Script {
    pub package_id: String,
    pub env: Vec<(String, String)>,
    pub(crate) linked_paths: Vec<String>,
    pub(crate) out_dir: PathBuf,
}

impl Report {
    /// Builds the test targets of the packages with these ids. One that fails does not stop the others.
    pub fn of_building(dir: &Path, packages: &[&str], target_folder: Option<&Path>) -> io::Result<Self> {
        let mut cargo = command(dir);
        cargo.args(["build", "--quiet", "--keep-going", "--profile=test"]);
        cargo.args(["--test", TEST_TARGET, "--message-format=json-diagnostic-rendered-ansi"]);
        cargo.args(packages.iter().flat_map(|id| ["--package", id]));
        if let Some(folder) = target_folder {
            cargo.arg("--target-dir").arg(folder);
        }
        let output = cargo.output().map_err(|error| failed("start cargo", &error))?;
        let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
        let mut report = Self { stderr, target_folder: target_folder.map(Path::to_owned), ..Self::default() };
        // A macro may print lines of its own.
        for line in output.stdout.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()) {
            match line {
                Line::CompilerArtifact(artifact) => report.artifacts.push(artifact),
                Line::CompilerMessage { package_id, message } => report.messages.push((package_id, message)),
                Line::BuildScriptExecuted(script) => report.scripts.push(script),
            }
        }
        Ok(report)
    }

    pub fn folders_of_shared_libraries(&self) -> Vec<PathBuf> {
        let shared = self.artifacts.iter().filter(|artifact| artifact.target.is("dylib"));
        shared.filter_map(|artifact| Some(artifact.linkable()?.parent()?.to_owned())).collect()
    }

    /// Goes on with copies of the shared libraries, in `folder`. Cargo gives one from a path the same file name whatever
    /// its features, so the next build may replace it.
    pub fn copy_shared_libraries(&mut self, folder: &Path) -> io::Result<()> {
        let shared = self.artifacts.iter_mut().filter(|artifact| artifact.target.is("dylib"));
        let files = shared.flat_map(|artifact| &mut artifact.filenames);
        for file in files.filter(|file| file.extension().is_some_and(|it| it == DLL_EXTENSION)) {
            let copy = folder.join(file.file_name().unwrap_or_default());
            copy_if_changed(file, &copy).map_err(|error| failed(&format!("copy {}", file.display()), &error))?;
            *file = copy;
        }
        Ok(())
    }

    /// Gives the compiler's errors in the packages whose ids are `wanted`.
    pub fn errors(&self, wanted: impl Fn(&str) -> bool) -> Diagnostics {
        let chosen = self.messages.iter().filter(|(package, _)| wanted(package));
        crate::rustc_messages::errors_among(chosen.map(|(_, message)| message.clone()))
    }
}

impl Artifact {
    /// Finds the file that rustc would be given to link it.
    pub fn linkable(&self) -> Option<&Path> {
        let is_shared = self.target.is("proc-macro") || self.target.is("dylib");
        self.file(if is_shared { DLL_EXTENSION } else { "rlib" })
    }

    /// Finds the library's metadata file. Some versions of cargo leave the metadata out of the library itself.
    pub(super) fn metadata(&self) -> Option<&Path> {
        self.file("rmeta")
    }

    fn file(&self, wanted: &str) -> Option<&Path> {
        self.filenames.iter().map(PathBuf::as_path).find(|file| file.extension().is_some_and(|it| it == wanted))
    }

    pub(super) fn satisfies(&self, dependency: &Dependency) -> bool {
        if let Some(folder) = &dependency.path {
            return self.manifest_path.parent() == Some(folder);
        }
        // Asking cargo would have it download what the whole workspace needs.
        // An id ends in `#NAME@VERSION`, or in `/NAME#VERSION`.
        let (source, fragment) = self.package_id.rsplit_once('#').unwrap_or_default();
        let (name, version) =
            fragment.split_once('@').unwrap_or((source.rsplit('/').next().unwrap_or_default(), fragment));
        let wanted = VersionReq::parse(&dependency.req).ok().zip(version.parse().ok());
        // A dependency from git needs no version, and `*` would not match a pre-release.
        let is_wanted = dependency.req == "*" || wanted.is_some_and(|(wanted, version)| wanted.matches(&version));
        name == dependency.name && is_wanted
    }
}

fn copy_if_changed(file: &Path, copy: &Path) -> io::Result<()> {
    let built = fs::metadata(file)?.modified()?;
    if fs::metadata(copy).and_then(|it| it.modified()).is_ok_and(|time| time == built) {
        return Ok(());
    }
    // A worker may have the earlier copy loaded, so that one is replaced and not written over.
    let unfinished = copy.with_extension(std::process::id().to_string());
    fs::create_dir_all(copy.parent().unwrap_or(copy))?;
    fs::copy(file, &unfinished)?;
    File::options().write(true).open(&unfinished)?.set_modified(built)?;
    fs::rename(unfinished, copy)
}
