//! The staff's half of the seam for a language: what authoring, handouts, marking, hunting and the sandbox ask of one.
//!
//! It is apart from `casebook_course::language` because it needs a parser, which students do not compile.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Result;
use casebook_course::build::{Built, Ready};
use casebook_course::course::{Course, Entry};
use casebook_course::language::{Recipe, Toolchain};
use casebook_course::tree::Tree;
use casebook_engine::conventions::Conventions;
use casebook_engine::exercise::Exercise;
use casebook_engine::home::Home;

use super::controls::{ControlFile, Influence};
use super::new_exercise::Template;
use super::readable::Readable;
use super::student_sources::StudentSources;
use crate::embedded::Embedded;

/// One language. A path that is a `str` is from the course's root, unless its method says otherwise.
pub trait Teaching: Sync {
    fn conventions(&self) -> &'static Conventions;

    // Authoring asks these.

    /// Gives the files without which a course could have no exercise in this language.
    fn course_files(&self, tools: Embedded) -> Tree;

    /// Lists the files and folders that must not exist yet, for those to be written. Each such course has the first.
    fn course_places(&self) -> &'static [&'static str];

    fn course_readme(&self) -> &'static str;

    /// Gives the exercises that a new course starts with, and their fixtures.
    fn first_week(&self, tools: Embedded) -> Result<Tree>;

    /// Refuses a name that a new exercise of the course in `root` cannot have.
    fn check_name(&self, root: &Path, name: &str) -> Result<()>;

    /// Gives the files that a new exercise starts with, by their paths from its folder.
    fn exercise_files(&self, name: &str, template: Template) -> Result<BTreeMap<&'static str, String>>;

    /// Gives the new text of each file that has to list a new exercise in `folder`. It writes nothing.
    fn enrolment(&self, root: &Path, folder: &str) -> Result<Vec<(PathBuf, String)>>;

    /// Names the files of a new exercise that its author goes on to edit, as a message lists them.
    fn files_to_edit(&self) -> &'static str;

    /// Gives the command that tests every exercise of a course.
    fn command_to_test_all(&self) -> &'static str;

    /// Turns each of `names` into a name that a function or a parameter can have. No two come out alike.
    fn identifiers(&self, names: &[&str]) -> Vec<String>;

    /// Spells a function as its author has to declare it.
    fn signature(&self, function: &str, parameters: &[String]) -> String;

    /// Gives the part of a panic's message that another version of the toolchain would have too.
    fn lasting_part<'a>(&self, panic: &'a str) -> &'a str;

    // The audit asks these.

    /// Lists the small changes that would each make a source wrong.
    fn edits(&self, recipe: &dyn Recipe, path: &str, text: &str) -> Result<Vec<Edit>>;

    /// Edits `sources` to declare `repaired` and then `variants`, whose files are there already, and no other
    /// implementation.
    fn declare_variants(&self, recipe: &dyn Recipe, sources: &mut Tree, variants: &[String]) -> Result<()>;

    /// Gives an author the likeliest reason why no variant compiles.
    fn why_no_variant_compiles(&self) -> &'static str;

    // Handouts ask these.

    /// Gives what a handout of these `entries` needs for this language: any workspace, tools and shared code.
    fn handout_workspace(&self, course: &Course, entries: &[&Entry], built: &Built, tools: Embedded) -> Result<Tree>;

    /// Gives this language's part of a handout's README. It shows how to test the exercise `first`.
    fn handout_guide(&self, first: &str) -> String;

    /// Gives the files that a student needs to build and run an exercise, and that grading does without.
    fn build_files(&self, course: &Course, entry: &Entry, exercise: &Exercise) -> Result<Tree>;

    /// Names the dependencies that only tests may use, or those that all code may.
    fn dependencies(&self, recipe: &dyn Recipe, only_for_tests: bool) -> Result<Vec<String>>;

    /// Refuses a starter that reaches into the candidate, where a student's fix would change nothing.
    fn require_own_starter(
        &self,
        course: &Course,
        entry: &Entry,
        sources: &StudentSources,
        recipe: &dyn Recipe,
    ) -> Result<()>;

    /// Names the functions that a source offers to others.
    fn public_functions(&self, path: &str, text: &str) -> Result<Vec<String>>;

    /// Tells an author how to keep a file that looks like the repair from students.
    fn remedy_for_another_answer(&self) -> &'static str;

    /// Names the code that nothing handed out uses, each with its place, but for the names that are `kept`.
    fn unused_code(&self, exercise: HandedOutExercise, recipe: &dyn Recipe, kept: Vec<String>) -> Result<Vec<String>>;

    fn remedy_for_unused_code(&self) -> &'static str;

    /// Tells an author how to add a `word` to an exercise's `allow`.
    fn how_to_allow(&self, word: &str) -> String;

    // Intake and marking ask these, and handouts ask for `student_sources`.

    /// Fails if one broken exercise keeps this language's tools from reading the others.
    fn require_readable(&self, _course: &Course) -> Result<()> {
        Ok(())
    }

    /// Makes a copy in `folder` of the course in `root`, without such exercises, if it can.
    fn readable_copy(&self, _root: &Path, _folder: &Path) -> Option<Readable> {
        None
    }

    /// Parts an exercise's sources into those that students get and those that they do not.
    fn student_sources(&self, course: &Course, entry: &Entry, ready: &Ready, built: &Built) -> Result<StudentSources>;

    /// Edits `sources` so that a build of them needs no implementation but `repaired`.
    fn declare_only_repaired(&self, recipe: &dyn Recipe, sources: &mut Tree) -> Result<()>;

    /// Gives the text with which each function of a source begins, such as `fn count_words`.
    fn function_heads(&self, source: &str) -> Vec<String>;

    /// Keeps, roughly, what neither a formatter nor a comment changes in a source.
    fn without_layout(&self, source: &str) -> String;

    /// Makes the controls for the tests that a table names as `file`, which are among `sources`. It also gives the
    /// name by which the controls are run.
    fn controls(&self, home: &Home, file: &str, sources: &Tree) -> Result<(String, Vec<ControlFile>)>;

    /// Finds whether `work` could make a test mean something else than it does with the worked repair.
    fn influence(&self, work: &Tree, sources: &StudentSources) -> Influence;

    // Hunting and the sandbox ask these.

    /// Lists the texts and the numbers that a source's code spells out.
    fn literals(&self, source: &str) -> BTreeSet<String>;

    /// Landlock's first ABI lets no file change its folder. If the toolchain needs that, this builds a library in
    /// `folder` for confined programs to preload, and gives its file's name.
    fn build_rename_shim(&self, toolchain: &Toolchain, folder: &Path) -> Result<Option<&'static str>>;
}

/// One exercise of a handout that is on trial.
pub struct HandedOutExercise<'a> {
    pub course: &'a Course,
    pub entry: &'a Entry,
    pub exercise: &'a Exercise,
    /// These are all the files of the handout.
    pub files: &'a Tree,
    /// These are the exercise's sources, but for `repaired`.
    pub sources: Tree,
}

/// One small change to the text of a source.
pub struct Edit {
    /// A report names the change by these words, such as "negate a condition".
    pub kind: &'static str,
    pub(crate) function: String,
    pub(crate) span: Range<usize>,
    pub(crate) replacement: String,
}
