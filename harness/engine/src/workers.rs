//! Defines what a language gives the runner: the processes of one built exercise.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::sync::Arc;

use crate::build_dir::WorkerCommand;
use crate::declarations::REPAIRED;
use crate::diagnostics::Diagnostics;
use crate::outcome::{Call, Crash};
use crate::rule::Rule;
use crate::table::{Kind, Listing};
use crate::tree::Tree;
use crate::value::Misfit;

/// Gives the command for a worker that will ask for at most this many bytes.
pub type Launch = Arc<dyn Fn(u64) -> io::Result<WorkerCommand> + Send + Sync>;

/// A worker that the exercise's own build does not give, since it needs a build of its own.
pub struct FurtherBuild<'a> {
    pub implementation: &'a str,
    /// Whether the implementation takes `repaired`'s place.
    pub is_apart: bool,
    /// A file of tests, with its sources if they are not among the exercise's.
    pub tests: Option<(&'a str, Option<&'a Tree>)>,
    /// A program that is in no library, and so in no other worker.
    pub binary: Option<&'a str>,
}

/// Each language implements this. Its workers speak the [protocol](crate::protocol).
///
/// An `io::Error` is the machine's failure, and says nothing of the code.
pub trait Workers: Send + Sync {
    /// This worker has every implementation that is not apart, and the checks.
    fn main(&self) -> Launch;

    fn further(&self, build: &FurtherBuild) -> io::Result<Result<Launch, Diagnostics>>;

    /// Works out from a worker's last prints why it aborted.
    fn cause_of_abort(&self, prints: &str) -> Option<Crash>;

    /// Lists what a file of tests is made of, from the root: itself and whatever it brings in.
    fn sources_of_tests(&self, file: &str) -> io::Result<Vec<String>>;

    /// Lists the tests that a worker for a file of tests has.
    fn list_tests(&self, launch: &Launch) -> io::Result<Listing>;

    /// Gives the arguments with which such a worker runs one test.
    fn arguments_for_test(&self, name: &str) -> Vec<String>;

    /// Says how a test came out, from its worker's answer and, if it gave one, from how the worker then ended.
    fn result_of_test(&self, answer: Call, ending: Option<Call>) -> Call;

    /// Says whether a worker itself becomes a case's program, as an interpreter does not.
    fn is_the_program(&self) -> bool;

    /// Says whether each program needs a build of its own.
    fn has_binaries(&self) -> bool;

    /// Judges an implementation's sources by a rule. [`call_for`](crate::rule::call_for) words the answer.
    fn check_rule(&self, implementation: &str, is_apart: bool, rule: &Rule) -> io::Result<Call>;

    /// Finds a name of `rule` that stands for nothing.
    fn unknown_name(&self, rule: &Rule) -> io::Result<Option<Misfit>>;

    /// Where cases listen on the machine's own ports, this waits for their [turn](crate::build_dir::ports_turn).
    fn wait_for_the_ports(&self) -> io::Result<Option<File>>;
}

/// An exercise that is built. Its files last as long as this or a runner of it does.
#[derive(Clone)]
pub struct Runnable {
    pub workers: Arc<dyn Workers>,
    /// The compiler's warnings on `repaired`, if the build kept them.
    pub warnings: String,
    apart: Vec<String>,
    tests: Arc<BTreeMap<String, Tree>>,
}

impl Runnable {
    pub fn new(workers: impl Workers + 'static) -> Self {
        Self { workers: Arc::new(workers), warnings: String::new(), apart: Vec::new(), tests: Arc::default() }
    }

    pub fn with_warnings(self, warnings: String) -> Self {
        Self { warnings, ..self }
    }

    /// Names the implementations that are each built in `repaired`'s place when they are called.
    pub fn with_apart(self, apart: Vec<String>) -> Self {
        Self { apart, ..self }
    }

    /// Gives each file of tests the sources that only its own build gets.
    pub fn with_tests(self, tests: Arc<BTreeMap<String, Tree>>) -> Self {
        Self { tests, ..self }
    }

    pub fn sources_of_tests(&self, file: &str) -> io::Result<Vec<String>> {
        self.workers.sources_of_tests(file)
    }

    pub fn is_apart(&self, implementation: &str) -> bool {
        self.apart.iter().any(|name| name == implementation)
    }

    /// Gives the worker in which an implementation has the `callee` of a table, and its own name in that worker.
    pub(crate) fn worker_for<'a>(
        &self,
        implementation: &'a str,
        kind: Kind,
        callee: &str,
    ) -> io::Result<Result<(Launch, &'a str), Diagnostics>> {
        let is_apart = self.is_apart(implementation);
        let tests = (kind == Kind::Test).then(|| (callee, self.tests.get(callee)));
        let binary = (kind == Kind::Program && self.workers.has_binaries()).then_some(callee);
        if !is_apart && tests.is_none() && binary.is_none() {
            return Ok(Ok((self.workers.main(), implementation)));
        }
        let built = self.workers.further(&FurtherBuild { implementation, is_apart, tests, binary })?;
        Ok(built.map(|launch| (launch, REPAIRED)))
    }
}
