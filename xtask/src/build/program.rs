//! The one build that is not cargo's: these sources give a program, or the compiler's diagnostics.
//!
//! An `Err` is the third result: the machine failed, and nothing is known of the sources. Nothing here goes by file
//! times, and no manifest or build script among the sources is read.

use std::ops::BitOr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};
use casebook::freshness::Artifact;
use casebook::runner::{Habits, Purpose, Runner};

use super::{Diagnostics, Recipe, Site};
use crate::tree::{self, Tree};

const WORKER: &str = "worker";

/// A worker, whose files last as long as this or a runner of it does.
#[derive(Clone)]
pub struct Program {
    launch: Arc<dyn Fn(u64) -> io::Result<Command> + Send + Sync>,
    habits: Habits,
}

impl Program {
    /// Cargo's test binary of the exercise in `dir`.
    pub(super) fn in_place(executable: PathBuf, dir: &Path) -> Self {
        let (dir, habits) = (dir.to_owned(), Habits::of_exercise(dir));
        Self { launch: Arc::new(move |_| Ok(Runner::command(&executable, &dir))), habits }
    }

    pub fn runner(&self, purpose: Purpose) -> Runner {
        let launch = self.launch.clone();
        Runner::launching(Box::new(move |memory| launch(memory)), self.habits, purpose)
    }
}

impl Recipe {
    /// Puts `trees` among whatever the site holds, and compiles the exercise's library and its worker there.
    pub fn build(&self, site: Arc<dyn Site>, trees: &[&Tree]) -> Result<Result<Program, Diagnostics>> {
        Ok(self.compile(&*site, trees, "link", "rlib")?.map(|()| {
            let of_sources = trees.iter().flat_map(|tree| tree.values()).map(|source| Habits::of_source(source));
            let habits = of_sources.fold(Habits::of_exercise(&self.dir), Habits::bitor);
            let executable = site.out().join(WORKER).with_extension(env::consts::EXE_EXTENSION);
            Program { launch: Arc::new(move |memory| site.worker(&executable, memory)), habits }
        }))
    }

    /// The same, as far as checking types.
    pub fn check(&self, site: &dyn Site, trees: &[&Tree]) -> Result<Result<(), Diagnostics>> {
        self.compile(site, trees, "metadata", "rmeta")
    }

    /// The files that the latest build or check in `site` read, if it gave no diagnostics.
    pub fn files_read(&self, site: &dyn Site) -> Result<Vec<PathBuf>> {
        let read_by = |unit: &str| Artifact::sources_listed_in(&site.out().join(format!("{unit}.d")));
        Ok([read_by(&self.library)?, read_by(WORKER)?].concat().iter().map(|name| site.sources().join(name)).collect())
    }

    fn compile(
        &self,
        site: &dyn Site,
        trees: &[&Tree],
        emit: &str,
        extension: &str,
    ) -> Result<Result<(), Diagnostics>> {
        trees.iter().try_for_each(|tree| tree::stage(tree, &site.sources()))?;
        fs::create_dir_all(site.out()).with_context(|| format!("cannot make {}", site.out().display()))?;
        let mut library = self.rustc(site, &self.library, &self.library_source, false);
        library.arg("--crate-type=rlib");
        let mut worker = self.rustc(site, WORKER, &self.test_source, true);
        let own = site.out().join(format!("lib{}.{extension}", self.library));
        worker.arg(format!("--extern={}={}", self.library, own.display())).arg("--cfg=test");
        worker.env("CASEBOOK_WORKER_ONLY", "1");
        for mut step in [library, worker] {
            step.arg(format!("--emit=dep-info,{emit}"))
                .args(["--error-format=json", "--json=diagnostic-rendered-ansi"]);
            let output = site.compile(step)?;
            if !output.status.success() {
                let staged = trees.iter().flat_map(|tree| tree.keys()).map(|name| site.sources().join(name));
                self.libraries().map(Path::to_owned).chain(staged).try_for_each(require)?;
                let errors = Diagnostics::read(&output.stderr);
                let text = String::from_utf8_lossy(&output.stderr);
                let other: String = text.split_inclusive('\n').filter(|line| !line.starts_with('{')).take(40).collect();
                ensure!(
                    output.status.code() == Some(1) && errors.blame_a_source(),
                    "the compiler failed, or passed its limits ({})\n{errors}{other}",
                    output.status
                );
                return Ok(Err(errors));
            }
        }
        Ok(Ok(()))
    }
}

/// The compiler blames the line that names a file which is gone.
fn require(path: PathBuf) -> Result<()> {
    ensure!(path.is_file(), "{} was removed during the build", path.display());
    Ok(())
}
