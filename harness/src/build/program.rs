//! An exercise that is built, as a runner needs it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;
use std::{fs, io};

use super::recipe::{Depth, WORKER, read_by, worker_in};
use super::variables::WithVariables;
use super::workshop::{Supplies, Workshop};
use super::{Diagnostics, Recipe, Site, Tree, Trusted, WorkerCommand, cargo, name_in};
use crate::home::Home;
use crate::shape::REPAIRED;

/// Gives the command for a worker that will ask for at most this many bytes.
pub type Launch = Arc<dyn Fn(u64) -> io::Result<WorkerCommand> + Send + Sync>;

/// Its files last as long as this or a runner of it does.
#[derive(Clone)]
pub struct Program {
    pub(crate) launch: Launch,
    workshop: Arc<Workshop>,
    apart: Vec<String>,
    tests: Arc<BTreeMap<String, Tree>>,
}

impl Recipe {
    /// Puts `trees` among whatever the site holds, and compiles the exercise's library and its worker there.
    pub fn build(&self, site: Arc<dyn Site>, trees: &[&Tree]) -> io::Result<Result<Program, Diagnostics>> {
        let site = Arc::new(WithVariables { site, variables: self.variables.clone() });
        Ok(self.compile(&*site, trees, self.steps(&*site, Depth::Code))?.map(|()| {
            let sources: Tree = trees.iter().flat_map(|tree| (*tree).clone()).collect();
            let (recipe, executable) = (self.clone(), worker_in(&*site));
            let supplies = move || match sources.is_empty() {
                true => Supplies::as_they_stand(recipe.clone()),
                false => Ok(Supplies { recipe: recipe.clone(), sources: sources.clone() }),
            };
            Program::new(site, executable, supplies)
        }))
    }
}

impl Program {
    fn new(
        site: Arc<dyn Site>,
        executable: PathBuf,
        supplies: impl Fn() -> io::Result<Supplies> + Send + Sync + 'static,
    ) -> Self {
        let workshop = Arc::new(Workshop::new(site.clone(), Box::new(supplies)));
        Self { launch: launch(site, executable), workshop, apart: Vec::new(), tests: Arc::default() }
    }

    /// Cargo's test binary of the exercise in `dir`. Its `recipe` is asked for only if more has to be built.
    pub fn in_place(
        executable: &Path,
        dir: &Path,
        shared_libraries: Vec<PathBuf>,
        variables: BTreeMap<String, String>,
        recipe: impl Fn() -> io::Result<Recipe> + Send + Sync + 'static,
    ) -> Self {
        let (folder, keeper) = (beside(executable), Arc::new(()));
        let site = Trusted { folder, keeper, in_place: None, dir: dir.to_owned(), shared_libraries };
        let site = WithVariables { site: Arc::new(site), variables };
        let supplies = move || Supplies::as_they_stand(recipe()?);
        Self::new(Arc::new(site), executable.to_owned(), supplies)
    }

    /// The same, for that binary itself.
    pub(crate) fn of_test_binary(executable: &Path, home: &Home) -> Self {
        let (path, own_home) = (executable.to_owned(), home.clone());
        Self::in_place(executable, &home.dir, Vec::new(), BTreeMap::new(), move || remembered_recipe(&path, &own_home))
    }

    /// These implementations are not in the library, and each is built in `repaired`'s place when it is called.
    pub fn with_apart(self, apart: Vec<String>) -> Self {
        Self { apart, ..self }
    }

    /// By file of tests, the sources that only its own build gets.
    pub fn with_tests(self, tests: Arc<BTreeMap<String, Tree>>) -> Self {
        Self { tests, ..self }
    }

    pub(crate) fn is_apart(&self, implementation: &str) -> bool {
        self.apart.iter().any(|name| name == implementation)
    }

    /// The worker for an implementation, or for its build with a file of `tests`, and its name in that worker.
    pub(crate) fn worker_for<'a>(
        &self,
        implementation: &'a str,
        tests: Option<&str>,
    ) -> io::Result<Result<(Launch, &'a str), Diagnostics>> {
        let is_apart = self.is_apart(implementation);
        if !is_apart && tests.is_none() {
            return Ok(Ok((self.launch.clone(), implementation)));
        }
        let site = self.workshop.build(implementation, is_apart, tests.map(|file| (file, self.tests.get(file))))?;
        Ok(site.map(|site| (launch(site.clone(), worker_in(&*site)), REPAIRED)))
    }

    /// What a file of tests is made of, from the root: itself, its modules and whatever it includes.
    pub fn sources_of_tests(&self, file: &str) -> io::Result<Vec<String>> {
        let site = self.workshop.build(REPAIRED, false, Some((file, None)))?;
        let site = site.map_err(|errors| io::Error::other(format!("{file} does not compile\n{errors}")))?;
        Ok(read_by(&*site, WORKER)?.iter().map(|path| name_in(&site.sources(), path)).collect())
    }
}

fn launch(site: Arc<dyn Site>, executable: PathBuf) -> Launch {
    Arc::new(move |memory| site.worker(&executable, memory))
}

fn beside(executable: &Path) -> PathBuf {
    executable.with_extension("casebook")
}

/// Cargo is asked once for each build of a test binary, though nextest starts that once for each case.
fn remembered_recipe(executable: &Path, home: &Home) -> io::Result<Recipe> {
    let (path, built) = (beside(executable).join("recipe.json"), fs::metadata(executable)?.modified()?);
    let kept: Option<(SystemTime, Recipe)> = fs::read(&path).ok().and_then(|json| serde_json::from_slice(&json).ok());
    match kept {
        Some((time, recipe)) if time == built && recipe.dir == home.dir && recipe.fingerprint().is_ok() => Ok(recipe),
        _ => {
            let recipe = cargo::ask_for_recipe(home)?;
            fs::create_dir_all(beside(executable))?;
            fs::write(path, serde_json::to_vec(&(built, &recipe))?).map(|()| recipe)
        }
    }
}
