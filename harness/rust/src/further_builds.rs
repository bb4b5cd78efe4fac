//! Makes the builds that a case may need besides the exercise's own: of an implementation that stands apart from the
//! library, and of a file of ordinary tests. Each is made when it is first called for.
//!
//! A plain `cargo test` has to enforce every pin, even of code that cannot be in the library, so a test binary makes
//! these builds itself. Each has a folder of its own, which keeps a hidden file from every other. One that succeeded is
//! kept until a source changes.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use casebook_engine::build_dir::{BuildDir, WorkerFiles};
use casebook_engine::declarations::REPAIRED;
use casebook_engine::diagnostics::Diagnostics;
use casebook_engine::hash;
use casebook_engine::tree::{Tree, name_in, read};
use casebook_engine::workers::FurtherBuild;

use crate::Recipe;
use crate::adopted::{self, AdoptedBuild};
use crate::recipe::{Depth, WORKER, own_extern, worker_in};
use crate::surroundings::Surroundings;

/// A crate that is the library with another `repaired`, so that a file of tests can stay as it was written.
const STAND_IN: &str = "casebook_stand_in";

pub(super) struct Inputs {
    pub recipe: Recipe,
    pub sources: Tree,
}

type InputReader = Box<dyn Fn() -> io::Result<Inputs> + Send + Sync>;
/// The result of one build. A failure is kept as text, since an `io::Error` cannot be cloned.
type BuildResult = Result<Result<Arc<FurtherWorker>, Diagnostics>, String>;

/// A worker that has been built, and what it needs in order to run.
pub(super) struct FurtherWorker {
    pub build_dir: Arc<dyn BuildDir>,
    /// An adopted exercise's tests run among its data.
    pub files: Option<WorkerFiles>,
    /// These variables tell them where its programs are.
    pub programs: Vec<(String, PathBuf)>,
}

pub(super) struct FurtherBuilds {
    build_dir: Arc<dyn BuildDir>,
    read_inputs: InputReader,
    inputs: OnceLock<Result<Inputs, String>>,
    built: Mutex<HashMap<String, Arc<OnceLock<BuildResult>>>>,
}

impl Inputs {
    pub(crate) fn from_disk(recipe: Recipe) -> io::Result<Self> {
        let data = recipe.adopted.iter().flat_map(|it| adopted::data_files(&recipe.dir, &it.data));
        let paths =
            recipe.conventions().inputs_in(&recipe.dir).into_iter().chain(recipe.also_read.iter().cloned()).chain(data);
        // A file outside the course is read where it is, and a copy must not be written over it.
        let inside = paths.filter(|path| {
            path.is_file() && path.starts_with(&recipe.root) && !name_in(&recipe.root, path).starts_with("..")
        });
        Ok(Self { sources: read(&recipe.root, inside)?, recipe })
    }

    /// Gives the sources, with an implementation that is apart in the place of `repaired`.
    pub(crate) fn with(&self, implementation: &str, is_apart: bool) -> io::Result<Tree> {
        let mut tree = self.sources.clone();
        if !is_apart {
            return Ok(tree);
        }
        let conventions = self.recipe.conventions();
        let folder = self.recipe.folder();
        let mut moved = Tree::new();
        for (path, bytes) in &tree {
            if conventions.belongs_to(path, &folder, implementation) {
                moved.insert(conventions.counterpart(path, &folder, implementation, REPAIRED), bytes.clone());
            }
        }
        if moved.is_empty() {
            return Err(io::Error::other(format!(
                "there is no {}",
                conventions.places_of(implementation).join(" or ")
            )));
        }
        tree.retain(|path, _| !conventions.belongs_to(path, &folder, REPAIRED));
        tree.extend(moved);
        Ok(tree)
    }
}

impl FurtherBuilds {
    pub(crate) fn new(build_dir: Arc<dyn BuildDir>, read_inputs: InputReader) -> Self {
        Self { build_dir, read_inputs, inputs: OnceLock::new(), built: Mutex::default() }
    }

    pub(crate) fn inputs(&self) -> io::Result<&Inputs> {
        let inputs = self.inputs.get_or_init(|| (self.read_inputs)().map_err(|error| error.to_string()));
        inputs.as_ref().map_err(|error| io::Error::other(error.clone()))
    }

    /// Gives a folder for the build of that `name`, which is nobody else's while the file is open.
    pub(crate) fn claim(&self, name: &str) -> io::Result<(Arc<dyn BuildDir>, File)> {
        let build_dir = self.build_dir.another(name)?;
        fs::create_dir_all(build_dir.out())?;
        // Under nextest, many processes want the same build at once.
        let lock = File::create(build_dir.out().join("lock"))?;
        lock.lock()?;
        Ok((build_dir, lock))
    }

    pub(crate) fn build(&self, build: &FurtherBuild) -> io::Result<Result<Arc<FurtherWorker>, Diagnostics>> {
        // Controls have the name of the tests that they are made from, and other sources.
        let tests = build.tests.map(|(file, sources)| (file, sources.map(|it| hash::of_sources(it.iter()))));
        let name = format!(
            "{}-{:.12}",
            build.implementation,
            hash::sha256(format!("{tests:?} {:?}", build.binary).as_bytes())
        );
        let mut built = self.built.lock().unwrap_or_else(PoisonError::into_inner);
        let once = built.entry(name.clone()).or_default().clone();
        // Other builds need not wait for this one.
        drop(built);
        let result = once.get_or_init(|| self.build_once(&name, build).map_err(|error| error.to_string()));
        result.clone().map_err(io::Error::other)
    }

    fn build_once(&self, name: &str, build: &FurtherBuild) -> io::Result<Result<Arc<FurtherWorker>, Diagnostics>> {
        let recipe = &self.inputs()?.recipe;
        let mut tree = self.inputs()?.with(build.implementation, build.is_apart)?;
        if let Some((_, Some(test_sources))) = build.tests {
            tree.extend(test_sources.clone());
        }
        let (build_dir, _lock) = self.claim(name)?;
        let adopted = recipe.adopted.as_ref().map(|adopted| AdoptedBuild {
            recipe,
            adopted,
            build_dir: &*build_dir,
            tree: &tree,
        });
        let stamp = build_dir.out().join("built-from");
        let key = format!("{}\n{}", recipe.fingerprint()?, hash::of_sources(tree.iter()));
        if !worker_in(&*build_dir).is_file() || !fs::read(&stamp).is_ok_and(|kept| kept == key.as_bytes()) {
            fs::write(&stamp, "")?;
            clear_sources(&*build_dir)?;
            let compiled = match (&adopted, build.tests, build.binary) {
                (Some(adopted), Some((file, _)), _) => adopted.tests(file)?,
                (Some(adopted), _, Some(name)) => adopted.program(name)?,
                (None, Some((file, _)), _) => Surroundings::compile(recipe, &*build_dir, |it| {
                    compile_tests(recipe, &*build_dir, build, file, tree.clone(), it)
                })?,
                _ => recipe.compile(&*build_dir, &[&tree], recipe.steps(&*build_dir, &[&tree], Depth::Code))?.map(drop),
            };
            if let Err(errors) = compiled {
                return Ok(Err(errors));
            }
            fs::write(stamp, key)?;
        }
        let of_tests = adopted.filter(|_| build.tests.is_some());
        let files = of_tests.as_ref().map(AdoptedBuild::worker_files);
        let programs = of_tests.map(|it| it.programs()).unwrap_or_default();
        Ok(Ok(Arc::new(FurtherWorker { build_dir, files, programs })))
    }
}

/// Removes what an earlier build staged.
pub(crate) fn clear_sources(build_dir: &dyn BuildDir) -> io::Result<()> {
    if build_dir.sources().exists() { fs::remove_dir_all(build_dir.sources()) } else { Ok(()) }
}

/// Builds a file of tests with an implementation that is a module of the library.
fn compile_tests(
    recipe: &Recipe,
    build_dir: &dyn BuildDir,
    build: &FurtherBuild,
    file: &str,
    mut tree: Tree,
    surroundings: &Surroundings,
) -> io::Result<Result<(), Diagnostics>> {
    let path = name_in(&recipe.root, &recipe.dir.join(file));
    let source = tree.get_mut(&path).ok_or_else(|| io::Error::other(format!("there is no {path}")))?;
    source.extend(surroundings.source().bytes());
    let mut steps = recipe.own_steps(build_dir, &|_| true, Depth::Code, Depth::Code);
    let mut tested = &*recipe.library;
    if !build.is_apart && build.implementation != REPAIRED {
        let text = format!("pub use real::*;\npub use real::r#{} as {REPAIRED};\n", build.implementation);
        tree.insert(format!("{STAND_IN}.rs"), text.into());
        let mut stand_in = recipe.rustc(build_dir, STAND_IN, &format!("{STAND_IN}.rs"), Depth::Code);
        stand_in.arg("--crate-type=rlib").arg(own_extern(build_dir, "real", tested, Depth::Code));
        steps.push(stand_in);
        tested = STAND_IN;
    }
    let mut tests = recipe.rustc_for_tests(build_dir, WORKER, &path);
    tests.arg(own_extern(build_dir, &recipe.library, tested, Depth::Code));
    steps.push(surroundings.linked(tests));
    Ok(recipe.compile(build_dir, &[&tree], steps)?.map(drop))
}
