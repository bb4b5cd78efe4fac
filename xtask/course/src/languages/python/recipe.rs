//! Turns the sources of a Python exercise into workers.

use std::any::Any;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::{Context, Result};
use casebook_engine::build_dir::{BuildDir, Permissions, Usage};
use casebook_engine::declarations::{CANDIDATE, DEFAULT_GENERATION, Declarations, REPAIRED};
use casebook_engine::diagnostics::{CompilerError, Diagnostics};
use casebook_engine::hash;
use casebook_engine::home::{HandedOut, Home};
use casebook_engine::table::{self, Kind};
use casebook_engine::tree::{self, Tree};
use casebook_engine::workers::Runnable;
use serde::{Deserialize, Serialize};
use serde_json::json;
use walkdir::WalkDir;

use super::conventions::{CONVENTIONS, SIGNATURES};
use super::interpreter::{Interpreter, Packages, QUESTION, answer_in};
use super::manifest::Manifest;
use super::package;
use super::workers::PythonWorkers;
use crate::language::Recipe;
use crate::plumbing::files;

/// A worker and its tools find what they know of the exercise in this variable.
pub(super) const PLAN: &str = "CASEBOOK_PLAN";

const ASSUME: &str = "assume_";

#[derive(Clone)]
pub struct PythonRecipe {
    pub interpreter: Interpreter,
    /// This is the exercise's folder, from the root.
    folder: String,
    pub manifest: Manifest,
    pub(super) permissions: Permissions,
    pub(super) packages: Packages,
    signatures: Signatures,
}

/// These are the type hints of the repair and of the checks. Only the worker reads their insides.
#[derive(Clone, Default, Deserialize, Serialize)]
struct Signatures {
    #[serde(default)]
    format: u32,
    functions: BTreeMap<String, serde_json::Value>,
    #[serde(default)]
    programs: Vec<String>,
    checks: BTreeMap<String, serde_json::Value>,
    classes: BTreeMap<String, serde_json::Value>,
    takes_a_set: bool,
}

const FORMAT: u32 = 1;

/// A tool gives an error as its code, its words, its file and its whole text.
pub(super) fn diagnostics([code, message, file, rendered]: &[String; 4]) -> Diagnostics {
    Diagnostics::new(vec![CompilerError::in_file(code, message, file, rendered)])
}

impl PythonRecipe {
    /// Reads all that a worker has to be told. In a handout, that runs none of the student's code.
    pub(super) fn of(home: &Home, interpreter: Interpreter) -> Result<Self> {
        let manifest = Manifest::of(home)?;
        let mut recipe = Self {
            folder: home.relative(&home.dir),
            permissions: manifest.permissions()?,
            packages: interpreter.packages(&manifest.packages)?,
            signatures: Signatures::default(),
            interpreter,
            manifest,
        };
        recipe.signatures = match home.handed_out() {
            Some(_) => files::read_stored(&home.dir.join(SIGNATURES), "a list of signatures", FORMAT)
                .with_context(|| format!("`{}` restores the exercise's files", home.command("reset")))?,
            None => recipe.read_hints(home)?,
        };
        Ok(recipe)
    }

    /// Finds the recipe behind the seam.
    pub fn behind(recipe: &dyn Recipe) -> Result<&Self> {
        (recipe as &dyn Any).downcast_ref().context("the exercise is not in Python")
    }

    /// The tables say which functions and programs there are, so an author lists them nowhere else.
    fn read_hints(&self, home: &Home) -> Result<Signatures> {
        let (tables, _) = table::load(home, None);
        let called = |kind| {
            let mut names: Vec<_> = tables.iter().filter(|it| it.kind == kind).map(|it| it.function.clone()).collect();
            names.sort();
            names.dedup();
            names
        };
        let mut command = self.command("signatures", &home.root);
        command.env(QUESTION, serde_json::to_string(&called(Kind::Function))?).current_dir(&home.dir);
        Ok(Signatures { format: FORMAT, programs: called(Kind::Program), ..answer_in(command.output())? })
    }

    /// Gives the text of the file that takes the hints' place in a handout.
    pub fn signatures_file(&self) -> Result<String> {
        Ok(serde_json::to_string(&self.signatures)? + "\n")
    }

    /// Lists the packages and all that they need, each at the version that is installed here.
    pub fn pinned_packages(&self) -> &[String] {
        &self.packages.versions
    }

    fn declarations(&self) -> Declarations {
        let Signatures { functions, programs, checks, .. } = &self.signatures;
        let mut proposals = self.manifest.proposals.clone();
        // The author's order might tell which are right.
        proposals.sort();
        let flawed =
            [CANDIDATE.to_owned()].into_iter().chain(self.manifest.near_misses.clone()).chain(proposals.clone());
        Declarations {
            library: String::new(),
            generation: self.manifest.generation.clone().unwrap_or(DEFAULT_GENERATION.to_owned()),
            implementations: flawed.chain([REPAIRED.to_owned()]).collect(),
            functions: functions.keys().chain(programs).cloned().collect(),
            checks: checks.keys().filter(|name| !name.starts_with(ASSUME)).cloned().collect(),
            assumed: checks.keys().filter_map(|name| name.strip_prefix(ASSUME)).map(str::to_owned).collect(),
            proposals,
            apart: Vec::new(),
            programs: programs.clone(),
        }
    }

    /// Gives the exercise's folder in a copy of the course at `root`.
    pub(super) fn folder_in(&self, root: &Path) -> PathBuf {
        root.join(&self.folder)
    }

    pub(super) fn plan(&self, root: &Path) -> String {
        let plan = json!({
            "folder": self.folder_in(root).to_string_lossy(),
            "shown": self.folder,
            "declarations": json!(self.declarations()).to_string(),
            "signatures": self.signatures,
            "shared": self.manifest.shared,
            "errors": self.manifest.errors,
            "packages": self.packages,
        });
        plan.to_string()
    }

    /// Gives the command that runs a tool on the sources at `root`.
    pub(super) fn command(&self, tool: &str, root: &Path) -> Command {
        let mut command = self.interpreter.command(tool);
        command.env(PLAN, self.plan(root));
        command
    }

    pub(super) fn workers_in(&self, folder: Arc<dyn BuildDir>) -> Runnable {
        Runnable::new(PythonWorkers::new(self.clone(), folder))
    }
}

impl Recipe for PythonRecipe {
    fn build(&self, folder: Arc<dyn BuildDir>, trees: &[&Tree]) -> io::Result<Result<Runnable, Diagnostics>> {
        // A worker reports a syntax error too, and in grading another process would double a submission's cost.
        if folder.usage() == Usage::Grading {
            trees.iter().try_for_each(|tree| tree::stage(tree, &folder.sources()))?;
        } else if let Err(errors) = self.check(&*folder, trees)? {
            return Ok(Err(errors));
        }
        Ok(Ok(self.workers_in(folder)))
    }

    fn check(&self, folder: &dyn BuildDir, trees: &[&Tree]) -> io::Result<Result<(), Diagnostics>> {
        trees.iter().try_for_each(|tree| tree::stage(tree, &folder.sources()))?;
        let mut command = self.command("syntax", &folder.sources());
        command.arg(REPAIRED);
        let fields: Vec<String> = answer_in(folder.compile(command)).map_err(io::Error::other)?;
        Ok(fields.try_into().map_or(Ok(()), |error| Err(diagnostics(&error))))
    }

    fn files_read(&self, folder: &dyn BuildDir) -> io::Result<Vec<PathBuf>> {
        Ok(CONVENTIONS.inputs_in(&self.folder_in(&folder.sources())))
    }

    fn fingerprint(&self) -> io::Result<String> {
        let Interpreter { executable, version, ruff, .. } = &self.interpreter;
        let ruff: Vec<_> = ruff.iter().map(|path| path.metadata().and_then(|it| it.modified()).ok()).collect();
        let plan = self.plan(Path::new(""));
        let all = format!("{executable:?} {version} {ruff:?} {} {:?} {plan}", *package::HASH, self.permissions);
        Ok(hash::sha256(all.as_bytes()))
    }

    fn allow_lints(&mut self) {}

    fn move_into_sandbox(&mut self, libraries: &Path, _confined: bool) -> io::Result<()> {
        let original = &self.interpreter.worker_folder;
        let copy = libraries.join(package::NAME);
        if !copy.exists() {
            let all = WalkDir::new(original).into_iter().flatten().filter(|entry| entry.file_type().is_file());
            tree::stage(&tree::read(original, all.map(walkdir::DirEntry::into_path))?, &copy)?;
        }
        self.interpreter.worker_folder = copy;
        // A submission can read its worker's plan, and a near miss's name may tell what a hidden case tests.
        self.manifest.near_misses.clear();
        Ok(())
    }

    /// `submit` says by itself that an edited manifest voids its check.
    fn keep_to(&mut self, handout: &HandedOut) -> Vec<String> {
        let added = self.manifest.packages.iter().filter(|name| !handout.dependencies.contains(name));
        added.cloned().collect()
    }

    fn permissions(&self) -> Permissions {
        self.permissions
    }
}
