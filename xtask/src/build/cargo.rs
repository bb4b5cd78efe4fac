//! Cargo's build of exercises where they stand.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use cargo_metadata::{Artifact, BuildScript, CompilerMessage, Message, PackageId};
use casebook::build::cargo;
use casebook::{freshness, sources};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Diagnostics, Program, Ready, Recipe, Toolchain, Unready};
use crate::course::{Course, Entry};
use crate::progress;

/// Before each build. The last is for a file system with whole seconds, where an edit cannot be told from a build.
const PAUSES: [Duration; 3] = [Duration::ZERO, Duration::ZERO, Duration::from_secs(1)];

/// What cargo reported for each exercise. A binary left on disk by an earlier build is never among it.
pub struct Built(HashMap<PackageId, Arc<Report>>);

/// Of one run of cargo.
#[derive(Default)]
struct Report {
    artifacts: Vec<Artifact>,
    messages: Vec<CompilerMessage>,
    scripts: Vec<BuildScript>,
    stderr: String,
    /// Of the whole course.
    exercises: Vec<PackageId>,
    /// The folders that `cargo test` would have a test binary look in.
    shared_libraries: Vec<PathBuf>,
}

impl Built {
    /// Builds each exercise as if it were alone. One that fails does not stop the others.
    pub fn of(course: &Course, entries: &[&Entry]) -> Result<Self> {
        let _spinner = progress::spinner("building");
        // Cargo gives all that it builds at once each other's features, so only exercises that ask for the same go together.
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for entry in entries {
            let wants = serde_json::to_string(&(&entry.package.dependencies, &entry.package.features))?;
            groups.entry(wants).or_default().push(*entry);
        }
        let mut reports = HashMap::new();
        for group in groups.values() {
            let report = Arc::new(build_afresh(course, group)?);
            reports.extend(group.iter().map(|entry| (entry.package.id.clone(), report.clone())));
        }
        Ok(Self(reports))
    }

    fn report(&self, entry: &Entry) -> &Report {
        &self.0[&entry.package.id]
    }

    pub fn ready(&self, entry: &Entry) -> Result<Ready, Unready> {
        Ready::open(&entry.home, self.program(entry)?, |_| false)
    }

    /// For a verb that cannot go on without it.
    pub fn require_ready(&self, entry: &Entry) -> Result<Ready> {
        self.ready(entry).map_err(|unready| unready.into_error(entry))
    }

    pub fn program(&self, entry: &Entry) -> Result<Program, Unready> {
        if let Some(executable) = self.test_of(entry).and_then(|artifact| artifact.executable.clone()) {
            let (report, own) = (self.0[&entry.package.id].clone(), entry.clone());
            let recipe = move || report.recipe(&own, &Toolchain::of(&own.home.root)?);
            let shared = self.report(entry).shared_libraries.clone();
            return Ok(Program::in_place(executable.as_ref(), &entry.home.dir, shared, recipe));
        }
        let Report { messages, stderr, .. } = self.report(entry);
        let errors = |wanted: &dyn Fn(&PackageId) -> bool| {
            Diagnostics::of(messages.iter().filter(|it| wanted(&it.package_id)).flat_map(|it| converted(&it.message)))
        };
        let own = Some(errors(&|id| *id == entry.package.id)).filter(|own| !own.errors().is_empty());
        match own.unwrap_or_else(|| errors(&|id| !self.0.contains_key(id))) {
            errors if errors.blame_a_source() => Err(Unready::DoesNotCompile(errors)),
            errors => Err(Unready::Failed(anyhow!("{errors}{stderr}"))),
        }
    }

    /// The exercise itself need not have compiled.
    pub fn recipe(&self, entry: &Entry, toolchain: &Toolchain) -> Result<Recipe> {
        Ok(self.report(entry).recipe(entry, toolchain)?)
    }

    /// The files that went into the exercise's library and its test.
    pub fn sources(&self, course: &Course, entry: &Entry) -> Result<Vec<PathBuf>> {
        let read = |artifact: Option<_>| files_read(course, artifact.context("cargo did not build it")?);
        Ok([read(self.library_of(entry))?, read(self.test_of(entry))?].concat())
    }

    /// Those, and all else in its src/ and tests/, which is where the sources of further builds are.
    pub fn all_sources(&self, course: &Course, entry: &Entry) -> Result<Vec<PathBuf>> {
        Ok([self.sources(course, entry)?, sources::all(&entry.home.dir)].concat())
    }

    /// The files of the crates that these exercises reach by path, but for the harness.
    pub fn shared_sources(&self, course: &Course) -> Result<Vec<PathBuf>> {
        let is_shared = |artifact: &&Artifact| {
            is_editable(artifact)
                && course.entries.iter().all(|entry| entry.package.id != artifact.package_id)
                && !artifact.manifest_path.with_file_name("table.schema.json").exists()
        };
        let mut sources = Vec::new();
        for artifact in self.0.values().flat_map(|report| &report.artifacts).filter(is_shared) {
            sources.extend([&artifact.manifest_path, &artifact.target.src_path].map(|path| path.clone().into()));
            sources.extend(files_read(course, artifact)?);
        }
        sources.sort();
        sources.dedup();
        Ok(sources)
    }

    pub fn library_of(&self, entry: &Entry) -> Option<&Artifact> {
        self.artifacts_of(entry).find(|artifact| artifact.target.is_lib() || artifact.target.is_rlib())
    }

    fn test_of(&self, entry: &Entry) -> Option<&Artifact> {
        self.artifacts_of(entry).find(|artifact| artifact.target.is_test())
    }

    fn artifacts_of(&self, entry: &Entry) -> impl Iterator<Item = &Artifact> {
        let id = entry.package.id.clone();
        self.report(entry).artifacts.iter().filter(move |artifact| artifact.package_id == id)
    }
}

impl Report {
    fn recipe(&self, entry: &Entry, toolchain: &Toolchain) -> io::Result<Recipe> {
        // Another exercise's library holds that one's answers.
        let is_usable = |it: &&Artifact| it.package_id == entry.package.id || !self.exercises.contains(&it.package_id);
        let artifacts: Vec<_> = converted(&self.artifacts.iter().filter(is_usable).collect::<Vec<_>>())?;
        let scripts: Vec<_> = converted(&self.scripts)?;
        cargo::recipe(&entry.home, &converted(&entry.package)?, &artifacts, &scripts, toolchain)
            .map_err(|error| io::Error::other(format!("{error}\n{}", self.stderr).trim_end()))
    }
}

/// The harness reads cargo's JSON into types of its own, since it has to be quick to compile.
fn converted<T: DeserializeOwned>(value: &impl Serialize) -> serde_json::Result<T> {
    serde_json::from_value(serde_json::to_value(value)?)
}

fn is_editable(artifact: &Artifact) -> bool {
    artifact.package_id.repr.starts_with("path+")
}

/// The file that rustc would be given to link it.
fn linkable(artifact: &Artifact) -> Option<PathBuf> {
    let wanted = if artifact.target.is_proc_macro() { std::env::consts::DLL_EXTENSION } else { "rlib" };
    artifact.filenames.iter().find(|file| file.extension() == Some(wanted)).map(|file| file.clone().into())
}

/// There is none for what no worker is made of, such as a build script.
fn with_sources(course: &Course, artifact: &Artifact) -> Result<Option<freshness::Artifact>> {
    let test = artifact.executable.clone().filter(|_| artifact.target.is_test());
    let Some(file) = test.map(PathBuf::from).or_else(|| linkable(artifact)) else { return Ok(None) };
    let found = freshness::Artifact::of(&file, course.metadata.workspace_root.as_std_path());
    found.context("cannot tell whether cargo's build is up to date")
}

fn files_read(course: &Course, artifact: &Artifact) -> Result<Vec<PathBuf>> {
    Ok(with_sources(course, artifact)?.iter().flat_map(freshness::Artifact::sources).collect())
}

fn build_afresh(course: &Course, entries: &[&Entry]) -> Result<Report> {
    for pause in PAUSES {
        std::thread::sleep(pause);
        let (report, mut is_stale) = (build_once(course, entries)?, false);
        for artifact in report.artifacts.iter().filter(|artifact| is_editable(artifact)) {
            // All are visited, so that one more build mends every one.
            if let Some(artifact) = with_sources(course, artifact)? {
                is_stale |= artifact.discard_if_stale()?.is_some();
            }
        }
        if !is_stale {
            return Ok(report);
        }
    }
    bail!("the sources changed during each of {} builds, or have times in the future; try again", PAUSES.len())
}

fn build_once(course: &Course, entries: &[&Entry]) -> Result<Report> {
    let mut command = cargo::build_command(&course.root);
    command.arg("--target-dir").arg(&course.metadata.target_directory);
    for entry in entries {
        command.args(["--package", &entry.package.id.repr]);
    }
    let output = command.output().context("cannot start cargo")?;
    let mut report = Report { stderr: String::from_utf8_lossy(&output.stderr).into_owned(), ..Report::default() };
    report.exercises = course.entries.iter().map(|entry| entry.package.id.clone()).collect();
    for message in Message::parse_stream(output.stdout.as_slice()) {
        match message? {
            Message::CompilerArtifact(artifact) => report.artifacts.push(artifact),
            Message::CompilerMessage(message) => report.messages.push(message),
            Message::BuildScriptExecuted(script) => report.scripts.push(script),
            _ => {}
        }
    }
    let shared = report.artifacts.iter().filter(|artifact| artifact.target.is_dylib()).flat_map(|it| &it.filenames);
    report.shared_libraries = shared.filter_map(|file| Some(file.parent()?.into())).collect();
    if !report.shared_libraries.is_empty() {
        report.shared_libraries.push(Toolchain::of(&course.root)?.libraries);
    }
    Ok(report)
}
