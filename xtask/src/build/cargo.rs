//! Cargo's build of exercises where they stand.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, bail};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, CompilerMessage, Message};
use casebook::freshness;

use super::{Ready, Unready};
use crate::course::{Course, Entry, TEST_TARGET};
use crate::progress;

/// A build that is still stale after this many has sources that keep changing.
const MOST_BUILDS: usize = 3;

/// What cargo reported. A binary left on disk by an earlier build is never among it.
pub struct Built {
    pub(super) artifacts: Vec<Artifact>,
    errors: Vec<CompilerMessage>,
    stderr: String,
}

impl Built {
    /// Builds the exercises in place. One that fails does not stop the others.
    pub fn of(course: &Course, entries: &[&Entry]) -> Result<Self> {
        let _spinner = progress::spinner("building");
        for _ in 0..MOST_BUILDS {
            let built = build_once(course, entries)?;
            // Counting visits them all, so that one more build mends every one.
            let stale = entries.iter().filter(|entry| built.discard_if_stale(entry)).count();
            if stale + discard_stale_shared_libraries(course, &built) == 0 {
                return Ok(built);
            }
        }
        bail!("the sources changed during each of {MOST_BUILDS} builds, or have times in the future; try again")
    }

    fn discard_if_stale(&self, entry: &Entry) -> bool {
        let library = entry.library().map_or("", |library| &library.name);
        self.executable(entry).is_ok_and(|test| freshness::discard_if_stale(&test, library, &entry.home).is_some())
    }

    pub fn ready(&self, entry: &Entry) -> Result<Ready, Unready> {
        Ready::open(entry, self.executable(entry)?, |_| false)
    }

    /// For a verb that cannot go on without it.
    pub fn require_ready(&self, entry: &Entry) -> Result<Ready> {
        self.ready(entry).map_err(|unready| unready.into_error(entry))
    }

    /// The files that went into the exercise's library and its test.
    pub fn sources(&self, course: &Course, entry: &Entry) -> Result<Vec<PathBuf>> {
        let [library, test] =
            [self.library_of(entry), self.test_of(entry)].map(|artifact| files_read(course, artifact));
        Ok([library?, test?].concat())
    }

    /// The files of the crates that these exercises reach by path, but for the harness.
    pub fn shared_sources(&self, course: &Course) -> Result<Vec<PathBuf>> {
        let mut sources = Vec::new();
        for artifact in self.shared_crates(course).filter(|artifact| !is_harness(artifact)) {
            sources.extend([&artifact.manifest_path, &artifact.target.src_path].map(|path| path.clone().into()));
            if !artifact.target.is_custom_build() {
                sources.extend(files_read(course, Some(artifact))?);
            }
        }
        Ok(sources)
    }

    fn shared_crates(&self, course: &Course) -> impl Iterator<Item = &Artifact> {
        self.artifacts.iter().filter(|artifact| {
            artifact.package_id.repr.starts_with("path+")
                && course.entries.iter().all(|entry| entry.package.id != artifact.package_id)
        })
    }

    pub fn library_of(&self, entry: &Entry) -> Option<&Artifact> {
        let name = &entry.library()?.name;
        let mut its_own = self.artifacts.iter().filter(|artifact| artifact.package_id == entry.package.id);
        its_own.find(|artifact| artifact.target.name == *name && !artifact.target.is_test())
    }

    pub(super) fn complaints(&self) -> &str {
        &self.stderr
    }

    fn test_of(&self, entry: &Entry) -> Option<&Artifact> {
        let is_its_test = |artifact: &&Artifact| artifact.target.is_test() && artifact.package_id == entry.package.id;
        self.artifacts.iter().find(is_its_test)
    }

    pub fn executable(&self, entry: &Entry) -> Result<PathBuf, Unready> {
        if let Some(executable) = self.test_of(entry).and_then(|artifact| artifact.executable.clone()) {
            return Ok(executable.into());
        }
        let own = self.errors.iter().any(|error| error.package_id == entry.package.id);
        let errors = self.errors.iter().filter(|error| !own || error.package_id == entry.package.id);
        let mut text: String = errors.filter_map(|error| error.message.rendered.as_deref()).collect();
        if !own {
            text += &self.stderr;
        }
        Err(Unready::DoesNotCompile(text))
    }
}

/// Of the workspace's crates that are no exercise, such as the harness. Says how many.
fn discard_stale_shared_libraries(course: &Course, built: &Built) -> usize {
    let shared =
        built.shared_crates(course).filter(|artifact| course.metadata.workspace_members.contains(&artifact.package_id));
    let stale = shared.filter_map(|artifact| {
        let rlib = artifact.filenames.iter().find(|file| file.extension() == Some("rlib"))?;
        freshness::discard_library_if_stale(rlib.as_std_path(), artifact.manifest_path.parent()?.as_std_path())
    });
    stale.count()
}

fn is_harness(artifact: &Artifact) -> bool {
    artifact.manifest_path.with_file_name("table.schema.json").exists()
}

fn files_read(course: &Course, artifact: Option<&Artifact>) -> Result<Vec<PathBuf>> {
    let file = artifact.and_then(|artifact| artifact.filenames.first()).context("cargo did not build it")?;
    let unit = file.file_stem().unwrap_or_default();
    let dep_info = file.with_file_name(format!("{}.d", unit.strip_prefix("lib").unwrap_or(unit)));
    let names = freshness::files_read(dep_info.as_std_path()).with_context(|| format!("cannot read {dep_info}"))?;
    Ok(names.iter().map(|name| course.metadata.workspace_root.as_std_path().join(name)).collect())
}

fn build_once(course: &Course, entries: &[&Entry]) -> Result<Built> {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(&course.root).args([
        "build",
        "--quiet",
        "--keep-going",
        "--profile=test",
        "--test",
        TEST_TARGET,
    ]);
    command.arg("--message-format=json-diagnostic-rendered-ansi");
    command.arg("--target-dir").arg(&course.metadata.target_directory);
    for entry in entries {
        command.args(["--package", &entry.package.id.repr]);
    }
    let output = command.output().context("cannot start cargo")?;
    let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
    let mut built = Built { artifacts: Vec::new(), errors: Vec::new(), stderr };
    for message in Message::parse_stream(output.stdout.as_slice()) {
        match message? {
            Message::CompilerArtifact(artifact) => built.artifacts.push(artifact),
            Message::CompilerMessage(message) if message.message.level == DiagnosticLevel::Error => {
                built.errors.push(message);
            }
            _ => {}
        }
    }
    Ok(built)
}
