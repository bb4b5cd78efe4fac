//! One exercise, ready to mark any number of submissions.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use anyhow::{Context, Result, anyhow, ensure};
use casebook::exercise::{CaseRef, Exercise, Scope, Slot};
use casebook::report::failure;
use casebook::runner::{Reuse, Runner};
use casebook::shape::{CANDIDATE, REPAIRED};
use casebook::{hash, text};

use super::Scale;
use super::assessment::{Assessment, Assessor};
use super::cache::{self, Observed};
use super::execute::Program;
use crate::build::{Built, Ready, Recipe};
use crate::course::{Course, Entry};
use crate::instructor::kit::Kit;
use crate::instructor::sandbox::Sandbox;
use crate::instructor::syntax;
use crate::record::{self, Hashes};
use crate::run::Run;
use crate::tree::{self, Tree};

/// What all the exercises of one run share.
pub struct Grader<'a> {
    pub course: &'a Course,
    pub built: Built,
    pub sandbox: Sandbox,
    pub scale: Scale,
    pub cache: Option<PathBuf>,
    /// How many submissions have been compiled.
    pub compiled: AtomicUsize,
}

impl<'a> Grader<'a> {
    /// Builds the instructor's own exercises. Nothing is cached.
    pub fn new(course: &'a Course, entries: &[&Entry], sandbox: Sandbox, scale: Scale) -> Result<Self> {
        let built = Built::of(course, entries)?;
        Ok(Self { course, built, sandbox, scale, cache: None, compiled: 0.into() })
    }
}

pub struct Marker<'a> {
    grader: &'a Grader<'a>,
    pub entry: &'a Entry,
    ready: Ready,
    pub kit: Kit,
    /// Of every table and fixture.
    pub table_hashes: Hashes,
    /// Runs checks in the instructor's own build.
    checker: Runner,
    cases: Vec<(CaseRef, String)>,
    recipe: Recipe,
    /// All that a build depends on, but for the submission.
    fingerprint: String,
    /// The recipe for cells, once it has been seen to work there.
    proven: OnceLock<Result<Recipe, String>>,
}

impl<'a> Marker<'a> {
    /// Refuses unless the instructor's own exercise is as declared.
    pub fn prepare(grader: &'a Grader, entry: &'a Entry) -> Result<Self> {
        let Grader { course, built, scale, sandbox, .. } = grader;
        let name = entry.name();
        let ready = built.require_ready(entry)?;
        let exercise = &ready.exercise;
        Run::fresh(&ready, Scope::All)?.require_as_declared("nothing was graded")?;
        let recipe = Recipe::of(course, entry, built, &sandbox.toolchain)?;
        let mut kit = Kit::of(course, entry, exercise, built, &recipe)?;
        let test = tree::text_of(&kit.frame, &recipe.test_source)?;
        let test = syntax::with_implementations(&recipe.test_source, &test, &[REPAIRED])?;
        kit.frame.insert(recipe.test_source.clone(), test.into());
        let all = exercise.cases(Scope::All);
        let worth = |at: &CaseRef| {
            scale.scoring.earned(exercise.case(*at).points, exercise.case(*at).pin(CANDIDATE).is_none(), true)
        };
        ensure!(
            all.iter().any(|at| worth(at) > 0.0),
            "{name} has no points to earn: give some to a case that the candidate fails"
        );
        let isolation = serde_json::to_string(&sandbox.isolation)?;
        Ok(Self {
            grader,
            entry,
            table_hashes: record::table_hashes(exercise, Scope::All)?,
            checker: ready.runner(Reuse::ForChecks),
            cases: all
                .into_iter()
                .map(|at| (at, cache::call_key(&exercise.table(at).function, exercise.case(at))))
                .collect(),
            fingerprint: format!("{}\n{isolation}\n{:?}", recipe.fingerprint()?, tree::content_hashes(&kit.frame)),
            kit,
            ready,
            recipe,
            proven: OnceLock::new(),
        })
    }

    pub fn exercise(&self) -> &Exercise {
        &self.ready.exercise
    }

    /// The same for sources that give the same program.
    pub fn key(&self, work: &Tree) -> String {
        // The compiler reads either line end alike, but a program may include any file as bytes.
        let includes = work.values().any(|bytes| bytes.windows(8).any(|word| word == b"include_"));
        let hash = |bytes: &[u8]| match str::from_utf8(bytes) {
            Ok(source) if !includes => hash::sha256(text::with_lf(source).as_bytes()),
            _ => hash::sha256(bytes),
        };
        let hashes: Vec<_> = work.iter().map(|(path, bytes)| (path, hash(bytes))).collect();
        hash::sha256(format!("{}\n{hashes:?}", self.fingerprint).as_bytes())
    }

    /// An error means that nothing can be graded here. What goes wrong with one submission is in its assessment.
    pub fn mark(&self, work: &Tree) -> Result<Assessment> {
        let path = self.grader.cache.as_ref().map(|folder| folder.join(format!("{}.json", self.key(work))));
        let mut observed = path.as_deref().map(Observed::read).unwrap_or_default();
        if observed.compiler_errors.is_some() || self.cases.iter().all(|(_, key)| observed.get(key).is_some()) {
            return Ok(self.assess(None, &mut observed).unwrap_or_else(|error| Assessment::grader_failed(&error)));
        }
        let recipe = self.proven_recipe()?;
        self.grader.compiled.fetch_add(1, Ordering::Relaxed);
        let assessment = self.compile_and_assess(recipe, work, &mut observed);
        path.map(|path| observed.write(&path)).transpose()?;
        Ok(assessment.unwrap_or_else(|error| Assessment::grader_failed(&error)))
    }

    fn compile_and_assess(&self, recipe: &Recipe, work: &Tree, observed: &mut Observed) -> Result<Assessment> {
        let program = Program::compile(&self.grader.sandbox, recipe, [&self.kit.frame, work])?;
        observed.compiler_errors = program.as_ref().err().cloned();
        self.assess(program.ok().as_ref(), observed)
    }

    fn assess(&self, program: Option<&Program>, observed: &mut Observed) -> Result<Assessment> {
        if let Some(errors) = &observed.compiler_errors {
            return Ok(Assessment::compile_error(errors));
        }
        let exercise = self.exercise();
        let mut assessor = Assessor::new(exercise, self.grader.scale.scoring);
        // Public cases come first, so no output that a student sees can carry a hidden input.
        for (at, key) in &self.cases {
            let case = exercise.case(*at);
            let call = match observed.get(key) {
                Some(call) => call,
                None => program.context("an outcome is lost")?.call(&exercise.table(*at).function, case)?,
            };
            let observation = self.checker.assess(REPAIRED, case, call)?;
            let slot = Slot { implementation: exercise.repaired(), at: *at };
            ensure!(!observation.verdict.is_undecided(), "{}", failure::account(exercise, slot, &observation));
            if assessor.add(*at, &observation) {
                observed.keep(key, observation.call);
            }
        }
        Ok(assessor.finish())
    }

    /// If the worked repair cannot earn full marks in a cell, no student's failure there means anything.
    pub fn proven_recipe(&self) -> Result<&Recipe> {
        static COPYING: Mutex<()> = Mutex::new(());
        let prove = || -> Result<Recipe> {
            let (mut recipe, sandbox) = (self.recipe.clone(), &self.grader.sandbox);
            let copying = COPYING.lock().unwrap_or_else(PoisonError::into_inner);
            recipe.move_libraries_to(&sandbox.libraries())?;
            sandbox.open_libraries()?;
            drop(copying);
            let assessment = self.compile_and_assess(&recipe, &self.kit.worked_repair, &mut Observed::default())?;
            let failure = assessment.pattern.map_or(assessment.feedback, |pattern| pattern.example);
            ensure!(!assessment.cases.is_empty() && assessment.cases.iter().all(|case| case.passed), "{failure}");
            Ok(recipe)
        };
        self.proven.get_or_init(|| prove().map_err(|error| format!("{error:#}"))).as_ref().map_err(|cause| {
            anyhow!(
                "the worked repair of {} does not pass where submissions are graded, so nothing was graded.\n\
                 If the compiler needs a folder that it may not read, name it with `--allow-read`.\n\n{cause}",
                self.entry.name()
            )
        })
    }
}
