//! Starts the workers of a Python exercise.

use std::fs::File;
use std::io;
use std::sync::Arc;

use casebook_engine::build_dir::{BuildDir, WorkerFiles, ports_turn};
use casebook_engine::diagnostics::Diagnostics;
use casebook_engine::outcome::{Call, Crash};
use casebook_engine::rule::Rule;
use casebook_engine::table::Listing;
use casebook_engine::value::Misfit;
use casebook_engine::workers::{FurtherBuild, Launch, Workers};

use super::recipe::{PLAN, PythonRecipe};
use super::rules;

/// Each thread of a numerical library reserves much of the limited memory.
const THREAD_VARIABLES: [&str; 3] = ["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"];

pub(super) struct PythonWorkers {
    recipe: PythonRecipe,
    build_dir: Arc<dyn BuildDir>,
    launch: Launch,
}

impl PythonWorkers {
    pub(super) fn new(recipe: PythonRecipe, build_dir: Arc<dyn BuildDir>) -> Self {
        let interpreter = recipe.interpreter.clone();
        let own = [interpreter.worker_folder.clone(), build_dir.sources()];
        let readable = [&interpreter.folders[..], &recipe.packages.folders, &own].concat();
        // It runs in an empty folder, on a student's machine too, so no file is there that grading would lack.
        let files = WorkerFiles { readable, forks: true, ..WorkerFiles::default() };
        let plan = recipe.plan(&build_dir.sources());
        let folder = build_dir.clone();
        let launch: Launch = Arc::new(move |memory| {
            let mut worker = folder.worker(&interpreter.executable, memory, Some(&files))?;
            worker.command.args(interpreter.arguments("serve")).env(PLAN, &plan);
            worker.command.envs(THREAD_VARIABLES.map(|name| (name, "1")));
            Ok(worker)
        });
        Self { recipe, build_dir, launch }
    }
}

fn has_no_tests() -> io::Error {
    io::Error::other("a Python exercise has no tables of tests; write them as cases of a function or a program")
}

impl Workers for PythonWorkers {
    fn main(&self) -> Launch {
        self.launch.clone()
    }

    fn further(&self, _: &FurtherBuild) -> io::Result<Result<Launch, Diagnostics>> {
        Err(has_no_tests())
    }

    fn cause_of_abort(&self, _: &str) -> Option<Crash> {
        None
    }

    fn sources_of_tests(&self, _: &str) -> io::Result<Vec<String>> {
        Err(has_no_tests())
    }

    fn list_tests(&self, _: &Launch) -> io::Result<Listing> {
        Err(has_no_tests())
    }

    fn arguments_for_test(&self, _: &str) -> Vec<String> {
        Vec::new()
    }

    fn result_of_test(&self, answer: Call, _: Option<Call>) -> Call {
        answer
    }

    fn is_the_program(&self) -> bool {
        false
    }

    fn has_binaries(&self) -> bool {
        false
    }

    fn check_rule(&self, implementation: &str, _: bool, rule: &Rule) -> io::Result<Call> {
        rules::check(&self.recipe, &*self.build_dir, implementation, rule)
    }

    fn unknown_name(&self, rule: &Rule) -> io::Result<Option<Misfit>> {
        rules::unknown_name(&self.recipe, &*self.build_dir, rule)
    }

    fn wait_for_the_ports(&self) -> io::Result<Option<File>> {
        (self.recipe.permissions.loopback && !self.build_dir.has_own_ports()).then(ports_turn).transpose()
    }
}
