//! Starts the workers of a Rust exercise, from its test binary or from the further builds that some cases need.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;
use std::{env, fs, io};

use casebook_engine::build_dir::{BuildDir, LocalDir};
use casebook_engine::declarations::REPAIRED;
use casebook_engine::diagnostics::Diagnostics;
use casebook_engine::home::Home;
use casebook_engine::outcome::{Call, Crash};
use casebook_engine::table::Listing;
use casebook_engine::tree::{Tree, name_in};
use casebook_engine::workers::{FurtherBuild, Launch, Runnable, Workers};

use crate::further_builds::{FurtherBuilds, Inputs};
use crate::recipe::{Depth, WORKER, read_by, worker_in};
use crate::{Recipe, cargo, libtest};

/// The variable by which cargo tells a test where its shared libraries are, on Linux.
pub const LIBRARY_PATH: &str = "LD_LIBRARY_PATH";

struct RustWorkers {
    build_dir: Arc<dyn BuildDir>,
    executable: PathBuf,
    /// What `cargo test` would set for the code that it runs.
    variables: Arc<[(String, OsString)]>,
    further_builds: FurtherBuilds,
}

impl Recipe {
    /// Puts `trees` among whatever the folder holds, and compiles the exercise's library and its worker there.
    pub fn build(&self, build_dir: Arc<dyn BuildDir>, trees: &[&Tree]) -> io::Result<Result<Runnable, Diagnostics>> {
        if let Err(errors) = self.compile(&*build_dir, trees, self.steps(&*build_dir, Depth::Code))? {
            return Ok(Err(errors));
        }
        let sources: Tree = trees.iter().flat_map(|tree| (*tree).clone()).collect();
        let recipe = self.clone();
        let inputs = move || {
            if sources.is_empty() {
                Inputs::from_disk(recipe.clone())
            } else {
                Ok(Inputs { recipe: recipe.clone(), sources: sources.clone() })
            }
        };
        Ok(Ok(Runnable::new(RustWorkers {
            executable: worker_in(&*build_dir),
            variables: for_workers(self.variables.clone(), &self.shared_libraries)?,
            further_builds: FurtherBuilds::new(build_dir.clone(), Box::new(inputs)),
            build_dir,
        })))
    }
}

/// Adds the folders of the `shared_libraries` to a package's variables, ahead of any that cargo has named.
fn for_workers(
    package: BTreeMap<String, String>,
    shared_libraries: &[PathBuf],
) -> io::Result<Arc<[(String, OsString)]>> {
    let mut variables: Vec<_> = package.into_iter().map(|(name, value)| (name, value.into())).collect();
    if !shared_libraries.is_empty() {
        let inherited: Vec<_> = env::var_os(LIBRARY_PATH).iter().flat_map(env::split_paths).collect();
        let folders = env::join_paths(shared_libraries.iter().chain(&inherited)).map_err(io::Error::other)?;
        variables.push((LIBRARY_PATH.to_owned(), folders));
    }
    Ok(variables.into())
}

/// Takes cargo's test binary of the exercise in `dir`. Its `recipe` is asked for only if more has to be built.
pub fn built_by_cargo(
    executable: &Path,
    dir: &Path,
    shared_libraries: &[PathBuf],
    variables: BTreeMap<String, String>,
    recipe: impl Fn() -> io::Result<Recipe> + Send + Sync + 'static,
) -> io::Result<Runnable> {
    let variables = for_workers(variables, shared_libraries)?;
    let build_dir = Arc::new(LocalDir {
        folder: folder_beside(executable),
        keeper: Arc::new(()),
        in_place: None,
        dir: dir.to_owned(),
    });
    let further_builds = FurtherBuilds::new(build_dir.clone(), Box::new(move || Inputs::from_disk(recipe()?)));
    Ok(Runnable::new(RustWorkers { build_dir, executable: executable.to_owned(), variables, further_builds }))
}

/// Takes the running test binary as the exercise's build. Its workers inherit what cargo has set.
pub fn of_this_test_binary(executable: &Path, home: &Home) -> io::Result<Runnable> {
    let own_path = executable.to_owned();
    let own_home = home.clone();
    built_by_cargo(executable, &home.dir, &[], BTreeMap::new(), move || remembered_recipe(&own_path, &own_home))
}

impl RustWorkers {
    fn launch(&self, build_dir: Arc<dyn BuildDir>, executable: PathBuf) -> Launch {
        let variables = self.variables.clone();
        Arc::new(move |memory| {
            let mut worker = build_dir.worker(&executable, memory)?;
            worker.command.envs(variables.iter().cloned());
            // A backtrace allocates, and would bury the cause of a crash.
            worker.command.env("RUST_BACKTRACE", "0");
            // Under cargo, this is the folder that a test runs in.
            if let Some(folder) = worker.command.get_current_dir().map(Path::to_owned) {
                worker.command.env("CARGO_MANIFEST_PATH", folder.join("Cargo.toml")).env("CARGO_MANIFEST_DIR", folder);
            }
            Ok(worker)
        })
    }
}

impl Workers for RustWorkers {
    fn main(&self) -> Launch {
        self.launch(self.build_dir.clone(), self.executable.clone())
    }

    fn further(&self, build: &FurtherBuild) -> io::Result<Result<Launch, Diagnostics>> {
        Ok(self.further_builds.build(build)?.map(|build_dir| self.launch(build_dir.clone(), worker_in(&*build_dir))))
    }

    fn cause_of_abort(&self, prints: &str) -> Option<Crash> {
        let says = |words| prints.lines().rev().take(4).any(|line| line.contains(words));
        if says("has overflowed its stack") {
            return Some(Crash::StackOverflow);
        }
        says("memory allocation of").then_some(Crash::OutOfMemory)
    }

    fn sources_of_tests(&self, file: &str) -> io::Result<Vec<String>> {
        let build = FurtherBuild { implementation: REPAIRED, is_apart: false, tests: Some((file, None)) };
        let build_dir = self.further_builds.build(&build)?;
        let build_dir = build_dir.map_err(|errors| io::Error::other(format!("{file} does not compile\n{errors}")))?;
        Ok(read_by(&*build_dir, WORKER)?.iter().map(|path| name_in(&build_dir.sources(), path)).collect())
    }

    fn list_tests(&self, launch: &Launch) -> io::Result<Listing> {
        libtest::list(launch)
    }

    fn arguments_for_test(&self, name: &str) -> Vec<String> {
        libtest::arguments(name)
    }

    fn result_of_test(&self, answer: Call, ending: Option<Call>) -> Call {
        libtest::result(answer, ending)
    }
}

fn folder_beside(executable: &Path) -> PathBuf {
    executable.with_extension("casebook")
}

/// Cargo is asked once for each build of a test binary, though nextest starts that once for each case.
fn remembered_recipe(executable: &Path, home: &Home) -> io::Result<Recipe> {
    let path = folder_beside(executable).join("recipe.json");
    let built = fs::metadata(executable)?.modified()?;
    let kept: Option<(SystemTime, Recipe)> = fs::read(&path).ok().and_then(|json| serde_json::from_slice(&json).ok());
    match kept {
        Some((time, recipe)) if time == built && recipe.dir == home.dir && recipe.fingerprint().is_ok() => Ok(recipe),
        _ => {
            let recipe = cargo::ask_for_recipe(home)?;
            fs::create_dir_all(folder_beside(executable))?;
            fs::write(path, serde_json::to_vec(&(built, &recipe))?)?;
            Ok(recipe)
        }
    }
}
