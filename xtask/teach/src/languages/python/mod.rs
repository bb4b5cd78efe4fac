//! Python's answers to [`Teaching`].

mod handout;
mod template;
mod tokens;
mod variants;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use casebook_course::build::{Built, Ready};
use casebook_course::course::{Course, Entry};
use casebook_course::language::{Recipe, Toolchain};
use casebook_course::languages::python::{CONVENTIONS, PythonRecipe};
use casebook_engine::conventions::Conventions;
use casebook_engine::exercise::Exercise;
use casebook_engine::home::Home;
use casebook_engine::tree::Tree;

pub(crate) use self::handout::requirements;
use super::{ControlFile, Edit, HandedOutExercise, Influence, StudentSources, Teaching, Template, names};
use crate::embedded::Embedded;

const FIRST_WEEK: &str = "xtask/teach/src/templates/python/first-week/";
const KEYWORDS: &str = "and as assert async await break class continue def del elif else except finally for from \
    global if import in is lambda nonlocal not or pass raise return try while with yield";

pub struct Python;

impl Teaching for Python {
    fn conventions(&self) -> &'static Conventions {
        &CONVENTIONS
    }

    fn course_files(&self, tools: Embedded) -> Tree {
        tools.schema()
    }

    fn course_places(&self) -> &'static [&'static str] {
        &["harness/table.schema.json"]
    }

    fn course_readme(&self) -> &'static str {
        include_str!("../../templates/python/course-readme.in")
    }

    fn first_week(&self, tools: Embedded) -> Result<Tree> {
        Ok(tools.under(FIRST_WEEK))
    }

    fn check_name(&self, _: &Path, name: &str) -> Result<()> {
        let shown = name.escape_debug();
        ensure!(
            names::is_plain(name),
            "`{shown}` cannot be an exercise's name; start with a-z, and use a-z, 0-9 and -"
        );
        Ok(())
    }

    fn exercise_files(&self, name: &str, template: Template) -> Result<BTreeMap<&'static str, String>> {
        template::files(name, template)
    }

    fn enrolment(&self, _: &Path, _: &str) -> Result<Vec<(PathBuf, String)>> {
        Ok(Vec::new())
    }

    fn files_to_edit(&self) -> &'static str {
        "README.md, candidate.py, repaired.py and cases/"
    }

    fn command_to_test_all(&self) -> &'static str {
        CONVENTIONS.words.test_command
    }

    fn identifiers(&self, names: &[&str]) -> Vec<String> {
        names::identifiers(names, &Vec::from_iter(KEYWORDS.split(' ')))
    }

    fn signature(&self, function: &str, parameters: &[String]) -> String {
        format!("def {function}({})", parameters.join(", "))
    }

    /// Python rewords its messages from one version to the next, and keeps the exception's name.
    fn lasting_part<'a>(&self, panic: &'a str) -> &'a str {
        panic.split(':').next().unwrap_or(panic)
    }

    fn edits(&self, recipe: &dyn Recipe, path: &str, text: &str) -> Result<Vec<Edit>> {
        variants::edits(&PythonRecipe::behind(recipe)?.interpreter, path, text)
    }

    /// A worker finds any implementation by its file.
    fn declare_variants(&self, _: &dyn Recipe, _: &mut Tree, _: &[String]) -> Result<()> {
        Ok(())
    }

    fn why_no_variant_compiles(&self) -> &'static str {
        "Each has another name than `repaired`, so its files have to import each other as in `from . import helper`"
    }

    fn handout_workspace(&self, _: &Course, entries: &[&Entry], built: &Built, tools: Embedded) -> Result<Tree> {
        let mut files = tools.schema();
        files.extend(requirements(entries, built)?.map(|text| ("requirements.txt".to_owned(), text.into())));
        Ok(files)
    }

    fn handout_guide(&self, first: &str) -> String {
        include_str!("../../templates/python/handout-readme.in").replace("@FIRST@", first)
    }

    fn build_files(&self, _: &Course, entry: &Entry, _: &Exercise) -> Result<Tree> {
        handout::manifest(entry)
    }

    fn dependencies(&self, recipe: &dyn Recipe, only_for_tests: bool) -> Result<Vec<String>> {
        Ok(if only_for_tests { Vec::new() } else { PythonRecipe::behind(recipe)?.manifest.packages.clone() })
    }

    fn require_own_starter(&self, _: &Course, _: &Entry, sources: &StudentSources, _: &dyn Recipe) -> Result<()> {
        handout::require_own_starter(sources)
    }

    fn public_functions(&self, _: &str, text: &str) -> Result<Vec<String>> {
        Ok(tokens::public_functions(text))
    }

    fn remedy_for_another_answer(&self) -> &'static str {
        "move it from `shared` to `near_misses` in exercise.toml"
    }

    /// Students get only the modules that their author lists for them.
    fn unused_code(&self, _: HandedOutExercise, _: &dyn Recipe, _: Vec<String>) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    fn remedy_for_unused_code(&self) -> &'static str {
        "Take it out of `shared` in exercise.toml."
    }

    fn how_to_allow(&self, word: &str) -> String {
        format!("If the exercise needs that, put \"{word}\" in `allow = [...]` in its exercise.toml.")
    }

    fn student_sources(&self, course: &Course, entry: &Entry, _: &Ready, built: &Built) -> Result<StudentSources> {
        handout::student_sources(course, entry, PythonRecipe::behind(&*built.recipe(entry)?)?)
    }

    fn declare_only_repaired(&self, _: &dyn Recipe, _: &mut Tree) -> Result<()> {
        Ok(())
    }

    fn function_heads(&self, source: &str) -> Vec<String> {
        tokens::public_functions(source).iter().map(|name| format!("def {name}")).collect()
    }

    fn without_layout(&self, source: &str) -> String {
        format!("{:?}", tokens::of(source))
    }

    fn controls(&self, _: &Home, file: &str, _: &Tree) -> Result<(String, Vec<ControlFile>)> {
        bail!("{file} cannot be run: a Python exercise has no tables of tests")
    }

    /// Every comparison is made outside the submission's process.
    fn influence(&self, _: &Tree, _: &StudentSources) -> Influence {
        Influence { calls_for_controls: false, own_word: None }
    }

    fn literals(&self, source: &str) -> BTreeSet<String> {
        tokens::literals(source)
    }

    fn build_rename_shim(&self, _: &Toolchain, _: &Path) -> Result<Option<&'static str>> {
        Ok(None)
    }
}
