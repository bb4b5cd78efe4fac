//! Starts the workers of a Rust exercise, from its test binary or from the further builds that some cases need.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;
use std::{env, io};

use casebook_engine::build_dir::{BuildDir, LocalDir, Permissions, ports_turn};
use casebook_engine::declarations::{CANDIDATE, REPAIRED};
use casebook_engine::diagnostics::Diagnostics;
use casebook_engine::home::Home;
use casebook_engine::outcome::{Call, Crash};
use casebook_engine::report;
use casebook_engine::rule::Rule;
use casebook_engine::table::Listing;
use casebook_engine::tree::{Tree, name_in};
use casebook_engine::value::Misfit;
use casebook_engine::workers::{FurtherBuild, Launch, Runnable, Workers};

use crate::further_builds::{FurtherBuilds, FurtherWorker, Inputs};
use crate::recipe::{Depth, WORKER, read_by, worker_in};
use crate::rustc_messages::{Message, Span};
use crate::{ADOPTED, Recipe, cargo, libtest, rules};

/// The variable by which cargo tells a test where its shared libraries are, on Linux.
pub const LIBRARY_PATH: &str = "LD_LIBRARY_PATH";

/// No reader gets further.
const MOST_WARNINGS: usize = 30;

struct RustWorkers {
    build_dir: Arc<dyn BuildDir>,
    executable: PathBuf,
    /// What `cargo test` would set for the code that it runs.
    variables: Arc<[(String, OsString)]>,
    further_builds: FurtherBuilds,
    is_adopted: bool,
    /// Whether its cases may listen on the loopback address.
    listens: bool,
}

impl Recipe {
    /// Puts `trees` among whatever the folder holds, and compiles the exercise's library and its worker there.
    pub fn build(&self, build_dir: Arc<dyn BuildDir>, trees: &[&Tree]) -> io::Result<Result<Runnable, Diagnostics>> {
        let warnings = match self.compile(&*build_dir, trees, self.steps(&*build_dir, trees, Depth::Code))? {
            Ok(messages) => self.warnings_on_the_repair(messages),
            Err(errors) => return Ok(Err(errors)),
        };
        let mut sources = Tree::new();
        for &tree in trees {
            sources.extend(tree.clone());
        }
        let recipe = self.clone();
        let inputs = move || {
            if sources.is_empty() {
                Inputs::from_disk(recipe.clone())
            } else {
                Ok(Inputs { recipe: recipe.clone(), sources: sources.clone() })
            }
        };
        let workers = RustWorkers {
            executable: worker_in(&*build_dir),
            variables: for_workers(self.variables.clone(), &self.shared_libraries)?,
            further_builds: FurtherBuilds::new(build_dir.clone(), Box::new(inputs)),
            build_dir,
            is_adopted: self.adopted.is_some(),
            listens: self.permissions.loopback,
        };
        Ok(Ok(Runnable::new(workers).with_warnings(warnings)))
    }

    fn warnings_on_the_repair(&self, messages: Vec<Message>) -> String {
        let is_of_the_repair = |file: String| self.conventions().belongs_to(&file, &self.folder(), REPAIRED);
        let own = messages.into_iter().filter(|message| message.places().map(Span::file).any(is_of_the_repair));
        own.filter_map(|message| message.rendered).take(MOST_WARNINGS).map(|text| report::plain(&text)).collect()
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

/// Takes cargo's test binary of an exercise. Its `recipe` is asked for only if more has to be built.
pub fn built_by_cargo(
    executable: &Path,
    home: &Home,
    shared_libraries: &[PathBuf],
    variables: BTreeMap<String, String>,
    permissions: Permissions,
    recipe: impl Fn() -> io::Result<Recipe> + Send + Sync + 'static,
) -> io::Result<Runnable> {
    let variables = for_workers(variables, shared_libraries)?;
    let build_dir = Arc::new(LocalDir {
        folder: folder_beside(executable),
        keeper: Arc::new(()),
        in_place: None,
        dir: home.dir.clone(),
    });
    let further_builds = FurtherBuilds::new(build_dir.clone(), Box::new(move || Inputs::from_disk(recipe()?)));
    Ok(Runnable::new(RustWorkers {
        build_dir,
        executable: executable.to_owned(),
        variables,
        further_builds,
        is_adopted: home.conventions.is_adopted(),
        listens: permissions.loopback,
    }))
}

/// Takes the running test binary as the exercise's build. Its workers inherit what cargo has set.
pub fn of_this_test_binary(executable: &Path, home: &Home) -> io::Result<Runnable> {
    let own_path = executable.to_owned();
    let own_home = home.clone();
    // Asking cargo takes a while, and only a manifest that has this word can allow it.
    let may_listen =
        fs::read_to_string(home.dir.join(home.conventions.manifest)).is_ok_and(|it| it.contains("loopback"));
    let permissions =
        if may_listen { remembered_recipe(executable, home)?.permissions } else { Permissions::default() };
    built_by_cargo(executable, home, &[], BTreeMap::new(), permissions, move || remembered_recipe(&own_path, &own_home))
}

impl RustWorkers {
    fn launch(&self, built: Arc<FurtherWorker>, executable: PathBuf) -> Launch {
        let variables = self.variables.clone();
        Arc::new(move |memory| {
            let mut worker = built.build_dir.worker(&executable, memory, built.files.as_ref())?;
            worker.command.envs(variables.iter().cloned()).envs(built.programs.iter().cloned());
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
        let built = FurtherWorker { build_dir: self.build_dir.clone(), files: None, programs: Vec::new() };
        self.launch(Arc::new(built), self.executable.clone())
    }

    fn further(&self, build: &FurtherBuild) -> io::Result<Result<Launch, Diagnostics>> {
        Ok(self.further_builds.build(build)?.map(|built| self.launch(built.clone(), worker_in(&*built.build_dir))))
    }

    fn cause_of_abort(&self, prints: &str) -> Option<Crash> {
        let says = |words| prints.lines().rev().take(4).any(|line| line.contains(words));
        if says("has overflowed its stack") {
            return Some(Crash::StackOverflow);
        }
        says("memory allocation of").then_some(Crash::OutOfMemory)
    }

    fn sources_of_tests(&self, file: &str) -> io::Result<Vec<String>> {
        let build = FurtherBuild { implementation: REPAIRED, is_apart: false, tests: Some((file, None)), binary: None };
        let built = self.further_builds.build(&build)?;
        let build_dir =
            &built.map_err(|errors| io::Error::other(format!("{file} does not compile\n{errors}")))?.build_dir;
        let read = read_by(&**build_dir, WORKER)?.into_iter().map(|path| name_in(&build_dir.sources(), &path));
        if !self.is_adopted {
            return Ok(read.collect());
        }
        // Such tests are compiled with the repair's own files, and those of `src/` come from the candidate.
        let Inputs { recipe, sources } = self.further_builds.inputs()?;
        let is_of = |path: &String, name| ADOPTED.belongs_to(path, &recipe.folder(), name);
        Ok(match (ADOPTED.tests.is_a_root)(file) {
            true => sources.keys().filter(|path| is_of(path, CANDIDATE)).cloned().collect(),
            false => read.filter(|path| !is_of(path, REPAIRED)).collect(),
        })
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

    fn is_the_program(&self) -> bool {
        true
    }

    fn has_binaries(&self) -> bool {
        self.is_adopted
    }

    fn check_rule(&self, implementation: &str, is_apart: bool, rule: &Rule) -> io::Result<Call> {
        let inputs = self.further_builds.inputs()?;
        let (build_dir, _lock) = self.further_builds.claim(&format!("rules-{implementation}"))?;
        let name = if is_apart { REPAIRED } else { implementation };
        rules::check(&inputs.recipe, &*build_dir, &inputs.with(implementation, is_apart)?, name, rule)
    }

    fn unknown_name(&self, rule: &Rule) -> io::Result<Option<Misfit>> {
        let Inputs { recipe, sources } = self.further_builds.inputs()?;
        let (build_dir, _lock) = self.further_builds.claim("names-in-rules")?;
        rules::unknown_name(recipe, &*build_dir, sources, rule)
    }

    fn wait_for_the_ports(&self) -> io::Result<Option<File>> {
        (self.listens && !self.build_dir.has_own_ports()).then(ports_turn).transpose()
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
