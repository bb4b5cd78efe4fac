//! Rust's answers to [`Teaching`], and the reading and editing of sources and manifests that they need.

pub mod adoption;
pub(crate) mod bridge;
mod controls;
mod handout;
pub(crate) mod manifests;
mod names;
mod new_crate;
mod readable_course;
mod rename_shim;
mod student_sources;
pub(crate) mod syntax;
mod template;
mod tokens;
mod variants;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use casebook_course::build::{Built, Ready};
use casebook_course::course::{Course, Entry};
use casebook_course::language::{Recipe, Toolchain};
use casebook_course::languages::rust::{LOCK_FILE, MANIFEST, resolve, rustc_recipe};
use casebook_course::tree::Tree;
use casebook_engine::conventions::Conventions;
use casebook_engine::declarations::REPAIRED;
use casebook_engine::exercise::Exercise;
use casebook_engine::home::Home;

use self::handout::unused::{self, HandedOutCrate};
use super::{ControlFile, Edit, HandedOutExercise, Influence, Readable, StudentSources, Teaching, Template};
use crate::embedded::{self, Embedded};

/// Each version of the standard library has these words in its panics, whatever else it says.
const LASTING_WORDS: &[&str] = &["is not a char boundary", "out of bounds", "out of range", "on a `None` value"];

pub struct Rust;

pub(crate) fn is_in_rust(entry: &Entry) -> bool {
    entry.home.conventions.name == casebook_rust::CONVENTIONS.name
}

impl Teaching for Rust {
    fn conventions(&self) -> &'static Conventions {
        &casebook_rust::CONVENTIONS
    }

    fn course_files(&self, tools: Embedded) -> Tree {
        let own =
            [(MANIFEST, manifests::OF_A_NEW_COURSE)].into_iter().chain(embedded::ALIASES).chain(handout::linked::FILES);
        own.chain(tools.0.iter().copied()).map(|(path, text)| (path.to_owned(), text.into())).collect()
    }

    fn course_places(&self) -> &'static [&'static str] {
        &[MANIFEST, ".cargo/config.toml", ".cargo/rescue", handout::linked::FOLDER, "harness", "xtask", LOCK_FILE]
    }

    fn course_readme(&self) -> &'static str {
        include_str!("../../templates/course/readme.in")
    }

    fn first_week(&self, _: Embedded) -> Result<Tree> {
        let files = template::files("word-count", Template::default())?.into_iter();
        Ok(files.map(|(path, text)| (format!("exercises/week-01/word-count/{path}"), text.into())).collect())
    }

    fn check_name(&self, root: &Path, name: &str) -> Result<()> {
        new_crate::check_name(root, name)
    }

    fn exercise_files(&self, name: &str, template: Template) -> Result<BTreeMap<&'static str, String>> {
        template::files(name, template)
    }

    fn enrolment(&self, root: &Path, folder: &str) -> Result<Vec<(PathBuf, String)>> {
        Ok(vec![new_crate::enrolment(root, folder)?])
    }

    fn files_to_edit(&self) -> &'static str {
        "README.md, src/, tests/cases.rs and cases/"
    }

    fn command_to_test_all(&self) -> &'static str {
        "cargo test"
    }

    fn identifiers(&self, names: &[&str]) -> Vec<String> {
        super::names::identifiers(names, names::RESERVED)
    }

    fn signature(&self, function: &str, parameters: &[String]) -> String {
        names::signature(function, parameters)
    }

    fn lasting_part<'a>(&self, panic: &'a str) -> &'a str {
        // Which error the system gives, as for a socket that was closed, depends on timing.
        if ["Os { code: ", "(os error "].iter().any(|words| panic.contains(words)) {
            return "";
        }
        LASTING_WORDS.iter().copied().find(|words| panic.contains(words)).unwrap_or(panic)
    }

    fn edits(&self, _: &dyn Recipe, path: &str, text: &str) -> Result<Vec<Edit>> {
        Ok(variants::edits(&syntax::parse(path, text)?, text))
    }

    fn declare_variants(&self, recipe: &dyn Recipe, sources: &mut Tree, variants: &[String]) -> Result<()> {
        variants::declare(rustc_recipe(recipe)?, sources, variants)
    }

    fn why_no_variant_compiles(&self) -> &'static str {
        "Each is built beside the repair, so what a crate can \
         hold only once, such as an `impl` for a shared type, belongs in src/lib.rs, unless the candidate is `apart`"
    }

    fn handout_workspace(&self, course: &Course, entries: &[&Entry], built: &Built, tools: Embedded) -> Result<Tree> {
        let crates: Vec<_> = entries.iter().copied().filter(|entry| is_in_rust(entry)).collect();
        let is_linked = handout::linked::suits(&crates, built)?;
        let mut files = handout::workspace::of(course, &crates, crates.len() < entries.len(), is_linked, tools)?;
        files.extend(handout::shared_crates(course, built)?);
        Ok(files)
    }

    fn handout_guide(&self, first: &str) -> String {
        include_str!("../../templates/handout-readme.in").replace("@FIRST@", first)
    }

    fn build_files(&self, course: &Course, entry: &Entry, exercise: &Exercise) -> Result<Tree> {
        handout::build_files(course, entry, exercise)
    }

    fn dependencies(&self, recipe: &dyn Recipe, only_for_tests: bool) -> Result<Vec<String>> {
        let externs = rustc_recipe(recipe)?.externs.iter();
        Ok(externs.filter(|used| used.only_for_tests == only_for_tests).map(|used| used.name.clone()).collect())
    }

    fn require_own_starter(
        &self,
        course: &Course,
        entry: &Entry,
        sources: &StudentSources,
        recipe: &dyn Recipe,
    ) -> Result<()> {
        handout::starter::require_its_own(course, entry, sources, rustc_recipe(recipe)?)
    }

    fn public_functions(&self, path: &str, text: &str) -> Result<Vec<String>> {
        syntax::public_functions(path, text)
    }

    fn remedy_for_another_answer(&self) -> &'static str {
        "list a near miss in the `use` line of `harness!`, and declare another answer with `#[cfg(test)]`"
    }

    fn unused_code(&self, exercise: HandedOutExercise, recipe: &dyn Recipe, kept: Vec<String>) -> Result<Vec<String>> {
        let HandedOutExercise { course, entry, exercise, files, mut sources } = exercise;
        // Its students get the starter whole, and nothing of the repair's folder.
        if entry.home.conventions.is_adopted() {
            return Ok(Vec::new());
        }
        if let Some((path, main)) = files.get_key_value(&entry.path(manifests::MAIN)) {
            sources.insert(path.clone(), main.clone());
        }
        let recipe = rustc_recipe(recipe)?.clone().without_lints();
        HandedOutCrate { course, entry, exercise, recipe, sources, listed: kept }.unused_modules()
    }

    fn remedy_for_unused_code(&self) -> &'static str {
        unused::REMEDY
    }

    fn how_to_allow(&self, word: &str) -> String {
        format!(
            "If the exercise needs that, put \"{word}\" in `allow = [...]`, under [package.metadata.casebook] in its Cargo.toml."
        )
    }

    fn require_readable(&self, course: &Course) -> Result<()> {
        resolve(&course.root)
    }

    fn readable_copy(&self, root: &Path, folder: &Path) -> Option<Readable> {
        readable_course::copied(root, folder).ok()
    }

    fn student_sources(&self, course: &Course, entry: &Entry, ready: &Ready, built: &Built) -> Result<StudentSources> {
        let of = if entry.home.conventions.is_adopted() { student_sources::adopted::of } else { student_sources::of };
        of(course, entry, ready, built, rustc_recipe(&*built.recipe(entry)?)?)
    }

    fn declare_only_repaired(&self, recipe: &dyn Recipe, sources: &mut Tree) -> Result<()> {
        let recipe = rustc_recipe(recipe)?;
        if recipe.adopted.is_some() { Ok(()) } else { variants::list_in_harness(recipe, sources, &[REPAIRED]) }
    }

    fn function_heads(&self, source: &str) -> Vec<String> {
        tokens::function_heads(source)
    }

    fn without_layout(&self, source: &str) -> String {
        tokens::without_layout(source).collect()
    }

    fn controls(&self, home: &Home, file: &str, sources: &Tree) -> Result<(String, Vec<ControlFile>)> {
        controls::copies::of(home, file, sources)
    }

    fn influence(&self, work: &Tree, sources: &StudentSources) -> Influence {
        // An adopted exercise's inside tests are in its starter too.
        let tests: Vec<_> = sources.tests.values().chain([&sources.start]).collect();
        controls::influence::of(work, &sources.worked_repair, &tests)
    }

    fn literals(&self, source: &str) -> BTreeSet<String> {
        tokens::literals(source)
    }

    fn build_rename_shim(&self, toolchain: &Toolchain, folder: &Path) -> Result<Option<&'static str>> {
        rename_shim::build(toolchain, folder).map(Some)
    }
}
