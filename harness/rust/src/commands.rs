//! Spells a recipe's calls of the compiler.

use std::path::Path;
use std::process::Command;

use casebook_engine::build_dir::{BuildDir, Usage};
use casebook_engine::tree::Tree;

use crate::native::NativeFolder;
use crate::recipe::{Depth, NO_LINTS, WORKER, own_extern};
use crate::{Extern, Recipe};

/// The exercise's library, or one of an adopted crate's programs.
pub(crate) struct OwnTarget<'a> {
    pub crate_name: String,
    pub source: &'a str,
    /// A program's name.
    pub binary: Option<&'a str>,
}

impl OwnTarget<'_> {
    /// Names its output files. A program may have the name of the library.
    pub(crate) fn unit(&self) -> String {
        format!("{}{}", self.crate_name, if self.binary.is_some() { "-bin" } else { "" })
    }
}

impl Recipe {
    /// Lists the library and the programs. An adopted crate has only those whose root `exists`.
    pub(crate) fn own_targets(&self, exists: &dyn Fn(&str) -> bool) -> Vec<OwnTarget<'_>> {
        let mut targets =
            vec![OwnTarget { crate_name: self.library.clone(), source: &self.library_source, binary: None }];
        if let Some(adopted) = &self.adopted {
            for binary in &adopted.binaries {
                targets.push(OwnTarget {
                    crate_name: binary.crate_name(),
                    source: &binary.source,
                    binary: Some(&binary.name),
                });
            }
            targets.retain(|target| exists(target.source));
        }
        targets
    }

    /// Adds to a compiler's command what makes it compile `target`. A program gets the `library`, if there is one.
    pub(crate) fn aim(&self, compiler: &mut Command, target: &OwnTarget, library: Option<String>) {
        match target.binary {
            Some(name) => compiler.arg("-Cextra-filename=-bin").env("CARGO_BIN_NAME", name).args(library),
            None => compiler.arg("--crate-type=rlib"),
        };
    }

    /// Gives the commands that compile the library and the programs, each as far as is asked.
    pub(crate) fn own_steps(
        &self,
        build_dir: &dyn BuildDir,
        exists: &dyn Fn(&str) -> bool,
        library: Depth,
        programs: Depth,
    ) -> Vec<Command> {
        let step = |target: OwnTarget| {
            let depth = if target.binary.is_some() { programs } else { library };
            let mut rustc = self.rustc(build_dir, &target.crate_name, target.source, depth);
            self.aim(&mut rustc, &target, self.library_flag(build_dir, exists, library));
            rustc
        };
        self.own_targets(exists).into_iter().map(step).collect()
    }

    pub(crate) fn library_flag(
        &self,
        build_dir: &dyn BuildDir,
        exists: &dyn Fn(&str) -> bool,
        depth: Depth,
    ) -> Option<String> {
        let has_library = self.adopted.is_none() || exists(&self.library_source);
        has_library.then(|| own_extern(build_dir, &self.library, &self.library, depth))
    }

    /// Gives the commands that compile the exercise once `trees` are staged, and then the worker of `harness!`.
    pub(crate) fn steps(&self, build_dir: &dyn BuildDir, trees: &[&Tree], depth: Depth) -> Vec<Command> {
        let exists =
            |path: &str| trees.iter().any(|tree| tree.contains_key(path)) || build_dir.sources().join(path).is_file();
        let mut steps = self.own_steps(build_dir, &exists, depth, Depth::Types);
        let mut worker = self.rustc(build_dir, WORKER, &self.test_source, depth);
        worker.args(self.library_flag(build_dir, &exists, depth)).arg("--cfg=test").env("CASEBOOK_WORKER_ONLY", "1");
        steps.push(worker);
        steps
    }

    pub(crate) fn rustc(&self, build_dir: &dyn BuildDir, name: &str, source: &str, depth: Depth) -> Command {
        let mut rustc = self.compiler(&self.toolchain.rustc(), build_dir, name, source, depth);
        // Staff read the warnings on a submission. Anywhere else, looking for them would only take time.
        if name == WORKER || build_dir.usage() != Usage::Grading {
            rustc.arg("-Awarnings");
        }
        if name == WORKER {
            self.add_externs(&mut rustc, true);
        }
        rustc
    }

    /// Gives the command that compiles the tests of the crate at `source`.
    pub(crate) fn rustc_for_tests(&self, build_dir: &dyn BuildDir, name: &str, source: &str) -> Command {
        let mut rustc = self.compiler(&self.toolchain.rustc(), build_dir, name, source, Depth::Code);
        rustc.arg("--test").arg(format!("-Ldependency={}", build_dir.out().display()));
        self.add_externs(&mut rustc, true);
        // The names of the added tests would trouble a file that denies lints.
        self.silence_lints(&mut rustc);
        rustc
    }

    pub(crate) fn silence_lints(&self, rustc: &mut Command) {
        // Rustc takes this flag only once.
        if !self.flags.iter().any(|flag| flag == NO_LINTS) {
            rustc.arg(NO_LINTS);
        }
    }

    /// Gives the command for rustc, or for a `program` that takes its arguments. It says nothing of lints.
    pub(crate) fn compiler(
        &self,
        program: &Path,
        build_dir: &dyn BuildDir,
        name: &str,
        source: &str,
        depth: Depth,
    ) -> Command {
        let mut rustc = Command::new(program);
        rustc
            .current_dir(build_dir.sources())
            .args([source, "--crate-name", name])
            .arg("--out-dir")
            .arg(build_dir.out());
        match build_dir.usage() {
            // An exercise is small, so the usual 256 units cost more than they save.
            Usage::EachSave => {
                rustc.arg("-Ccodegen-units=4").arg(format!("-Cincremental={}", build_dir.out().join("kept").display()))
            }
            Usage::Once => rustc.arg("-Ccodegen-units=1"),
            Usage::Grading => rustc.args(["-Ccodegen-units=1", "-Cstrip=symbols"]),
        };
        rustc.args(&self.flags).arg("-Cembed-bitcode=no");
        if let Some(linker) = &self.linker {
            rustc.arg(format!("-Clinker={linker}"));
        }
        rustc.arg(if depth == Depth::Code { "--emit=dep-info,link" } else { "--emit=dep-info,metadata" });
        rustc.args(["--error-format=json", "--json=diagnostic-rendered-ansi"]).args(self.search_paths());
        self.add_externs(&mut rustc, false);
        let folder = build_dir.sources().join(self.folder());
        rustc.envs(&self.variables).env("CARGO_CRATE_NAME", name).env("CARGO_PRIMARY_PACKAGE", "1");
        rustc.env("CARGO_MANIFEST_PATH", folder.join("Cargo.toml")).env("CARGO_MANIFEST_DIR", folder);
        rustc.env("CARGO", self.toolchain.cargo());
        rustc
    }

    fn search_paths(&self) -> Vec<String> {
        let mut folders: Vec<_> = self.libraries.iter().filter_map(|file| file.parent()).collect();
        folders.dedup();
        let of_crates = folders.iter().map(|folder| format!("-Ldependency={}", folder.display()));
        of_crates.chain(self.native_folders.iter().map(NativeFolder::flag)).collect()
    }

    /// Gives rustc each library, and its metadata where cargo keeps that apart.
    pub(crate) fn add_externs(&self, rustc: &mut Command, only_for_tests: bool) {
        for Extern { name, file, .. } in self.externs.iter().filter(|used| used.only_for_tests == only_for_tests) {
            let metadata = Some(file.with_extension("rmeta")).filter(|file| self.libraries.contains(file));
            rustc.args([file].into_iter().chain(&metadata).map(|file| format!("--extern={name}={}", file.display())));
        }
    }
}
