//! One exercise, ready to mark any number of submissions.
//!
//! A submission is built by the exercise's recipe in an empty cell, so no manifest, build script or file time of a
//! student's has any effect. A failure that the machine could have caused needs review: it is never a zero.

use std::sync::OnceLock;
use std::sync::atomic::Ordering;

use anyhow::{Result, anyhow, ensure};
use casebook_course::build::Ready;
use casebook_course::course::Entry;
use casebook_course::language::Toolchain;
use casebook_course::record::{self, Hashes};
use casebook_course::run::Run;
use casebook_course::tree::{self, Tree};
use casebook_engine::declarations::CANDIDATE;
use casebook_engine::diagnostics::Diagnostics;
use casebook_engine::exercise::{Exercise, Scope};
use casebook_engine::hash;
use casebook_engine::runner::{Purpose, Runner};
use casebook_engine::table::Kind;
use casebook_engine::workers::Runnable;

use super::assessment::{Assessment, BuiltWork};
use super::cache::Observed;
use super::controls::Controls;
use super::data_controls::DataControls;
use super::grader::Grader;
use super::judging::Judging;
use super::own_runners::{self, OwnRunners};
use super::status::Status;
use super::{OwnMark, Scoring};
use crate::languages::{self, Influence, StudentSources};
use crate::sandbox;
use crate::sandbox::builder::CellBuilder;

pub struct Examiner<'a> {
    grader: &'a Grader<'a>,
    pub entry: &'a Entry,
    ready: Ready,
    pub(crate) student_sources: StudentSources,
    /// These cover every table and fixture.
    pub(crate) table_hashes: Hashes,
    pub(crate) toolchain: Toolchain,
    judging: Judging,
    /// This covers all that a build depends on, but for the submission.
    fingerprint: String,
    /// The builder is kept once the worked repair has passed with it.
    proven: OnceLock<Result<CellBuilder, String>>,
    own_runners: OwnRunners,
    /// They are made when the first submission needs them.
    controls: OnceLock<Result<Controls, String>>,
    data_controls: OnceLock<Result<DataControls, String>>,
}

impl<'a> Examiner<'a> {
    /// Refuses unless the instructor's own exercise is as declared.
    pub(crate) fn prepare(grader: &'a Grader, entry: &'a Entry) -> Result<Self> {
        let Grader { course, built, scale, sandbox, .. } = grader;
        let mut ready = built.require_ready(entry)?;
        for case in ready.exercise.tables.iter_mut().flat_map(|table| &mut table.cases) {
            case.limits.memory_mb = case.limits.memory_mb.min(grader.most_memory_mb.unwrap_or(u64::MAX));
        }
        let exercise = &ready.exercise;
        Run::fresh(&ready, Scope::All)?.require_as_declared("nothing was graded")?;
        OwnMark::prove_model(exercise, &ready.runnable.runner(Purpose::Compare))?;
        let recipe = built.recipe(entry)?;
        let language = languages::of(&entry.home);
        let mut student_sources = language.student_sources(course, entry, &ready, built)?;
        language.declare_only_repaired(&*recipe, &mut student_sources.provided)?;
        ensure!(
            exercise.is_testing_alone() || has_points_to_earn(exercise, scale.scoring),
            "{} has no points to earn: give some to a case that the candidate fails",
            entry.name()
        );
        let isolation = serde_json::to_string(&sandbox.isolation)?;
        let trees = [&student_sources.provided].into_iter().chain(student_sources.tests.values());
        let sources: String = trees.map(|tree| format!("{:?}", tree::content_hashes(tree))).collect();
        Ok(Self {
            grader,
            entry,
            table_hashes: record::table_hashes(exercise, Scope::All)?,
            toolchain: entry.language.toolchain()?,
            judging: Judging::new(&ready, scale.scoring),
            fingerprint: format!("{}\n{isolation}\n{sources}", recipe.fingerprint()?),
            student_sources,
            ready,
            proven: OnceLock::new(),
            own_runners: OwnRunners::default(),
            controls: OnceLock::new(),
            data_controls: OnceLock::new(),
        })
    }

    pub fn exercise(&self) -> &Exercise {
        &self.ready.exercise
    }

    /// Sources that give the same worker have the same key.
    pub(crate) fn key(&self, work: &Tree) -> String {
        hash::sha256(format!("{}\n{}", self.fingerprint, hash::of_sources(work.iter())).as_bytes())
    }

    /// An error means that nothing can be graded here. What goes wrong with one submission is in its assessment.
    pub fn mark(&self, work: &Tree) -> Result<Assessment> {
        let path = self.grader.cache.as_ref().map(|folder| folder.join(format!("{}.json", self.key(work))));
        let mut observed = path.as_deref().map(Observed::read).unwrap_or_default();
        let influence = self.influence_on_tests(work);
        let has_data = DataControls::are_needed(self.exercise(), &self.student_sources);
        let is_known = influence.is_none() && !has_data && self.judging.has_every_outcome(&observed);
        if observed.compiler_errors.is_some() || is_known {
            let assessment = self.judging.assess(self.exercise(), None, &mut observed);
            return Ok(assessment.unwrap_or_else(|error| Assessment::grader_failed(&error)));
        }
        let builder = self.proven_builder()?;
        self.grader.compiled.fetch_add(1, Ordering::Relaxed);
        let assessment = self.compile_and_assess(builder, work, &mut observed).and_then(|assessment| {
            let assessment = self.controlled(assessment, influence.as_ref(), has_data)?;
            Ok(Assessment { built: assessment.built.filter(|_| self.grader.keeps_runnables), ..assessment })
        });
        if let Some(path) = path {
            observed.write(&path)?;
        }
        Ok(assessment.unwrap_or_else(|error| Assessment::grader_failed(&error)))
    }

    /// Marks a student's own table. An error means what it does for [`Self::mark`].
    pub(crate) fn mark_own(&self, table: &[u8]) -> Result<OwnMark> {
        self.own_runners.mark(self.exercise(), table, || self.own_runner())
    }

    /// Refuses unless the worked repair, and any model answer, get full marks in a cell.
    pub(crate) fn prove(&self) -> Result<()> {
        self.proven_builder()?;
        if self.exercise().own_table().is_some() {
            self.own_runner()?;
        }
        Ok(())
    }

    fn own_runner(&self) -> Result<Runner> {
        own_runners::build(self.grader, self.entry, self.exercise(), self.proven_builder()?)
    }

    fn compile_and_assess(&self, builder: &CellBuilder, work: &Tree, observed: &mut Observed) -> Result<Assessment> {
        let compiled = self.compile(builder, work)?;
        observed.compiler_errors = compiled.as_ref().err().cloned();
        observed.warnings = compiled.as_ref().map(|runnable| runnable.warnings.clone()).unwrap_or_default();
        let runnable = compiled.ok().map(|runnable| runnable.with_tests(self.student_sources.tests.clone()));
        let runner = runnable.as_ref().map(|runnable| runnable.runner(Purpose::Mark));
        let assessment = self.judging.assess(self.exercise(), runner, observed)?;
        Ok(Assessment { built: runnable.map(|runnable| BuiltWork { runnable, sources: work.clone() }), ..assessment })
    }

    /// The machine can make sound code fail too, so errors count only if they come again once the worked repair
    /// compiles.
    fn compile(&self, builder: &CellBuilder, work: &Tree) -> Result<Result<Runnable, Diagnostics>> {
        let StudentSources { provided, worked_repair, .. } = &self.student_sources;
        if let Ok(runnable) = builder.build(&[provided, work])? {
            return Ok(Ok(runnable));
        }
        let repair = builder.check(&[provided, worked_repair])?;
        repair.map_err(|errors| anyhow!("the worked repair does not compile here\n{errors}"))?;
        builder.build(&[provided, work])
    }

    /// Gives nothing for work that needs no controls.
    fn influence_on_tests(&self, work: &Tree) -> Option<Influence> {
        if self.student_sources.tests.is_empty() {
            return None;
        }
        let influence = languages::of(&self.entry.home).influence(work, &self.student_sources);
        influence.calls_for_controls.then_some(influence)
    }

    /// Sends a mark to review if it rests on a test that could not have failed.
    fn controlled(&self, assessment: Assessment, influence: Option<&Influence>, has_data: bool) -> Result<Assessment> {
        let exercise = self.exercise();
        let results = exercise.cases(Scope::All).into_iter().zip(&assessment.cases);
        let earning = results.filter(|(at, result)| result.earned > 0.0 && exercise.case(*at).kind == Kind::Test);
        let earning: Vec<_> = earning.map(|(at, _)| at).collect();
        let Some(submission) = assessment.built.as_ref().filter(|_| !earning.is_empty()) else {
            return Ok(assessment);
        };
        let mut objection = None;
        if let Some(influence) = influence {
            let controls = self.found(&self.controls, Controls::find)?;
            objection = controls.objection(exercise, submission.runnable.clone(), influence, &earning)?;
        }
        if has_data && objection.is_none() {
            let controls = self.found(&self.data_controls, DataControls::find)?;
            objection = controls.objection(exercise, submission.runnable.clone(), &earning)?;
        }
        Ok(match objection {
            Some(objection) => assessment.in_review(&objection.note, objection.is_about_a_hidden_test),
            None => assessment,
        })
    }

    /// Controls are found once, by running the worked repair, when the first submission needs them.
    fn found<'c, C>(
        &self,
        kept: &'c OnceLock<Result<C, String>>,
        find: fn(&Exercise, &StudentSources, Runnable) -> Result<C>,
    ) -> Result<&'c C> {
        let on_the_repair = || {
            let repair = self.compile(self.proven_builder()?, &self.student_sources.worked_repair)?;
            find(self.exercise(), &self.student_sources, repair.map_err(|errors| anyhow!("{errors}"))?)
        };
        let controls = kept.get_or_init(|| on_the_repair().map_err(|error| format!("{error:#}")));
        controls.as_ref().map_err(|cause| anyhow!("cannot make controls for the tests: {cause}"))
    }

    /// If the worked repair cannot earn full marks in a cell, no student's failure there means anything.
    fn proven_builder(&self) -> Result<&CellBuilder> {
        let proven = self.proven.get_or_init(|| self.try_the_repair().map_err(|error| format!("{error:#}")));
        proven.as_ref().map_err(|cause| {
            let lacks_a_file = ["Permission denied", "refused to read", "linker"].iter().any(|it| cause.contains(it));
            let advice = match sandbox::permission_lacking(cause) {
                Some(word) => format!("\n{}", languages::of(&self.entry.home).how_to_allow(word)),
                None if lacks_a_file => {
                    "\nTo let the sandbox read another folder, name it with `--allow-read`.".to_owned()
                }
                None => String::new(),
            };
            let name = self.entry.name();
            anyhow!("the worked repair of {name} does not pass where submissions are graded.{advice}\n\n{cause}")
        })
    }

    fn try_the_repair(&self) -> Result<CellBuilder> {
        let builder = CellBuilder::new(&self.grader.sandbox, self.grader.built.recipe(self.entry)?)?;
        let repair = &self.student_sources.worked_repair;
        let assessment = self.compile_and_assess(&builder, repair, &mut Observed::default())?;
        ensure!(assessment.status != Status::NeedsReview, "{}", assessment.note);
        let failure = assessment.wrong_outcomes.map_or(assessment.feedback, |pattern| pattern.example);
        ensure!(!assessment.cases.is_empty() && assessment.cases.iter().all(|case| case.passed), "{failure}");
        Ok(builder)
    }
}

fn has_points_to_earn(exercise: &Exercise, scoring: Scoring) -> bool {
    let mut cases = exercise.cases(Scope::All).into_iter().map(|at| exercise.case(at));
    cases.any(|case| scoring.earned(case.points, case.pin(CANDIDATE).is_none(), true) > 0.0)
}
