//! Makes the builds that a case may need besides the exercise's own: of an implementation that stands apart from the
//! library, and of a file of ordinary tests. Each is made when it is first called for.
//!
//! A plain `cargo test` has to enforce every pin, even of code that cannot be in the library, so a test binary makes
//! these builds itself. Each has a folder of its own, which keeps a hidden file from every other. One that succeeded is
//! kept until a source changes.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::process::Command;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use casebook_engine::build_dir::BuildDir;
use casebook_engine::declarations::REPAIRED;
use casebook_engine::diagnostics::Diagnostics;
use casebook_engine::hash;
use casebook_engine::tree::{Tree, name_in, read};
use casebook_engine::workers::FurtherBuild;

use crate::recipe::{Depth, NO_LINTS, WORKER, own_extern, worker_in};
use crate::{CONVENTIONS, Recipe};

/// Two tests that are added to each file. Tests run in the order of their names, so one of the file's runs between
/// them.
pub(crate) const FIRST_TEST: &str = "A000";
pub(crate) const LAST_TEST: &str = "\u{30000}";
/// A crate that is the library with another `repaired`, so that a file of tests can stay as it was written.
const STAND_IN: &str = "casebook_stand_in";

pub(super) struct Inputs {
    pub recipe: Recipe,
    pub sources: Tree,
}

type InputReader = Box<dyn Fn() -> io::Result<Inputs> + Send + Sync>;
/// The result of one build. A failure is kept as text, since an `io::Error` cannot be cloned.
type BuildResult = Result<Result<Arc<dyn BuildDir>, Diagnostics>, String>;

pub(super) struct FurtherBuilds {
    build_dir: Arc<dyn BuildDir>,
    read_inputs: InputReader,
    inputs: OnceLock<Result<Inputs, String>>,
    built: Mutex<HashMap<String, Arc<OnceLock<BuildResult>>>>,
}

impl Inputs {
    pub(crate) fn from_disk(recipe: Recipe) -> io::Result<Self> {
        let paths = CONVENTIONS.inputs_in(&recipe.dir).into_iter().chain(recipe.also_read.iter().cloned());
        // A file outside the course is read where it is, and a copy must not be written over it.
        let inside = paths.filter(|path| {
            path.is_file() && path.starts_with(&recipe.root) && !name_in(&recipe.root, path).starts_with("..")
        });
        Ok(Self { sources: read(&recipe.root, inside)?, recipe })
    }
}

impl FurtherBuilds {
    pub(crate) fn new(build_dir: Arc<dyn BuildDir>, read_inputs: InputReader) -> Self {
        Self { build_dir, read_inputs, inputs: OnceLock::new(), built: Mutex::default() }
    }

    /// Gives the folder that holds the worker.
    pub(crate) fn build(&self, build: &FurtherBuild) -> io::Result<Result<Arc<dyn BuildDir>, Diagnostics>> {
        let FurtherBuild { implementation, is_apart, tests } = *build;
        let file = tests.map_or("", |(file, _)| file);
        let name = format!("{implementation}-{:.12}", hash::sha256(file.as_bytes()));
        let mut built = self.built.lock().unwrap_or_else(PoisonError::into_inner);
        let once = built.entry(name.clone()).or_default().clone();
        // Other builds need not wait for this one.
        drop(built);
        let result = once.get_or_init(|| {
            let inputs = self.inputs.get_or_init(|| (self.read_inputs)().map_err(|error| error.to_string()));
            let job = BuildJob { inputs: inputs.as_ref()?, implementation, is_apart, tests };
            self.build_dir.another(&name).and_then(|build_dir| job.run(build_dir)).map_err(|error| error.to_string())
        });
        result.clone().map_err(io::Error::other)
    }
}

struct BuildJob<'a> {
    inputs: &'a Inputs,
    implementation: &'a str,
    is_apart: bool,
    tests: Option<(&'a str, Option<&'a Tree>)>,
}

impl BuildJob<'_> {
    fn run(&self, build_dir: Arc<dyn BuildDir>) -> io::Result<Result<Arc<dyn BuildDir>, Diagnostics>> {
        let recipe = &self.inputs.recipe;
        let mut tree = self.sources()?;
        let steps = match self.tests {
            None => recipe.steps(&*build_dir, Depth::Code),
            Some((file, _)) => self.steps_for_tests(&*build_dir, file, &mut tree)?,
        };
        fs::create_dir_all(build_dir.out())?;
        // Under nextest, many processes want the same build at once.
        let lock = File::create(build_dir.out().join("lock"))?;
        lock.lock()?;
        let stamp = build_dir.out().join("built-from");
        let key = format!("{}\n{}", recipe.fingerprint()?, hash::of_sources(tree.iter()));
        if worker_in(&*build_dir).is_file() && fs::read(&stamp).is_ok_and(|kept| kept == key.as_bytes()) {
            return Ok(Ok(build_dir));
        }
        fs::write(&stamp, "")?;
        if build_dir.sources().exists() {
            fs::remove_dir_all(build_dir.sources())?;
        }
        if let Err(errors) = recipe.compile(&*build_dir, &[&tree], steps)? {
            return Ok(Err(errors));
        }
        fs::write(stamp, key)?;
        Ok(Ok(build_dir))
    }

    fn sources(&self) -> io::Result<Tree> {
        let mut tree = self.inputs.sources.clone();
        let folder = self.inputs.recipe.folder();
        if let Some((_, Some(test_sources))) = self.tests {
            tree.extend(test_sources.clone());
        }
        if self.is_apart {
            let name = self.implementation;
            let own = tree.iter().filter(|(path, _)| CONVENTIONS.belongs_to(path, &folder, name));
            let moved: Tree = own
                .map(|(path, bytes)| (CONVENTIONS.counterpart(path, &folder, name, REPAIRED), bytes.clone()))
                .collect();
            if moved.is_empty() {
                return Err(io::Error::other(format!("there is no src/{name}.rs or src/{name}/")));
            }
            tree.retain(|path, _| !CONVENTIONS.belongs_to(path, &folder, REPAIRED));
            tree.extend(moved);
        }
        Ok(tree)
    }

    fn steps_for_tests(&self, build_dir: &dyn BuildDir, file: &str, tree: &mut Tree) -> io::Result<Vec<Command>> {
        let recipe = &self.inputs.recipe;
        let path = name_in(&recipe.root, &recipe.dir.join(file));
        let source = tree.get_mut(&path).ok_or_else(|| io::Error::other(format!("there is no {path}")))?;
        for (name, function) in [(FIRST_TEST, "before_test"), (LAST_TEST, "after_test")] {
            source.extend(
                format!("\n#[::core::prelude::v1::test] fn {name}() {{ ::casebook::worker::{function}() }}").bytes(),
            );
        }
        let mut steps = recipe.steps(build_dir, Depth::Code);
        let mut tested = &*recipe.library;
        steps.truncate(1);
        if !self.is_apart && self.implementation != REPAIRED {
            let text = format!("pub use real::*;\npub use real::r#{} as {REPAIRED};\n", self.implementation);
            tree.insert(format!("{STAND_IN}.rs"), text.into());
            let mut stand_in = recipe.rustc(build_dir, STAND_IN, &format!("{STAND_IN}.rs"), Depth::Code);
            stand_in.arg("--crate-type=rlib").arg(own_extern(build_dir, "real", tested, Depth::Code));
            steps.push(stand_in);
            tested = STAND_IN;
        }
        let mut tests = recipe.rustc(build_dir, WORKER, &path, Depth::Code);
        // The two added names would trouble a file that denies lints, and rustc takes this flag only once.
        if !recipe.flags.iter().any(|flag| flag == NO_LINTS) {
            tests.arg(NO_LINTS);
        }
        tests.arg("--test").arg(own_extern(build_dir, &recipe.library, tested, Depth::Code));
        tests.arg(format!("-Ldependency={}", build_dir.out().display()));
        steps.push(tests);
        Ok(steps)
    }
}
