//! Reads a course as cargo describes it.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow, ensure};
use cargo_metadata::{Metadata, Package, Target, TargetKind};
use casebook_engine::conventions::Conventions;
use casebook_engine::declarations::CANDIDATE;
use casebook_engine::diagnostics::{CompilerError, Diagnostics};
use casebook_engine::exercise::{CaseRef, Exercise};
use casebook_engine::home::Home;
use casebook_rust::cargo::{self, TEST_TARGET};

use super::build::{self, Member, Shared};
use super::layout::MANIFEST;
use super::proposal;
use crate::language::{Build, Language, Proposal, Toolchain, Unready};

pub struct Workspace {
    pub metadata: Metadata,
    /// These are the same packages in the same order, with their values just as cargo wrote them.
    as_written: Vec<Arc<cargo::Package>>,
    shared: Arc<Shared>,
}

/// Has cargo choose the dependencies' versions, which finds the typos that reading the manifests does not.
pub fn resolve(root: &Path) -> Result<()> {
    let output = cargo::command(root).args(["tree", "--quiet", "--depth=0"]).output().context("cannot start cargo")?;
    let said = || anyhow!("{}", String::from_utf8_lossy(&output.stderr).trim_end());
    ensure!(output.status.success(), said().context("cargo cannot read the workspace"));
    Ok(())
}

fn test_target(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|target| target.name == TEST_TARGET && target.is_kind(TargetKind::Test))
}

fn folder_of(package: &Package) -> &Path {
    package.manifest_path.as_std_path().parent().unwrap_or(Path::new(""))
}

impl Workspace {
    pub fn read(root: &Path) -> Result<Self> {
        let printed = cargo::metadata(root).map_err(|error| anyhow!("cargo cannot read the workspace: {error}"))?;
        let metadata: Metadata =
            serde_json::from_slice(&printed).context("cannot read what cargo says of the workspace")?;
        let is_exercise = |package: &&Package| {
            let dir = folder_of(package);
            test_target(package).is_some() && (dir == root || dir.starts_with(root.join("exercises")))
        };
        let shared = Shared {
            root: root.to_owned(),
            workspace_root: metadata.workspace_root.clone().into(),
            exercises: metadata.packages.iter().filter(is_exercise).map(|package| package.id.repr.clone()).collect(),
            toolchain: OnceLock::new(),
        };
        let as_written = cargo::Package::all_in(&printed)?.into_iter().map(Arc::new).collect();
        Ok(Self { metadata, as_written, shared: Arc::new(shared) })
    }

    /// Finds the workspace behind a language, for code that edits cargo's manifests.
    pub fn behind(language: &dyn Language) -> Option<&Self> {
        (language as &dyn Any).downcast_ref()
    }

    pub fn package_in(&self, dir: &Path) -> Option<&Package> {
        self.metadata.packages.iter().find(|package| folder_of(package) == dir)
    }

    fn member(&self, home: &Home) -> Result<Member> {
        let mut packages = self.metadata.packages.iter().zip(&self.as_written);
        let found = packages.find(|(package, _)| folder_of(package) == home.dir);
        let (package, as_written) = found.with_context(|| format!("cargo does not list {}", home.name))?;
        let dependency_key = serde_json::to_string(&(&package.dependencies, &package.features))?;
        Ok(Member { home: home.clone(), package: as_written.clone(), dependency_key })
    }

    fn remedy_for(&self, dir: &Path) -> Option<&'static str> {
        let Some(package) = self.package_in(dir) else {
            return Some(if dir.join(MANIFEST).exists() {
                "add it to `members` and `default-members` in the root Cargo.toml"
            } else {
                "it has no Cargo.toml"
            });
        };
        match test_target(package) {
            None => Some("it has no test target `cases`, from tests/cases.rs"),
            Some(target) if !target.test || !target.required_features.is_empty() => {
                Some("remove `test = false` and `required-features` from its test target `cases`")
            }
            _ if !self.metadata.workspace_default_members.contains(&package.id) => {
                Some("add it to `default-members` in the root Cargo.toml")
            }
            _ => None,
        }
    }
}

impl Language for Workspace {
    fn conventions(&self) -> &'static Conventions {
        &casebook_rust::CONVENTIONS
    }

    fn exercises(&self) -> Vec<(String, PathBuf)> {
        let mut packages: Vec<_> = self.metadata.packages.iter().filter(|it| test_target(it).is_some()).collect();
        packages.sort_by_cached_key(|it| self.metadata.workspace_default_members.iter().position(|id| *id == it.id));
        packages.into_iter().map(|package| (package.name.to_string(), folder_of(package).to_owned())).collect()
    }

    fn why_not_run(&self, dir: &Path, shown: &str) -> Option<String> {
        Some(format!("cargo would not run {shown}: {}", self.remedy_for(dir)?))
    }

    fn settings(&self, home: &Home) -> serde_json::Value {
        self.package_in(&home.dir).map(|package| package.metadata["casebook"].clone()).unwrap_or_default()
    }

    fn build_script(&self, home: &Home) -> Option<PathBuf> {
        let script = self.package_in(&home.dir)?.targets.iter().find(|target| target.is_custom_build())?;
        Some(script.src_path.clone().into())
    }

    fn build_folder(&self) -> PathBuf {
        self.metadata.target_directory.clone().into()
    }

    fn toolchain(&self) -> Result<Toolchain> {
        let toolchain = self.shared.toolchain()?;
        Ok(Toolchain { version: toolchain.version, places: vec![toolchain.sysroot] })
    }

    fn build(&self, homes: &[&Home], build_folder: &Path) -> Result<Vec<Box<dyn Build>>> {
        let members = homes.iter().map(|home| self.member(home)).collect::<Result<_>>()?;
        build::all(&self.shared, members, build_folder)
    }

    fn sources_around(&self, errors: &Diagnostics) -> Vec<PathBuf> {
        let mut sources = Vec::new();
        for file in errors.errors().iter().flat_map(|error| &error.files) {
            let file = self.shared.workspace_root.join(file);
            if let Some(its_crate) = file.ancestors().find(|it| it.join(MANIFEST).is_file()) {
                sources.extend(casebook_rust::CONVENTIONS.inputs_in(its_crate));
            }
            sources.push(file);
        }
        sources
    }

    fn proposal(&self, home: &Home, implementation: &str) -> Result<Proposal> {
        let mut targets = self.package_in(&home.dir).into_iter().flat_map(|package| &package.targets);
        let library = targets.find(|target| target.is_lib() || target.is_rlib());
        proposal::read(home, implementation, library.map(|library| library.src_path.as_std_path()))
    }

    fn debugger(&self, exercise: &Exercise, at: CaseRef) -> Result<Command> {
        let mut command = cargo::command(&self.shared.root);
        command.args(["test", "--package", &exercise.home.name, "--test", TEST_TARGET]);
        command.args(["--", "--debug", &exercise.case_name(at)]);
        Ok(command)
    }

    fn advice(&self, home: &Home, unready: &Unready) -> Option<&'static str> {
        let Unready::DoesNotCompile(errors) = unready else { return None };
        let folder = home.relative(&home.dir);
        let is_of_the_candidate = |error: &CompilerError| {
            error.files.iter().any(|file| home.conventions.belongs_to(file, &folder, CANDIDATE))
                || error.message.contains("::candidate`")
        };
        (home.handed_out().is_none()
            && !home.conventions.is_adopted()
            && errors.errors().iter().any(is_of_the_candidate))
        .then_some(
            "If the candidate is meant not to compile, take it out of src/lib.rs and the `use` line of `harness!`, \
             and write `apart candidate;` there.",
        )
    }
}
