//! Reads a course's Python exercises, which are its folders that have an `exercise.toml`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow, ensure};
use casebook_engine::build_dir::LocalDir;
use casebook_engine::conventions::Conventions;
use casebook_engine::declarations::REPAIRED;
use casebook_engine::diagnostics::Diagnostics;
use casebook_engine::exercise::{CaseRef, Exercise};
use casebook_engine::home::Home;
use casebook_engine::program::Input;
use casebook_engine::table::Kind;
use casebook_engine::workers::Runnable;
use casebook_engine::{paths, text, value};
use serde_json::json;

use super::conventions::{CONVENTIONS, MANIFEST};
use super::interpreter::Interpreter;
use super::manifest::Manifest;
use super::recipe::PythonRecipe;
use crate::language::{Build, Language, Proposal, Recipe, Toolchain, Unready};
use crate::languages::rust::usual_build_folder;
use crate::plumbing::{files, parallel};

/// The debugger finds its case in this variable.
const CASE: &str = "CASEBOOK_CASE";

const DOCSTRING_QUOTES: &str = r#"""""#;

pub struct Folders {
    root: PathBuf,
    exercises: Vec<PathBuf>,
    interpreter: OnceLock<Result<Interpreter, String>>,
    /// There is a remedy if the course's command for all tests would pass over these exercises.
    remedy: Option<&'static str>,
}

impl Folders {
    pub fn read(root: &Path, remedy: Option<&'static str>) -> Self {
        let is_plain = |name: &str| !name.starts_with('.') && !paths::is_by_product(name);
        let walk = walkdir::WalkDir::new(root.join("exercises")).max_depth(3).sort_by_file_name().into_iter();
        let folders = walk.filter_entry(|it| it.file_type().is_dir() && is_plain(&it.file_name().to_string_lossy()));
        let folders = folders.flatten().map(walkdir::DirEntry::into_path).chain([root.to_owned()]);
        let mut exercises: Vec<_> = folders.filter(|folder| folder.join(MANIFEST).is_file()).collect();
        exercises.sort_by_cached_key(|dir| Manifest::order_of(dir));
        Self { root: root.to_owned(), exercises, interpreter: OnceLock::new(), remedy }
    }

    fn interpreter(&self) -> Result<Interpreter> {
        let find = || Interpreter::find(&self.build_folder()).map_err(|error| format!("{error:#}"));
        self.interpreter.get_or_init(find).clone().map_err(anyhow::Error::msg)
    }

    fn recipe(&self, home: &Home) -> Result<PythonRecipe> {
        PythonRecipe::of(home, self.interpreter()?)
    }
}

impl Language for Folders {
    fn conventions(&self) -> &'static Conventions {
        &CONVENTIONS
    }

    fn exercises(&self) -> Vec<(String, PathBuf)> {
        let named = |dir: &PathBuf| (dir.file_name().unwrap_or_default().to_string_lossy().into_owned(), dir.clone());
        self.exercises.iter().map(named).collect()
    }

    fn why_not_run(&self, dir: &Path, shown: &str) -> Option<String> {
        if self.exercises.iter().any(|it| it == dir) {
            return self.remedy.map(|remedy| format!("`cargo test` would not run {shown}: {remedy}"));
        }
        Some(format!("{shown} is no exercise yet: give it an {MANIFEST} with `language = \"python\"`"))
    }

    fn settings(&self, home: &Home) -> serde_json::Value {
        let answers = Manifest::of(home).ok().and_then(|manifest| manifest.answers);
        answers.map_or_else(|| json!({}), |name| json!({ "answers": name }))
    }

    fn build_script(&self, _: &Home) -> Option<PathBuf> {
        None
    }

    fn build_folder(&self) -> PathBuf {
        usual_build_folder(&self.root)
    }

    fn toolchain(&self) -> Result<Toolchain> {
        let Interpreter { version, folders, ruff, .. } = self.interpreter()?;
        Ok(Toolchain { version, places: [folders, ruff].concat() })
    }

    fn build(&self, homes: &[&Home], build_folder: &Path) -> Result<Vec<Box<dyn Build>>> {
        Ok(parallel::map(homes, parallel::processors(), |&home| -> Box<dyn Build> {
            let recipe = self.recipe(home).map_err(|error| format!("{error:#}"));
            Box::new(InPlace { home: home.clone(), recipe, runs: build_folder.join("casebook/.python/runs") })
        }))
    }

    fn sources_around(&self, _: &Diagnostics) -> Vec<PathBuf> {
        Vec::new()
    }

    /// The summary is the docstring that the module starts with.
    fn proposal(&self, home: &Home, implementation: &str) -> Result<Proposal> {
        let roots = [format!("{implementation}.py"), format!("{implementation}/{}", CONVENTIONS.folder_root)];
        let mut proposal = Proposal { summary: Vec::new(), files: Vec::new() };
        for path in CONVENTIONS.files_of(&home.dir, implementation) {
            let text = text::with_lf(&files::read_text(&path)?);
            let path = paths::slash_path(&home.dir, &path);
            let inside = text.trim_start().strip_prefix(DOCSTRING_QUOTES).filter(|_| roots.contains(&path));
            let (summary, code) = inside.and_then(|it| it.split_once(DOCSTRING_QUOTES)).unwrap_or(("", &text));
            proposal.summary.extend(summary.trim().lines().map(|line| line.trim().to_owned()));
            proposal.files.push((path, code.trim().to_owned()));
        }
        Ok(proposal)
    }

    fn debugger(&self, exercise: &Exercise, at: CaseRef) -> Result<Command> {
        let case = exercise.case(at);
        ensure!(case.kind != Kind::Rule, "a rule is judged from the source, so there is no call to step through");
        let mut input = case.input.to_string();
        if case.kind == Kind::Program {
            let given = Input::read(&case.input)?.as_bytes(case.rules.is_exact);
            input = value::to_json(&given).map_err(|unwritable| anyhow!(unwritable.0))?;
        }
        let call = json!({ "implementation": REPAIRED, "function": exercise.table(at).function, "input": input });
        let mut command = self.recipe(&exercise.home)?.command("debug", &self.root);
        command.env(CASE, call.to_string());
        Ok(command)
    }

    fn advice(&self, _: &Home, _: &Unready) -> Option<&'static str> {
        None
    }
}

/// An exercise whose workers read its files where they stand.
struct InPlace {
    home: Home,
    recipe: Result<PythonRecipe, String>,
    /// Each worker gets a folder in this one.
    runs: PathBuf,
}

impl InPlace {
    fn python_recipe(&self) -> Result<&PythonRecipe> {
        self.recipe.as_ref().map_err(|cause| anyhow!("{cause}"))
    }
}

impl Build for InPlace {
    fn runnable(&self) -> Result<Runnable, Unready> {
        let recipe = self.python_recipe().map_err(Unready::Failed)?;
        let Home { root, dir, .. } = self.home.clone();
        let folder = Arc::new(LocalDir { folder: self.runs.clone(), keeper: Arc::new(()), in_place: Some(root), dir });
        recipe.build(folder, &[]).map_err(|error| Unready::Failed(error.into()))?.map_err(Unready::DoesNotCompile)
    }

    fn sources(&self) -> Result<Vec<PathBuf>> {
        Ok(CONVENTIONS.inputs_in(&self.home.dir))
    }

    fn shared_sources(&self) -> Result<Vec<PathBuf>> {
        Ok(Vec::new())
    }

    fn recipe(&self) -> Result<Box<dyn Recipe>> {
        Ok(Box::new(self.python_recipe().with_context(|| format!("{} cannot be run", self.home.name))?.clone()))
    }

    /// An author's edit may change the hints. A student's cannot.
    fn is_recipe_exact(&self) -> bool {
        self.home.handed_out().is_some()
    }
}
