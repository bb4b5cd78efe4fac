//! The builds that a case may need besides the exercise's own: of an implementation that stands apart from the
//! library, and of a file of ordinary tests. Each is made when it is first called for.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::process::Command;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::recipe::{Depth, NO_LINTS, WORKER, own_extern, worker_in};
use super::{Diagnostics, Recipe, Site, Tree, name_in, read};
use crate::shape::REPAIRED;
use crate::{hash, sources};

/// Two tests that are added to each file. Tests run in the order of their names, so one of the file's runs between them.
pub(crate) const FIRST_TEST: &str = "A000";
pub(crate) const LAST_TEST: &str = "\u{30000}";
/// A crate that is the library with another `repaired`, so that a file of tests can stay as it was written.
const STAND_IN: &str = "casebook_stand_in";

pub(super) struct Supplies {
    pub recipe: Recipe,
    pub sources: Tree,
}

type Supplier = Box<dyn Fn() -> io::Result<Supplies> + Send + Sync>;
/// An `io::Error` cannot be cloned.
type Outcome = Result<Result<Arc<dyn Site>, Diagnostics>, String>;

pub(super) struct Workshop {
    site: Arc<dyn Site>,
    supplier: Supplier,
    supplies: OnceLock<Result<Supplies, String>>,
    built: Mutex<HashMap<String, Arc<OnceLock<Outcome>>>>,
}

impl Supplies {
    pub fn as_they_stand(recipe: Recipe) -> io::Result<Self> {
        let paths = sources::all(&recipe.dir).into_iter().chain(recipe.also_read.iter().cloned());
        // One that is named from outside is read where it is, and a copy must not be written over it.
        let inside = paths.filter(|path| {
            path.is_file() && path.starts_with(&recipe.root) && !name_in(&recipe.root, path).starts_with("..")
        });
        Ok(Self { sources: read(&recipe.root, inside)?, recipe })
    }
}

impl Workshop {
    pub fn new(site: Arc<dyn Site>, supplier: Supplier) -> Self {
        Self { site, supplier, supplies: OnceLock::new(), built: Mutex::default() }
    }

    /// The site that holds the worker. `tests` is a file, with its sources if they are not among the exercise's.
    pub fn build(
        &self,
        implementation: &str,
        is_apart: bool,
        tests: Option<(&str, Option<&Tree>)>,
    ) -> io::Result<Result<Arc<dyn Site>, Diagnostics>> {
        let name = format!("{implementation}-{:.12}", hash::sha256(tests.unwrap_or_default().0.as_bytes()));
        let once = self.built.lock().unwrap_or_else(PoisonError::into_inner).entry(name.clone()).or_default().clone();
        let outcome = once.get_or_init(|| {
            let supplies = self.supplies.get_or_init(|| (self.supplier)().map_err(|error| error.to_string()));
            let order = Order { supplies: supplies.as_ref()?, implementation, is_apart, tests };
            self.site.another(&name).and_then(|site| order.fill(site)).map_err(|error| error.to_string())
        });
        outcome.clone().map_err(io::Error::other)
    }
}

struct Order<'a> {
    supplies: &'a Supplies,
    implementation: &'a str,
    is_apart: bool,
    tests: Option<(&'a str, Option<&'a Tree>)>,
}

impl Order<'_> {
    fn fill(&self, site: Arc<dyn Site>) -> io::Result<Result<Arc<dyn Site>, Diagnostics>> {
        let (recipe, mut tree) = (&self.supplies.recipe, self.sources()?);
        let steps = match self.tests {
            None => recipe.steps(&*site, Depth::Code),
            Some((file, _)) => self.steps_for_tests(&*site, file, &mut tree)?,
        };
        fs::create_dir_all(site.out())?;
        // Under nextest, many processes want the same build at once.
        let lock = File::create(site.out().join("lock"))?;
        lock.lock()?;
        let stamp = site.out().join("built-from");
        let key = format!("{}\n{}", recipe.fingerprint()?, hash::of_sources(tree.iter()));
        if worker_in(&*site).is_file() && fs::read(&stamp).is_ok_and(|kept| kept == key.as_bytes()) {
            return Ok(Ok(site));
        }
        fs::write(&stamp, "")?;
        if site.sources().exists() {
            fs::remove_dir_all(site.sources())?;
        }
        if let Err(errors) = recipe.compile(&*site, &[&tree], steps)? {
            return Ok(Err(errors));
        }
        fs::write(stamp, key).map(|()| Ok(site))
    }

    fn sources(&self) -> io::Result<Tree> {
        let (mut tree, folder) = (self.supplies.sources.clone(), self.supplies.recipe.folder());
        tree.extend(self.tests.and_then(|(_, own)| own).cloned().unwrap_or_default());
        if self.is_apart {
            let name = self.implementation;
            let own = tree.iter().filter(|(path, _)| sources::is_in_module(path, &folder, name));
            let moved: Tree =
                own.map(|(path, bytes)| (sources::twin(path, &folder, name, REPAIRED), bytes.clone())).collect();
            if moved.is_empty() {
                return Err(io::Error::other(format!("there is no src/{name}.rs or src/{name}/")));
            }
            tree.retain(|path, _| !sources::is_in_module(path, &folder, REPAIRED));
            tree.extend(moved);
        }
        Ok(tree)
    }

    fn steps_for_tests(&self, site: &dyn Site, file: &str, tree: &mut Tree) -> io::Result<Vec<Command>> {
        let recipe = &self.supplies.recipe;
        let path = name_in(&recipe.root, &recipe.dir.join(file));
        let source = tree.get_mut(&path).ok_or_else(|| io::Error::other(format!("there is no {path}")))?;
        for (name, function) in [(FIRST_TEST, "before_test"), (LAST_TEST, "after_test")] {
            source.extend(
                format!("\n#[::core::prelude::v1::test] fn {name}() {{ ::casebook::worker::{function}() }}").bytes(),
            );
        }
        let (mut steps, mut tested) = (recipe.steps(site, Depth::Code), &*recipe.library);
        steps.truncate(1);
        if !self.is_apart && self.implementation != REPAIRED {
            let text = format!("pub use real::*;\npub use real::r#{} as {REPAIRED};\n", self.implementation);
            tree.insert(format!("{STAND_IN}.rs"), text.into());
            let mut stand_in = recipe.rustc(site, STAND_IN, &format!("{STAND_IN}.rs"), Depth::Code);
            stand_in.arg("--crate-type=rlib").arg(own_extern(site, "real", tested, Depth::Code));
            steps.push(stand_in);
            tested = STAND_IN;
        }
        let mut tests = recipe.rustc(site, WORKER, &path, Depth::Code);
        // The two added names would trouble a file that denies lints, and rustc takes this flag only once.
        tests.args(Some(NO_LINTS).filter(|flag| recipe.flags.iter().all(|it| it != flag)));
        tests.arg("--test").arg(own_extern(site, &recipe.library, tested, Depth::Code));
        tests.arg(format!("-Ldependency={}", site.out().display()));
        steps.push(tests);
        Ok(steps)
    }
}
