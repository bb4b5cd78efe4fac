//! Cargo's build of exercises where they stand.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use casebook_engine::workers::Runnable;
use casebook_rust::cargo::{Artifact, Report};
use casebook_rust::{Recipe, Toolchain, freshness};

use super::{Ready, Unready};
use crate::course::{Course, Entry};
use crate::progress;

/// Before each build. The last is for a file system with whole seconds, where an edit cannot be told from a build.
const PAUSES: [Duration; 3] = [Duration::ZERO, Duration::ZERO, Duration::from_secs(1)];

/// What cargo reported for each exercise. A binary left on disk by an earlier build is never among it.
pub struct Built {
    /// By the id of each exercise that was asked for.
    reports: HashMap<String, Arc<Report>>,
    /// The ids of all the course's exercises.
    exercises: Arc<[String]>,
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
            reports.extend(group.iter().map(|entry| (entry.id().to_owned(), report.clone())));
        }
        Ok(Self { reports, exercises: course.entries.iter().map(|entry| entry.id().to_owned()).collect() })
    }

    fn report(&self, entry: &Entry) -> &Arc<Report> {
        &self.reports[entry.id()]
    }

    pub fn ready(&self, entry: &Entry) -> Result<Ready, Unready> {
        Ready::open(&entry.home, self.runnable(entry)?, |_| false)
    }

    /// For a verb that cannot go on without it.
    pub fn require_ready(&self, entry: &Entry) -> Result<Ready> {
        self.ready(entry).map_err(|unready| unready.into_error(entry))
    }

    pub fn runnable(&self, entry: &Entry) -> Result<Runnable, Unready> {
        let report = self.report(entry);
        if let Some(executable) = self.test_of(entry).and_then(|artifact| artifact.executable.as_ref()) {
            let shared = shared_libraries(report, &entry.home.root).map_err(Unready::Failed)?;
            let report = report.clone();
            let exercises = self.exercises.clone();
            let own = entry.clone();
            let recipe =
                move || report.recipe(&own.home, &own.for_building, &exercises, &Toolchain::of(&own.home.root)?);
            return casebook_rust::built_by_cargo(
                executable,
                &entry.home.dir,
                &shared,
                entry.for_building.variables(),
                recipe,
            )
            .map_err(|error| Unready::Failed(error.into()));
        }
        let own = Some(report.errors(|id| id == entry.id())).filter(|own| !own.errors().is_empty());
        match own.unwrap_or_else(|| report.errors(|id| !self.reports.contains_key(id))) {
            errors if errors.blame_a_source() => Err(Unready::DoesNotCompile(errors)),
            errors => Err(Unready::Failed(anyhow!("{errors}{}", report.stderr))),
        }
    }

    /// The exercise itself need not have compiled.
    pub fn recipe(&self, entry: &Entry, toolchain: &Toolchain) -> Result<Recipe> {
        Ok(self.report(entry).recipe(&entry.home, &entry.for_building, &self.exercises, toolchain)?)
    }

    /// The files that went into the exercise's library and its test.
    pub fn sources(&self, course: &Course, entry: &Entry) -> Result<Vec<PathBuf>> {
        let read = |artifact: Option<_>| files_read(course, artifact.context("cargo did not build it")?);
        Ok([read(self.library_of(entry))?, read(self.test_of(entry))?].concat())
    }

    /// Those, and all else in its src/ and tests/, which is where the sources of further builds are.
    pub fn all_sources(&self, course: &Course, entry: &Entry) -> Result<Vec<PathBuf>> {
        Ok([self.sources(course, entry)?, entry.home.conventions.inputs_in(&entry.home.dir)].concat())
    }

    /// The files of the crates that these exercises reach by path, but for the harness.
    pub fn shared_sources(&self, course: &Course) -> Result<Vec<PathBuf>> {
        let is_shared = |artifact: &&Artifact| {
            is_editable(artifact)
                && !self.exercises.contains(&artifact.package_id)
                && !artifact.manifest_path.ancestors().take(3).any(|folder| folder.join("table.schema.json").exists())
        };
        let mut sources = Vec::new();
        for artifact in self.reports.values().flat_map(|report| &report.artifacts).filter(is_shared) {
            sources.extend([&artifact.manifest_path, &artifact.target.src_path].map(PathBuf::clone));
            sources.extend(files_read(course, artifact)?);
            if artifact.target.is("custom-build") {
                sources.extend(freshness::data_files(std::slice::from_ref(&artifact.target.src_path)));
            }
        }
        sources.sort();
        sources.dedup();
        Ok(sources)
    }

    pub fn library_of(&self, entry: &Entry) -> Option<&Artifact> {
        self.artifacts_of(entry).find(|artifact| artifact.target.is_library())
    }

    fn test_of(&self, entry: &Entry) -> Option<&Artifact> {
        self.artifacts_of(entry).find(|artifact| artifact.target.is("test"))
    }

    fn artifacts_of(&self, entry: &Entry) -> impl Iterator<Item = &Artifact> {
        let id = entry.id().to_owned();
        self.report(entry).artifacts.iter().filter(move |artifact| artifact.package_id == id)
    }
}

/// The folders that `cargo test` would have a test binary look in.
fn shared_libraries(report: &Report, root: &Path) -> Result<Vec<PathBuf>> {
    let shared = report.artifacts.iter().filter(|artifact| artifact.target.is("dylib"));
    let mut folders: Vec<_> = shared.filter_map(|artifact| Some(artifact.linkable()?.parent()?.to_owned())).collect();
    if !folders.is_empty() {
        folders.push(Toolchain::of(root)?.libraries);
    }
    Ok(folders)
}

fn is_editable(artifact: &Artifact) -> bool {
    artifact.package_id.starts_with("path+")
}

/// There is none for what no worker is made of, such as a build script.
fn with_sources(course: &Course, artifact: &Artifact) -> Result<Option<freshness::Artifact>> {
    let test = artifact.executable.as_deref().filter(|_| artifact.target.is("test"));
    // Cargo names a copy of a shared library, which has no list of sources beside it.
    let library = artifact.linkable().filter(|_| !artifact.target.is("dylib"));
    let Some(file) = test.or(library) else { return Ok(None) };
    let found = freshness::Artifact::of(file, course.metadata.workspace_root.as_std_path());
    found.context("cannot tell whether cargo's build is up to date")
}

fn files_read(course: &Course, artifact: &Artifact) -> Result<Vec<PathBuf>> {
    Ok(with_sources(course, artifact)?.iter().flat_map(freshness::Artifact::sources).collect())
}

fn build_afresh(course: &Course, entries: &[&Entry]) -> Result<Report> {
    let packages: Vec<_> = entries.iter().map(|entry| entry.id()).collect();
    let target_folder = course.metadata.target_directory.as_std_path();
    for pause in PAUSES {
        std::thread::sleep(pause);
        let report = Report::of_building(&course.root, &packages, Some(target_folder))?;
        let mut is_stale = false;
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
