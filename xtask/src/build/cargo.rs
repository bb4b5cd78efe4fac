//! Cargo's build of exercises where they stand.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, bail};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, CompilerMessage, Message};
use casebook::freshness;

use super::Unready;
use crate::course::{Course, Entry, TEST_TARGET};

/// A build that is still stale after this many has sources that keep changing.
const MOST_BUILDS: usize = 3;

/// What cargo reported. A binary left on disk by an earlier build is never among it.
pub(super) struct Built {
    pub artifacts: Vec<Artifact>,
    errors: Vec<CompilerMessage>,
    stderr: String,
}

impl Built {
    pub fn test_of(&self, entry: &Entry) -> Option<&Artifact> {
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

pub(super) fn build(course: &Course, entries: &[&Entry]) -> Result<Built> {
    for _ in 0..MOST_BUILDS {
        let built = build_once(course, entries)?;
        let stale = entries.iter().filter(|entry| {
            let library = entry.library().map_or("", |library| &library.name);
            built
                .executable(entry)
                .is_ok_and(|test| freshness::discard_if_stale(&test, library, &entry.home.dir).is_some())
        });
        // Counting visits them all, so that one more build mends every one.
        if stale.count() + discard_stale_shared_libraries(course, &built) == 0 {
            return Ok(built);
        }
    }
    bail!("the sources changed during each of {MOST_BUILDS} builds, or have times in the future; try again")
}

/// Of the workspace's crates that are no exercise, such as the harness. Says how many.
fn discard_stale_shared_libraries(course: &Course, built: &Built) -> usize {
    let shared = built.artifacts.iter().filter(|artifact| {
        course.metadata.workspace_members.contains(&artifact.package_id)
            && course.entries.iter().all(|entry| entry.package.id != artifact.package_id)
    });
    let stale = shared.filter_map(|artifact| {
        let rlib = artifact.filenames.iter().find(|file| file.extension() == Some("rlib"))?;
        freshness::discard_library_if_stale(rlib.as_std_path(), artifact.manifest_path.parent()?.as_std_path())
    });
    stale.count()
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
