//! Has cargo build exercises where they stand.
//!
//! Cargo gives the crates that it builds together each other's features. So that each exercise is built as if it were
//! alone, only those that declare the same dependencies and features go into one run of cargo.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use casebook_engine::hash;
use casebook_engine::home::Home;
use casebook_engine::workers::Runnable;
use casebook_rust::cargo::{Artifact, Package, Report};
use casebook_rust::{Toolchain, adopted, freshness};

use crate::language::{Build, Recipe, Unready};
use crate::plumbing::parallel;

/// One of these comes before each build. The last is for a file system with whole seconds, where an edit cannot be told
/// from a build.
const PAUSES: [Duration; 3] = [Duration::ZERO, Duration::ZERO, Duration::from_secs(1)];

/// All the builds of one course share this.
pub(crate) struct Shared {
    pub root: PathBuf,
    pub(crate) workspace_root: PathBuf,
    /// These are cargo's ids for all the course's exercises.
    pub exercises: Vec<String>,
    pub toolchain: OnceLock<Toolchain>,
}

/// A member of the workspace is an exercise that is to be built.
#[derive(Clone)]
pub(crate) struct Member {
    pub home: Home,
    pub package: Arc<Package>,
    /// This text is equal for exercises that declare the same dependencies and features.
    pub(crate) dependency_key: String,
}

#[derive(Clone)]
struct CargoBuild {
    shared: Arc<Shared>,
    member: Member,
    report: Arc<Report>,
    /// These are cargo's ids for the exercises that were asked for along with this one.
    asked_for: Arc<[String]>,
}

pub(crate) fn all(shared: &Arc<Shared>, members: Vec<Member>, target_folder: &Path) -> Result<Vec<Box<dyn Build>>> {
    let asked_for: Arc<[String]> = members.iter().map(|member| member.package.id.clone()).collect();
    let mut reports = HashMap::new();
    let mut builds: Vec<Box<dyn Build>> = Vec::new();
    for member in &members {
        if !reports.contains_key(&member.dependency_key) {
            let group: Vec<_> = members
                .iter()
                .filter(|it| it.dependency_key == member.dependency_key)
                .map(|it| &*it.package.id)
                .collect();
            let mut report = shared.build_until_fresh(&group, target_folder)?;
            let copies = format!("casebook/.shared/{:.16}", hash::sha256(member.dependency_key.as_bytes()));
            report.copy_shared_libraries(&target_folder.join(copies))?;
            reports.insert(&member.dependency_key, Arc::new(report));
        }
        let report = reports[&member.dependency_key].clone();
        builds.push(Box::new(CargoBuild {
            shared: shared.clone(),
            member: member.clone(),
            report,
            asked_for: asked_for.clone(),
        }));
    }
    Ok(builds)
}

fn is_editable(artifact: &Artifact) -> bool {
    artifact.package_id.starts_with("path+")
}

/// The harness is one crate with the tables' schema, and those in the folders just below it.
fn is_of_the_harness(artifact: &Artifact) -> bool {
    artifact.manifest_path.ancestors().skip(1).take(2).any(|folder| folder.join("table.schema.json").exists())
}

impl Shared {
    pub(crate) fn toolchain(&self) -> io::Result<Toolchain> {
        match self.toolchain.get() {
            Some(known) => Ok(known.clone()),
            None => Toolchain::of(&self.root).map(|found| self.toolchain.get_or_init(|| found).clone()),
        }
    }

    fn build_until_fresh(&self, packages: &[&str], target_folder: &Path) -> Result<Report> {
        for pause in PAUSES {
            std::thread::sleep(pause);
            let report = Report::of_building(&self.root, packages, Some(target_folder))?;
            // Every artifact is visited, so that one more build mends them all.
            let editable: Vec<_> = report.artifacts.iter().filter(|artifact| is_editable(artifact)).collect();
            let discarded =
                parallel::map(&editable, parallel::processors(), |artifact| self.discard_if_stale(artifact));
            if !discarded.into_iter().collect::<Result<Vec<_>>>()?.contains(&true) {
                return Ok(report);
            }
        }
        bail!("the sources changed during each of {} builds, or have times in the future; try again", PAUSES.len())
    }

    /// Says whether it was stale.
    fn discard_if_stale(&self, artifact: &Artifact) -> Result<bool> {
        let Some(artifact) = self.with_sources(artifact)? else { return Ok(false) };
        Ok(artifact.discard_if_stale()?.is_some())
    }

    /// Finds the sources that an artifact was built from, unless it is no part of a worker, as a build script is not.
    fn with_sources(&self, artifact: &Artifact) -> Result<Option<freshness::Artifact>> {
        let test = artifact.executable.as_deref().filter(|_| artifact.target.is("test"));
        // Cargo names a copy of a shared library, which has no list of sources beside it.
        let library = artifact.linkable().filter(|_| !artifact.target.is("dylib"));
        let Some(file) = test.or(library) else { return Ok(None) };
        freshness::Artifact::of(file, &self.workspace_root).context("cannot tell whether cargo's build is up to date")
    }

    fn files_read(&self, artifact: &Artifact) -> Result<Vec<PathBuf>> {
        Ok(self.with_sources(artifact)?.iter().flat_map(freshness::Artifact::sources).collect())
    }
}

impl CargoBuild {
    fn own_artifacts(&self) -> impl Iterator<Item = &Artifact> {
        self.report.artifacts.iter().filter(|artifact| artifact.package_id == self.member.package.id)
    }

    fn library(&self) -> Option<&Artifact> {
        self.own_artifacts().find(|artifact| artifact.target.is_library())
    }

    fn test(&self) -> Option<&Artifact> {
        self.own_artifacts().find(|artifact| artifact.target.is("test"))
    }

    fn rustc_recipe(&self) -> io::Result<casebook_rust::Recipe> {
        let Member { home, package, .. } = &self.member;
        self.report.recipe(home, package, &self.shared.exercises, &self.shared.toolchain()?)
    }

    /// Lists the folders that `cargo test` would have a test binary look in.
    fn shared_libraries(&self) -> io::Result<Vec<PathBuf>> {
        let mut folders = self.report.folders_of_shared_libraries();
        if !folders.is_empty() {
            folders.push(self.shared.toolchain()?.libraries);
        }
        Ok(folders)
    }

    fn runnable_from(&self, executable: &Path) -> io::Result<Runnable> {
        let Member { home, package, .. } = &self.member;
        let build = self.clone();
        let recipe = move || build.rustc_recipe();
        let (_, permissions) =
            package.settings().map_err(|cause| io::Error::other(format!("{} {cause}", home.name)))?;
        casebook_rust::built_by_cargo(
            executable,
            home,
            &self.shared_libraries()?,
            package.variables(),
            permissions,
            recipe,
        )
    }

    fn why_it_failed(&self) -> Unready {
        let mut errors = self.report.errors(|id| id == self.member.package.id);
        if errors.errors().is_empty() {
            errors = self.report.errors(|id| self.asked_for.iter().all(|exercise| exercise != id));
        }
        if errors.blame_a_source() {
            return Unready::DoesNotCompile(errors);
        }
        Unready::Failed(anyhow!("{errors}{}", self.report.stderr))
    }
}

impl Build for CargoBuild {
    fn runnable(&self) -> Result<Runnable, Unready> {
        let executable = self.test().and_then(|test| test.executable.as_ref()).ok_or_else(|| self.why_it_failed())?;
        self.runnable_from(executable).map_err(|error| Unready::Failed(error.into()))
    }

    fn sources(&self) -> Result<Vec<PathBuf>> {
        let Member { home, package, .. } = &self.member;
        // Cargo has compiled none of such a crate's tests, so it cannot list what they need.
        if home.conventions.is_adopted() {
            let (settings, _) = package.settings().map_err(|cause| anyhow!("{} {cause}", home.name))?;
            return Ok([home.conventions.inputs_in(&home.dir), adopted::data_files(&home.dir, &settings.data)].concat());
        }
        let read = |artifact: Option<_>| self.shared.files_read(artifact.context("cargo did not build it")?);
        Ok([read(self.library())?, read(self.test())?].concat())
    }

    fn shared_sources(&self) -> Result<Vec<PathBuf>> {
        let is_shared = |artifact: &&Artifact| {
            is_editable(artifact)
                && !self.shared.exercises.contains(&artifact.package_id)
                && !is_of_the_harness(artifact)
        };
        let mut sources = Vec::new();
        for artifact in self.report.artifacts.iter().filter(is_shared) {
            sources.push(artifact.manifest_path.clone());
            sources.push(artifact.target.src_path.clone());
            sources.extend(self.shared.files_read(artifact)?);
            if artifact.target.is("custom-build") {
                sources.extend(freshness::data_files(std::slice::from_ref(&artifact.target.src_path)));
            }
        }
        Ok(sources)
    }

    fn recipe(&self) -> Result<Box<dyn Recipe>> {
        Ok(Box::new(self.rustc_recipe()?))
    }

    /// Cargo tells the profile only of a library that compiled.
    fn is_recipe_exact(&self) -> bool {
        self.library().is_some()
    }
}
