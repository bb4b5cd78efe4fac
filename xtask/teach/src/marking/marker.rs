//! One exercise, ready to mark any number of submissions.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anyhow::{Context, Result, anyhow, ensure};
use casebook_course::build::{Built, Ready};
use casebook_course::course::{Course, Entry};
use casebook_course::record::{self, Hashes};
use casebook_course::run::{self, Next, Observer, Run};
use casebook_course::tree::{self, Tree};
use casebook_engine::declarations::{CANDIDATE, REPAIRED};
use casebook_engine::diagnostics::Diagnostics;
use casebook_engine::exercise::{CaseRef, Exercise, Scope, Slot};
use casebook_engine::hash;
use casebook_engine::report::failure;
use casebook_engine::runner::{Observation, Purpose, Runner};
use casebook_engine::table::Kind;
use casebook_engine::workers::Runnable;
use casebook_rust::Recipe;

use super::assessment::{Assessment, BuiltWork};
use super::assessor::Assessor;
use super::cache::{self, Observed};
use super::controls::{Controls, Doubt, Influence};
use super::status::Status;
use super::{OwnMark, Scale, execute};
use crate::languages::rust::student_sources::StudentSources;
use crate::languages::rust::syntax;
use crate::sandbox::{Cell, Isolation, Sandbox};

/// What all the exercises of one run share.
pub struct Grader<'a> {
    pub course: &'a Course,
    pub built: Built,
    pub sandbox: Sandbox,
    pub scale: Scale,
    pub cache: Option<PathBuf>,
    /// Whether an assessment holds on to its program, and so to its cell.
    pub keeps_programs: bool,
    /// For any case, whatever its table says.
    pub most_memory_mb: Option<u64>,
    /// How many submissions have been compiled.
    pub compiled: AtomicUsize,
}

impl<'a> Grader<'a> {
    /// Builds the instructor's own exercises. Nothing is cached.
    pub fn new(course: &'a Course, entries: &[&Entry], sandbox: Sandbox, scale: Scale) -> Result<Self> {
        let built = Built::of(course, entries)?;
        Ok(Self {
            course,
            built,
            sandbox,
            scale,
            cache: None,
            keeps_programs: false,
            most_memory_mb: None,
            compiled: 0.into(),
        })
    }
}

pub struct Marker<'a> {
    grader: &'a Grader<'a>,
    pub entry: &'a Entry,
    ready: Ready,
    pub student_sources: StudentSources,
    /// Of every table and fixture.
    pub table_hashes: Hashes,
    /// Runs checks in the instructor's own build.
    checker: Runner,
    call_keys: HashMap<CaseRef, String>,
    recipe: Recipe,
    /// All that a build depends on, but for the submission.
    fingerprint: String,
    /// The recipe for cells, once it has been seen to work there.
    proven: OnceLock<Result<Recipe, String>>,
    /// The instructor's implementations in cells, since students' inputs reach them. Each serves one table at a time.
    referees: Mutex<Vec<Runner>>,
    /// They are made when the first submission needs them.
    controls: OnceLock<Result<Controls, String>>,
}

impl<'a> Marker<'a> {
    /// Refuses unless the instructor's own exercise is as declared.
    pub fn prepare(grader: &'a Grader, entry: &'a Entry) -> Result<Self> {
        let Grader { course, built, scale, sandbox, .. } = grader;
        let name = entry.name();
        let mut ready = built.require_ready(entry)?;
        for case in ready.exercise.tables.iter_mut().flat_map(|table| &mut table.cases) {
            case.limits.memory_mb = case.limits.memory_mb.min(grader.most_memory_mb.unwrap_or(u64::MAX));
        }
        let exercise = &ready.exercise;
        Run::fresh(&ready, Scope::All)?.require_as_declared("nothing was graded")?;
        OwnMark::prove_model(exercise, &ready.runnable.runner(Purpose::Compare))?;
        let recipe = crate::languages::rust::recipe(&built, entry)?;
        let mut student_sources = StudentSources::of(course, entry, &ready, built, &recipe)?;
        let test = tree::text_of(&student_sources.frame, &recipe.test_source)?;
        let test = syntax::with_implementations(&recipe.test_source, &test, &[REPAIRED])?;
        student_sources.frame.insert(recipe.test_source.clone(), test.into());
        let all = exercise.cases(Scope::All);
        let worth = |at: &CaseRef| {
            scale.scoring.earned(exercise.case(*at).points, exercise.case(*at).pin(CANDIDATE).is_none(), true)
        };
        ensure!(
            exercise.is_testing_alone() || all.iter().any(|at| worth(at) > 0.0),
            "{name} has no points to earn: give some to a case that the candidate fails"
        );
        let isolation = serde_json::to_string(&sandbox.isolation)?;
        let trees = [&student_sources.frame].into_iter().chain(student_sources.tests.values());
        let sources: String = trees.map(|tree| format!("{:?}", tree::content_hashes(tree))).collect();
        Ok(Self {
            grader,
            entry,
            table_hashes: record::table_hashes(exercise, Scope::All)?,
            checker: ready.runnable.runner(Purpose::Mark),
            call_keys: all
                .into_iter()
                .map(|at| (at, cache::call_key(&exercise.table(at).function, exercise.case(at))))
                .collect(),
            fingerprint: format!("{}\n{isolation}\n{sources}", recipe.fingerprint()?),
            student_sources,
            ready,
            recipe,
            proven: OnceLock::new(),
            referees: Mutex::default(),
            controls: OnceLock::new(),
        })
    }

    pub fn exercise(&self) -> &Exercise {
        &self.ready.exercise
    }

    /// The same for sources that give the same program.
    pub fn key(&self, work: &Tree) -> String {
        hash::sha256(format!("{}\n{}", self.fingerprint, hash::of_sources(work.iter())).as_bytes())
    }

    /// An error means that nothing can be graded here. What goes wrong with one submission is in its assessment.
    pub fn mark(&self, work: &Tree) -> Result<Assessment> {
        let path = self.grader.cache.as_ref().map(|folder| folder.join(format!("{}.json", self.key(work))));
        let mut observed = path.as_deref().map(Observed::read).unwrap_or_default();
        let needs_controls = self.needs_controls(work);
        let is_known = !needs_controls && self.call_keys.values().all(|key| observed.get(key).is_some());
        if observed.compiler_errors.is_some() || is_known {
            return Ok(self.assess(None, &mut observed).unwrap_or_else(|error| Assessment::grader_failed(&error)));
        }
        let recipe = self.proven_recipe()?;
        self.grader.compiled.fetch_add(1, Ordering::Relaxed);
        let assessment = self.compile_and_assess(recipe, work, &mut observed).and_then(|assessment| {
            let assessment = if needs_controls { self.controlled(assessment)? } else { assessment };
            Ok(Assessment { built: assessment.built.filter(|_| self.grader.keeps_programs), ..assessment })
        });
        path.map(|path| observed.write(&path)).transpose()?;
        Ok(assessment.unwrap_or_else(|error| Assessment::grader_failed(&error)))
    }

    /// The same for a student's own table.
    pub fn mark_own(&self, table: &[u8]) -> Result<OwnMark> {
        let idle = self.referees.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let referee = idle.map_or_else(|| self.referee(), Ok)?;
        let mark = OwnMark::of(self.exercise(), &referee, table).unwrap_or_else(|error| OwnMark::grader_failed(&error));
        self.referees.lock().unwrap_or_else(PoisonError::into_inner).push(referee);
        Ok(mark)
    }

    fn referee(&self) -> Result<Runner> {
        let Grader { course, built, .. } = self.grader;
        let sources = tree::read(&course.root, built.all_sources(self.entry)?)?;
        let runnable = self.proven_recipe()?.build(self.cell()?, &[&sources])?;
        let runnable = runnable
            .map_err(|errors| anyhow!("{} does not compile where cases are graded\n{errors}", self.entry.name()))?;
        let referee = runnable.with_apart(self.exercise().declarations.apart.clone()).runner(Purpose::Compare);
        OwnMark::prove_model(self.exercise(), &referee).map(|()| referee)
    }

    fn cell(&self) -> Result<Arc<Cell>> {
        self.grader.sandbox.cell().map(Arc::new).context("cannot make a folder to build in")
    }

    fn compile_and_assess(&self, recipe: &Recipe, work: &Tree, observed: &mut Observed) -> Result<Assessment> {
        let runnable =
            self.compile(recipe, work)?.map(|runnable| runnable.with_tests(self.student_sources.tests.clone()));
        observed.compiler_errors = runnable.as_ref().err().cloned();
        let assessment =
            self.assess(runnable.as_ref().ok().map(|runnable| runnable.runner(Purpose::Mark)), observed)?;
        Ok(Assessment {
            built: runnable.ok().map(|runnable| BuiltWork { runnable, sources: work.clone() }),
            ..assessment
        })
    }

    fn needs_controls(&self, work: &Tree) -> bool {
        !self.student_sources.tests.is_empty()
            && Influence::of(work).calls_for_controls(&Influence::of(&self.student_sources.worked_repair))
    }

    /// Sends a mark to review if it rests on a test that could not have failed.
    fn controlled(&self, assessment: Assessment) -> Result<Assessment> {
        let exercise = self.exercise();
        let results = exercise.cases(Scope::All).into_iter().zip(&assessment.cases);
        let earning = results.filter(|(at, result)| result.earned > 0.0 && exercise.case(*at).kind == Kind::Test);
        let earning: Vec<_> = earning.map(|(at, _)| at).collect();
        let Some(BuiltWork { runnable, sources }) = assessment.built.as_ref().filter(|_| !earning.is_empty()) else {
            return Ok(assessment);
        };
        let controls = self.controls.get_or_init(|| self.find_controls().map_err(|error| format!("{error:#}")));
        let controls = controls.as_ref().map_err(|cause| anyhow!("cannot make controls for the tests: {cause}"))?;
        let doubt = match Influence::of(sources).word_beyond(&Influence::of(&self.student_sources.worked_repair)) {
            Some(word) if controls.is_empty() => {
                let note = format!("it has its own `{word}`, and no test could be shown to fail with that");
                Some(Doubt { note, is_about_a_hidden_test: false })
            }
            _ => controls.doubt(exercise, runnable.clone(), &earning)?,
        };
        Ok(match doubt {
            Some(doubt) => assessment.in_review(&doubt.note, doubt.is_about_a_hidden_test),
            None => assessment,
        })
    }

    fn find_controls(&self) -> Result<Controls> {
        let repair = self.compile(self.proven_recipe()?, &self.student_sources.worked_repair)?;
        Controls::find(self.exercise(), &self.student_sources, repair.map_err(|errors| anyhow!("{errors}"))?)
    }

    /// The machine can make sound code fail too, so errors count only if they come again once the worked repair compiles.
    fn compile(&self, recipe: &Recipe, work: &Tree) -> Result<Result<Runnable, Diagnostics>> {
        let StudentSources { frame, worked_repair, .. } = &self.student_sources;
        if let Ok(runnable) = recipe.build(self.cell()?, &[frame, work])? {
            return Ok(Ok(runnable));
        }
        let control = recipe.check(&*self.cell()?, &[frame, worked_repair])?;
        control.map_err(|errors| anyhow!("the worked repair does not compile here\n{errors}"))?;
        Ok(recipe.build(self.cell()?, &[frame, work])?)
    }

    fn assess(&self, submission: Option<Runner>, observed: &mut Observed) -> Result<Assessment> {
        if let Some(errors) = &observed.compiler_errors {
            return Ok(Assessment::compile_error(errors));
        }
        let exercise = self.exercise();
        let mut assessor = Assessor::new(exercise, self.grader.scale.scoring);
        let observer = Remembering { marker: self, submission, observed: Mutex::new(observed) };
        // One at a time, and public cases first, so no output that a student sees can carry a hidden input.
        run::each(exercise, &observer, &exercise.slots_of(exercise.repaired(), Scope::All), 1, |slot, seen| {
            ensure!(!seen.verdict.is_undecided(), "{}", failure::account(exercise, slot, &seen));
            assessor.add(slot.at, &seen);
            Ok(Next::GoOn)
        })?;
        Ok(assessor.finish())
    }

    /// Refuses unless the worked repair, and any model answer, get full marks in a cell.
    pub fn prove(&self) -> Result<()> {
        self.proven_recipe()?;
        self.exercise().own_table().map_or(Ok(()), |_| self.referee().map(drop))
    }

    /// If the worked repair cannot earn full marks in a cell, no student's failure there means anything.
    fn proven_recipe(&self) -> Result<&Recipe> {
        static COPYING: Mutex<()> = Mutex::new(());
        let prove = || -> Result<Recipe> {
            let mut recipe = self.recipe.clone();
            let sandbox = &self.grader.sandbox;
            // The user's own linker may be where a cell cannot read.
            recipe.linker.take_if(|_| sandbox.isolation != Isolation::None);
            let copying = COPYING.lock().unwrap_or_else(PoisonError::into_inner);
            recipe.move_libraries_to(&sandbox.libraries())?;
            sandbox.open_libraries()?;
            drop(copying);
            let assessment =
                self.compile_and_assess(&recipe, &self.student_sources.worked_repair, &mut Observed::default())?;
            ensure!(assessment.status != Status::NeedsReview, "{}", assessment.note);
            let failure = assessment.pattern.map_or(assessment.feedback, |pattern| pattern.example);
            ensure!(!assessment.cases.is_empty() && assessment.cases.iter().all(|case| case.passed), "{failure}");
            Ok(recipe)
        };
        self.proven.get_or_init(|| prove().map_err(|error| format!("{error:#}"))).as_ref().map_err(|cause| {
            let lacks_a_file = ["Permission denied", "refused to read", "linker"].iter().any(|it| cause.contains(it));
            let advice = if lacks_a_file {
                "\nTo let the sandbox read another folder, name it with `--allow-read`."
            } else {
                ""
            };
            let name = self.entry.name();
            anyhow!("the worked repair of {name} does not pass where submissions are graded.{advice}\n\n{cause}")
        })
    }
}

/// Calls a submission only where no earlier run has, and judges in the instructor's own build.
struct Remembering<'a> {
    marker: &'a Marker<'a>,
    submission: Option<Runner>,
    observed: Mutex<&'a mut Observed>,
}

impl Observer for Remembering<'_> {
    fn look(&self, exercise: &Exercise, Slot { at, .. }: Slot) -> Result<Observation> {
        let key = &self.marker.call_keys[&at];
        let case = exercise.case(at);
        let mut observed = self.observed.lock().unwrap_or_else(PoisonError::into_inner);
        let calls = match observed.get(key) {
            Some(calls) => calls,
            None => {
                let submission = self.submission.as_ref().context("an outcome is lost")?;
                execute::calls(submission, REPAIRED, &exercise.table(at).function, case)
                    .inspect(|it| observed.keep(key.clone(), it))?
            }
        };
        Ok(self.marker.checker.assess(REPAIRED, case, calls)?)
    }
}
