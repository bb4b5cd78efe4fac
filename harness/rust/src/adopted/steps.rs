//! Compiles an adopted crate's tests, or one of its programs, into a worker.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs, io};

use casebook_engine::build_dir::{BuildDir, WorkerFiles};
use casebook_engine::declarations::{CANDIDATE, REPAIRED};
use casebook_engine::diagnostics::Diagnostics;
use casebook_engine::tree::{Tree, under};

use super::{Adopted, Binary, COMPILES, INSIDE_TESTS, authors_tests, blanks};
use crate::Recipe;
use crate::conventions::ADOPTED;
use crate::recipe::{Depth, WORKER, own_extern, worker_in};
use crate::surroundings::Surroundings;

/// A program is compiled as a library of this name, so that a worker can call its `main`.
const PROGRAM: &str = "casebook_program";

const ENTRY: &str =
    "\npub mod casebook_entry { pub fn main() -> impl ::std::process::Termination { super::main() } }\n";

type Compiled = io::Result<Result<(), Diagnostics>>;

/// One build of the sources in `tree`, whose `src/` is the implementation.
pub(crate) struct AdoptedBuild<'a> {
    pub recipe: &'a Recipe,
    pub adopted: &'a Adopted,
    pub build_dir: &'a dyn BuildDir,
    pub tree: &'a Tree,
}

impl AdoptedBuild<'_> {
    /// Builds the tests of `file`. Whatever keeps the crate itself from compiling is found first, as cargo would.
    pub(crate) fn tests(&self, file: &str) -> Compiled {
        let is_a_root = (ADOPTED.tests.is_a_root)(file);
        let compiled = self.own_targets(if is_a_root { Depth::Types } else { Depth::Code })?;
        if compiled.is_err() {
            return Ok(compiled);
        }
        Surroundings::compile(self.recipe, self.build_dir, |surroundings| match file.strip_prefix(INSIDE_TESTS) {
            _ if is_a_root => self.unit_tests(&self.path(file), Tree::new(), String::new(), surroundings),
            Some(name) => self.inside_tests(file, name.trim_start_matches('/').trim_end_matches(".rs"), surroundings),
            None => self.outside_tests(&self.path(file), surroundings),
        })
    }

    pub(crate) fn program(&self, name: &str) -> Compiled {
        let binary = self.adopted.binaries.iter().find(|binary| binary.crate_name() == name);
        let binary = binary.ok_or_else(|| io::Error::other(format!("the crate has no binary `{name}`")))?;
        if let Err(errors) = self.own_targets(Depth::Types)? {
            return Ok(Err(errors));
        }
        let harness = format!("casebook::harness! {{ use {PROGRAM}::casebook_entry as subject; program r#{name}; }}");
        let root = format!("{WORKER}.rs");
        let edits = Tree::from([self.appended(self.tree, &binary.source, ENTRY)?, (root.clone(), harness.into())]);
        let mut program = self.with_library(self.recipe.rustc(self.build_dir, PROGRAM, &binary.source, Depth::Code));
        program.arg("--crate-type=rlib").env("CARGO_BIN_NAME", &binary.name);
        self.recipe.silence_lints(&mut program);
        let mut worker = self.recipe.rustc(self.build_dir, WORKER, &root, Depth::Code);
        worker.arg(own_extern(self.build_dir, PROGRAM, PROGRAM, Depth::Code)).env("CASEBOOK_WORKER_ONLY", "1");
        worker.arg(format!("-Ldependency={}", self.build_dir.out().display()));
        self.compile(&edits, vec![program, worker])
    }

    /// Gives what its workers run among: a copy of the data, and the programs.
    pub(crate) fn worker_files(&self) -> WorkerFiles {
        let is_data = |name: &str| self.adopted.data.iter().any(|it| format!("{name}/").starts_with(&format!("{it}/")));
        let mut copied = under(self.tree, &self.path(""));
        copied.retain(|name, _| is_data(name));
        // A test may also reach its data by the folder that it was compiled in.
        let originals = self.adopted.data.iter().map(|part| self.build_dir.sources().join(self.path(part)));
        let programs = self.programs().into_iter().map(|(_, file)| file);
        WorkerFiles { copied, readable: originals.chain(programs).filter(|path| path.exists()).collect(), forks: false }
    }

    /// Gives the variables by which cargo tells a test where each program is.
    pub(crate) fn programs(&self) -> Vec<(String, PathBuf)> {
        let variable = |binary: &Binary| (format!("CARGO_BIN_EXE_{}", binary.name), self.executable(&binary.name));
        self.adopted.binaries.iter().map(variable).collect()
    }

    fn path(&self, inside: &str) -> String {
        format!("{}/{inside}", self.recipe.folder())
    }

    fn executable(&self, name: &str) -> PathBuf {
        self.build_dir.out().join(format!("{name}{}", env::consts::EXE_SUFFIX))
    }

    fn has_library(&self) -> bool {
        self.tree.contains_key(&self.recipe.library_source)
    }

    fn with_library(&self, mut rustc: Command) -> Command {
        if self.has_library() {
            rustc.arg(own_extern(self.build_dir, &self.recipe.library, &self.recipe.library, Depth::Code));
        }
        rustc
    }

    fn compile(&self, edits: &Tree, steps: Vec<Command>) -> Compiled {
        Ok(self.recipe.compile(self.build_dir, &[edits], steps)?.map(drop))
    }

    fn appended(&self, tree: &Tree, path: &str, text: &str) -> io::Result<(String, Vec<u8>)> {
        let source = tree.get(path).or(self.tree.get(path));
        let source = source.ok_or_else(|| io::Error::other(format!("there is no {path}")))?;
        Ok((path.to_owned(), [source, text.as_bytes()].concat()))
    }

    /// Gives an implementation's files, by their paths in its folder.
    fn files_of(&self, implementation: &str) -> Tree {
        under(self.tree, &self.path(&ADOPTED.folder_of(implementation)))
    }

    /// Compiles the library, and the programs as far as `depth`.
    fn own_targets(&self, depth: Depth) -> Compiled {
        let steps = self.recipe.own_steps(self.build_dir, &|path| self.tree.contains_key(path), Depth::Code, depth);
        let compiled = self.compile(self.tree, steps)?;
        if compiled.is_err() {
            return Ok(compiled);
        }
        let built =
            self.adopted.binaries.iter().filter(|it| depth == Depth::Code && self.tree.contains_key(&it.source));
        for binary in built {
            fs::rename(self.executable(&format!("{}-bin", binary.crate_name())), self.executable(&binary.name))?;
        }
        if !self.adopted.blanks {
            return Ok(Ok(()));
        }
        Ok(blanks::check(&self.files_of(REPAIRED), &self.files_of(CANDIDATE), &self.path(&ADOPTED.folder_of(REPAIRED))))
    }

    fn test_step(&self, name: &str, source: &str) -> Command {
        let mut rustc = self.recipe.rustc_for_tests(self.build_dir, name, source);
        // A test's own folder is the only one that it can write to.
        rustc.envs(self.programs()).env("CARGO_TARGET_TMPDIR", ".");
        rustc
    }

    fn outside_tests(&self, path: &str, surroundings: &Surroundings) -> Compiled {
        let edits = Tree::from([self.appended(self.tree, path, &surroundings.source())?]);
        self.compile(&edits, vec![surroundings.linked(self.with_library(self.test_step(WORKER, path)))])
    }

    fn inside_tests(&self, file: &str, name: &str, surroundings: &Surroundings) -> Compiled {
        let binary = self.adopted.binaries.first().filter(|_| !self.has_library());
        let root = binary.map_or(&self.recipe.library_source, |binary| &binary.source);
        let edits = Tree::from([self.appended(self.tree, &self.path(file), "\nuse super::*;\n")?]);
        let up = "../".repeat(root[self.path("").len()..].matches('/').count());
        self.unit_tests(
            root,
            edits,
            format!("\n#[path = {:?}] mod r#{};", up + file, name.replace('-', "_")),
            surroundings,
        )
    }

    /// Builds the tests in the crate at `root`, with more `items` in that file.
    fn unit_tests(&self, root: &str, mut edits: Tree, mut items: String, surroundings: &Surroundings) -> Compiled {
        let author = self.files_of(CANDIDATE);
        if !self.adopted.blanks {
            // For a file of its own, the tests that students have would only be in the way.
            let wanted = if items.is_empty() { &author } else { &Tree::new() };
            let with_tests = authors_tests::put_into(&self.files_of(REPAIRED), wanted);
            edits.extend(with_tests.into_iter().map(|(path, bytes)| (self.path(&path), bytes)));
        }
        if items.is_empty() && !authors_tests::has_any_test(&author) {
            items = format!("\n#[::core::prelude::v1::test] fn {COMPILES}() {{}}");
        }
        let (path, source) = self.appended(&edits, root, &(items + &surroundings.source()))?;
        edits.insert(path, source);
        let binary = self.adopted.binaries.iter().find(|binary| binary.source == root);
        let name = binary.map_or(self.recipe.library.clone(), Binary::crate_name);
        let mut step = surroundings.linked(self.test_step(&name, root));
        step.arg("-Cextra-filename=-tests");
        if let Some(binary) = binary {
            step = self.with_library(step);
            step.env("CARGO_BIN_NAME", &binary.name);
        }
        let compiled = self.compile(&edits, vec![step])?;
        if compiled.is_ok() {
            let out = self.build_dir.out();
            fs::rename(self.executable(&format!("{name}-tests")), worker_in(self.build_dir))?;
            fs::rename(out.join(format!("{name}-tests.d")), out.join(format!("{WORKER}.d")))?;
        }
        Ok(compiled)
    }
}
