//! Tries a draft in a course of its own: finds its cases, pins the starter, and grades the solution in the sandbox.

use std::fs::{self, File};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use casebook_course::build::{self, Built, Ready, Unready};
use casebook_course::course::{Course, Entry};
use casebook_course::exit::Exit;
use casebook_course::files;
use casebook_course::languages::rust::{LOCK_FILE, MANIFEST, rustc_recipe};
use casebook_course::run::Run;
use casebook_course::tree::{self, Tree};
use casebook_engine::declarations::{CANDIDATE, REPAIRED};
use casebook_engine::exercise::{Scope, Slot};
use casebook_engine::home::COURSE_FILE;
use casebook_engine::outcome::Outcome;
use casebook_engine::report::{self, failure};
use casebook_engine::runner::{Observation, Purpose};
use casebook_engine::words::counted;
use casebook_rust::FORMATTER_SETTINGS;
use casebook_rust::adopted::COMPILES;

use super::tables::{Tables, TestTable};
use crate::authoring::pin;
use crate::handouts::as_graded;
use crate::languages::rust::adoption::{self, Draft};
use crate::sandbox::{self, settings::SandboxSettings};

const IN_THE_TESTS: &str = "its task lies in its tests, which grading replaces by the starter's";

pub(super) struct Trial<'a> {
    course: &'a Course,
    sandbox: &'a SandboxSettings,
    root: PathBuf,
    _lock: File,
}

/// An exercise that is as declared, and whose solution gets full marks.
pub(super) struct Proven {
    /// The paths are from the course's root.
    pub files: Tree,
    pub summary: String,
    pub notes: Vec<String>,
}

/// One draft on its way.
struct Attempt<'a> {
    trial: &'a Trial<'a>,
    place: &'a str,
    name: &'a str,
    draft: Draft,
    tables: Tables,
}

/// The draft as it was last written, and built.
struct Staged {
    course: Course,
    entry: Entry,
    built: Built,
}

impl<'a> Trial<'a> {
    pub(super) fn prepare(course: &'a Course, sandbox: &'a SandboxSettings) -> Result<Self> {
        // The path stays the same, so that the harness is compiled once for all trials.
        let root = course.scratch().join("adopting");
        fs::create_dir_all(&root)?;
        let lock = File::create(root.join("lock"))?;
        lock.lock().context("cannot lock the trial's folder")?;
        Ok(Self { course, sandbox, root: root.join("course"), _lock: lock })
    }

    /// An error is a reason to refuse the exercise.
    pub(super) fn run(&self, draft: Draft, place: &str, name: &str) -> Result<Proven> {
        let _ = fs::remove_dir_all(&self.root);
        let passed_on = [COURSE_FILE, LOCK_FILE, FORMATTER_SETTINGS].map(|name| self.course.root.join(name));
        tree::stage(&tree::read(&self.course.root, passed_on.into_iter().filter(|it| it.is_file()))?, &self.root)?;
        files::write(&self.root.join(MANIFEST), adoption::trial_workspace(&self.course.root, place)?)?;
        tree::stage(&draft.shared, &self.root)?;
        let tests = draft.test_files.iter().map(|(file, is_hidden)| TestTable {
            file: file.clone(),
            is_hidden: *is_hidden,
            ids: Vec::new(),
            ignored: Vec::new(),
        });
        let tables = Tables { tests: tests.collect(), ..Tables::default() };
        let proven = Attempt { trial: self, place, name, draft, tables }.prove();
        let _ = fs::remove_dir_all(&self.root);
        // Whoever reads a refusal has never seen the trial's folder.
        proven.map_err(|error| anyhow!("{}", format!("{error:#}").replace(&format!("{}/", self.root.display()), "")))
    }
}

impl Staged {
    fn ready(&self) -> Result<Ready> {
        let runnable = self.built.runnable(&self.entry).map_err(|unready| match unready {
            Unready::DoesNotCompile(errors) => anyhow!("the solution does not compile\n\n{errors}"),
            other => anyhow!("it cannot be built\n\n{other}"),
        })?;
        // The tables are Casebook's own, and lack only what is about to be found.
        Ready::open(&self.entry.home, runnable, |_| true).map_err(|unready| unready.into_error(&self.entry))
    }
}

impl Attempt<'_> {
    fn prove(mut self) -> Result<Proven> {
        self.list_tests()?;
        let mut staged = self.require_a_passing_solution()?;
        if !self.pin(&staged)? {
            staged = self.find_the_task_among_the_lints(&staged)?;
        }
        let ready = staged.built.require_ready(&staged.entry)?;
        let run = Run::quick(&ready)?;
        let transcript =
            run.transcript().with_context(|| format!("its outcomes differ from run to run\n\n{}", run.failures()))?;
        let failed = run.seen.iter().filter(|(_, seen)| !seen.verdict.passed()).count();
        let summary =
            format!("the starter fails {failed} of {}", counted(ready.exercise.cases(Scope::All).len(), "case"));
        self.draft.notes.extend(adoption::ungraded_tests(&staged.entry)?);
        let pinned = tree::read(&staged.entry.home.dir, ready.exercise.tables.iter().map(|table| table.path.clone()))?;
        self.grade_the_solution(&staged)?;

        let own = self.draft.all_files(!self.tables.binaries.is_empty()).into_iter().chain(pinned);
        let mut files: Tree = own.map(|(path, bytes)| (format!("{}/{path}", self.place), bytes)).collect();
        files.insert(staged.entry.home.relative(&staged.entry.home.transcript_path()), transcript.into());
        files.extend(self.draft.shared);
        Ok(Proven { files, summary, notes: self.draft.notes })
    }

    /// Writes the draft with its tables as they are now, without pins.
    fn stage(&self) -> Result<Staged> {
        let dir = self.trial.root.join(self.place);
        let _ = fs::remove_dir_all(dir.join("cases"));
        for (path, bytes) in
            self.draft.all_files(!self.tables.binaries.is_empty()).into_iter().chain(self.tables.files())
        {
            files::write(&dir.join(path), bytes)?;
        }
        self.build()
    }

    fn build(&self) -> Result<Staged> {
        let mut course = Course::around(&self.trial.root)?;
        course.build_folder = self.trial.course.build_folder.clone();
        let entry = course.entry(self.name)?.clone();
        Ok(Staged { built: Built::of(&course, &[&entry])?, course, entry })
    }

    /// Gives each test a case. Without any, compiling is the case, and running too if there is a program.
    fn list_tests(&mut self) -> Result<()> {
        let Ready { exercise, runnable } = self.stage()?.ready()?;
        let runner = runnable.runner(Purpose::Feedback);
        for tests in &mut self.tables.tests {
            let table = exercise.tables.iter().find(|table| table.function == tests.file);
            let table =
                table.with_context(|| format!("two of its files of tests would share the table of {}", tests.file))?;
            let listing = exercise.tests_of(table, &runner).map_err(|error| {
                match self.draft.have_other_tests && !tests.is_hidden {
                    true => anyhow!("{IN_THE_TESTS}, and those do not compile with the solution"),
                    false => anyhow!("{}", error.problem),
                }
            })?;
            tests.ids = [listing.tests, listing.ignored.clone()].concat();
            tests.ignored = listing.ignored;
            anyhow::ensure!(!tests.is_hidden || !tests.ids.is_empty(), "the hidden {} has no test", tests.file);
        }
        let is_real =
            |tests: &TestTable| !tests.ids.is_empty() && (tests.ids != [COMPILES] || !tests.file.starts_with("src/"));
        if self.tables.tests.iter().any(|tests| is_real(tests) && !tests.is_hidden) {
            self.tables.tests.retain(is_real);
            return Ok(());
        }
        let has_programs = !self.draft.binaries.is_empty();
        self.tables.binaries = self.draft.binaries.clone();
        self.tables.tests.retain(|tests| tests.is_hidden || !has_programs && !tests.ids.is_empty());
        if self.tables.tests.is_empty() {
            self.draft.notes.push("it has no test, so any program that compiles and exits with 0 passes".to_owned());
        } else if self.tables.tests.iter().all(|tests| !tests.is_hidden) {
            self.draft.notes.push("it has no test, so any code that compiles passes".to_owned());
        }
        Ok(())
    }

    /// An ignored test that the solution fails is dropped. Any other failure refuses the exercise.
    fn require_a_passing_solution(&mut self) -> Result<Staged> {
        let staged = self.stage()?;
        let ready = staged.ready()?;
        let exercise = &ready.exercise;
        let slots = exercise.slots_of(exercise.repaired(), Scope::All);
        let run = Run::of(exercise, &ready.runnable.runner(Purpose::Feedback), &slots)?;
        let mut dropped = Vec::new();
        let mut failed = Vec::new();
        for (slot, seen) in run.undeclared() {
            let id = &exercise.case(slot.at).id;
            match self
                .tables
                .tests
                .iter_mut()
                .find(|it| it.file == exercise.table(slot.at).function && it.ignored.contains(id))
            {
                Some(tests) => {
                    tests.ids.retain(|other| other != id);
                    dropped.push(id.clone());
                }
                None => failed.push((id.clone(), failure::account(exercise, *slot, seen))),
            }
        }
        if let Some((_, account)) = failed.first() {
            let names = report::some_of(&Vec::from_iter(failed.iter().map(|(id, _)| id.clone())), 3);
            match self.draft.have_other_tests && !self.draft.manifest.has_blanks() {
                true => bail!("{IN_THE_TESTS}, and the solution fails those: {names}"),
                false => bail!(
                    "the solution fails {names}{}\n\n{account}",
                    self.draft.notes.iter().map(|it| format!("; {it}")).collect::<String>()
                ),
            }
        }
        let kept = self.tables.tests.iter().flat_map(|tests| tests.ignored.iter().filter(|id| tests.ids.contains(id)));
        let kept = kept.count();
        if kept > 0 {
            self.draft.notes.push(format!("{} with `#[ignore]` are graded too", counted(kept, "test")));
        }
        if dropped.is_empty() {
            return Ok(staged);
        }
        self.draft
            .notes
            .push(format!("not graded, since they are ignored and the solution fails them: {}", dropped.join(", ")));
        self.tables.tests.retain(|tests| !tests.ids.is_empty());
        self.stage()
    }

    /// Pins the starter's failures, and says whether there are any.
    fn pin(&self, staged: &Staged) -> Result<bool> {
        let ready = staged.ready()?;
        let exercise = &ready.exercise;
        let candidate = exercise.declarations.position(CANDIDATE).context("it declares no candidate")?;
        let run =
            Run::of(exercise, &ready.runnable.runner(Purpose::Record), &exercise.slots_of(candidate, Scope::All))?;
        // A starter whose module is gone with its tests gives no outcome that a pin could hold.
        anyhow::ensure!(run.exit() != Exit::CouldNotRun, "the starter cannot be run\n\n{}", run.failures());
        let failures: Vec<(Slot, Observation)> = run.undeclared().cloned().collect();
        let is_by_luck = |(_, seen): &&(Slot, Observation)| matches!(&seen.another_time, Some(Outcome::Returns(it)) if it.as_str().is_some());
        if let Some((slot, _)) = failures.iter().find(is_by_luck) {
            bail!("the starter passes `{}` only sometimes, so it could earn marks as it is", exercise.case(slot.at).id);
        }
        pin::rewrite_tables(exercise, &failures)?;
        let is_seen_by_students = failures.iter().any(|(slot, _)| !exercise.table(slot.at).hidden);
        anyhow::ensure!(
            failures.is_empty() || is_seen_by_students,
            "the starter fails only hidden tests, so students would see nothing to do"
        );
        Ok(is_seen_by_students)
    }

    /// The starter passes everything. If lints tell it from the solution, they are the task, and become a rule.
    fn find_the_task_among_the_lints(&mut self, staged: &Staged) -> Result<Staged> {
        let draft = &self.draft;
        let reason = match (draft.have_other_dependencies, draft.have_other_code, draft.have_other_tests) {
            (true, ..) => "its task lies in its manifest, which grading takes from the course",
            (_, false, false) => "the solution has the same code, so its task lies in a manifest, or there is none",
            (.., true) => IN_THE_TESTS,
            _ => "no test and no lint tells it from the solution",
        };
        if draft.have_other_code && !draft.have_other_dependencies && !draft.have_other_tests {
            let Staged { course, entry, built } = staged;
            let recipe = built.recipe(entry)?;
            let lints_of = |name: &str| {
                let mut sources = tree::read(&course.root, built.all_sources(entry)?)?;
                let own = tree::under(&sources, &format!("{}/{}", self.place, entry.home.conventions.folder_of(name)));
                let source_folder = format!("{}/{}", self.place, entry.home.conventions.folder_of(REPAIRED));
                sources.extend(own.into_iter().map(|(path, bytes)| (format!("{source_folder}{path}"), bytes)));
                anyhow::Ok(rustc_recipe(&*recipe)?.usual_lints(&*build::temporary_dir(course, entry)?, &sources)?)
            };
            self.tables.lints = lints_of(CANDIDATE)?.difference(&lints_of(REPAIRED)?).cloned().collect();
        }
        anyhow::ensure!(
            !self.tables.lints.is_empty(),
            "the starter passes as it is, and would get free marks: {reason}"
        );
        self.draft.notes.push(format!("its task is a rule: to pass the lints `{}`", self.tables.lints.join("`, `")));
        let staged = self.require_a_passing_solution()?;
        self.pin(&staged)?;
        Ok(staged)
    }

    /// Grades the solution as `grade` will, and allows what the sandbox shows that it needs.
    fn grade_the_solution(&mut self, staged: &Staged) -> Result<()> {
        let mut rebuilt = None;
        let untried = loop {
            let Staged { course, entry, .. } = rebuilt.as_ref().unwrap_or(staged);
            let error = match as_graded::prove(course, &[entry], self.trial.sandbox) {
                Ok(untried) => break untried,
                Err(error) => error,
            };
            if !sandbox::permission_lacking(&format!("{error:#}")).is_some_and(|word| self.draft.manifest.allow(word)) {
                return Err(error);
            }
            files::write(&entry.home.dir.join(MANIFEST), &self.draft.all_files(false)[MANIFEST])?;
            rebuilt = Some(self.build()?);
        };
        let allowed = self.draft.manifest.allowed();
        if !allowed.is_empty() {
            self.draft.notes.push(format!("its Cargo.toml has `allow = {allowed:?}`"));
        }
        self.draft.notes.extend(untried);
        Ok(())
    }
}
