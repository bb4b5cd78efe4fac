//! Works out a recipe from cargo's report.

use std::cell::LazyCell;
use std::io;
use std::path::Path;

use casebook_engine::home::Home;
use casebook_engine::table::MAX_FILE_BYTES;
use casebook_engine::text;
use casebook_engine::tree::name_in;

use super::command::{TEST_TARGET, command};
use super::package::{Package, Target};
use super::report::{Artifact, Report, Script};
use crate::adopted::{Adopted, Binary};
use crate::native::NativeFolder;
use crate::{Extern, FORMATTER_SETTINGS, Recipe, Toolchain, freshness};

/// A library, and the file that rustc would be given to link it.
type Library<'a> = (&'a Artifact, &'a Path);

impl Report {
    /// Works out the recipe of an exercise, which need not have compiled. It may use none of the `exercises`, whose
    /// libraries hold answers.
    pub fn recipe(
        &self,
        home: &Home,
        package: &Package,
        exercises: &[String],
        toolchain: &Toolchain,
    ) -> io::Result<Recipe> {
        let refusal = |cause: &str| io::Error::other(format!("{} {cause}\n{}", home.name, self.stderr).trim_end());
        if package.targets.iter().any(|target| target.is("custom-build")) {
            return Err(refusal("has a build script, and only cargo can run one"));
        }
        let is_adopted = home.conventions.is_adopted();
        let library = package.targets.iter().find(|it| it.is_library());
        if library.is_none() && !is_adopted {
            return Err(refusal("has no library"));
        }
        let (settings, permissions) = package.settings().map_err(|cause| refusal(&cause))?;
        let test = package.targets.iter().find(|target| target.name == TEST_TARGET && target.is("test"));
        let test = test.ok_or_else(|| refusal("has no test target"))?;
        let linkable = self.artifacts.iter().filter_map(|artifact| Some((artifact, artifact.linkable()?)));
        let (own, mut libraries): (Vec<_>, Vec<_>) = linkable.partition(|(it, _)| it.package_id == package.id);
        libraries.retain(|(artifact, _)| !exercises.contains(&artifact.package_id));
        let externs = self.externs(home, package, &libraries).map_err(|cause| refusal(&cause))?;
        let mut flags = vec![format!("--edition={}", package.edition)];
        if let Some(name) = self.setting("CASEBOOK_TARGET") {
            flags.push(format!("--target={name}"));
        }
        let mut also_read = Vec::new();
        if let Some((Artifact { profile, .. }, file)) = own.first() {
            flags.push(format!("-Copt-level={}", profile.opt_level));
            flags.push(format!("-Coverflow-checks={}", profile.overflow_checks));
            flags.push(format!("-Cdebug-assertions={}", profile.debug_assertions));
            if let Some(built) = freshness::Artifact::of(file, &home.dir)? {
                also_read.extend(built.sources());
            }
        }
        let features =
            own.first().map_or_else(|| package.default_features(), |(artifact, _)| artifact.features.clone());
        flags.extend(features.iter().map(|feature| format!("--cfg=feature=\"{feature}\"")));
        if libraries.iter().any(|(artifact, _)| artifact.target.is("dylib")) {
            flags.extend(["-Cprefer-dynamic", "-Crpath"].map(str::to_owned));
        }
        // Cargo's paths may differ from the home's by a link.
        let named = |target: &Target| {
            let inside = package.manifest_path.parent().and_then(|dir| target.src_path.strip_prefix(dir).ok());
            name_in(&home.root, &home.dir.join(inside.unwrap_or(&target.src_path)))
        };
        let files = libraries.into_iter().flat_map(|(artifact, file)| [file].into_iter().chain(artifact.metadata()));
        let binaries = package.targets.iter().filter(|target| target.is("bin"));
        let binaries = binaries.map(|target| Binary { name: target.name.clone(), source: named(target) }).collect();
        let formatter_settings = text::read(&home.root.join(FORMATTER_SETTINGS), MAX_FILE_BYTES).unwrap_or_default();
        let mut recipe = Recipe {
            toolchain: toolchain.clone(),
            // The task may be to add the library, which cargo then names after the package.
            library: library.map_or(home.name.replace('-', "_"), |library| library.name.clone()),
            library_source: library.map_or(home.relative(&home.dir.join("src/lib.rs")), named),
            added_dependencies: Vec::new(),
            adopted: is_adopted.then_some(Adopted { binaries, data: settings.data, blanks: settings.blanks }),
            permissions,
            edition: package.edition.clone(),
            formatter_settings,
            test_source: named(test),
            externs,
            libraries: files.map(Path::to_owned).collect(),
            shared_libraries: self.folders_of_shared_libraries(),
            native_folders: self.scripts.iter().flat_map(|script| self.native_folders(script)).collect(),
            flags,
            linker: self.setting("CASEBOOK_RUSTC_LINKER"),
            variables: package.variables(),
            root: home.root.clone(),
            dir: home.dir.clone(),
            also_read,
        };
        // Its tests are built by this recipe, so a student hears at once of a dependency that grading lacks.
        if let Some(handout) = home.handed_out().filter(|_| is_adopted) {
            recipe.keep_to(handout);
        }
        Ok(recipe)
    }

    /// Reads a part of cargo's configuration, which the harness's build script passes on.
    fn setting(&self, name: &str) -> Option<String> {
        let mut settings = self.scripts.iter().flat_map(|script| &script.env);
        settings.find(|(its_name, _)| its_name == name).map(|(_, value)| value.clone())
    }

    fn externs(&self, home: &Home, package: &Package, libraries: &[Library]) -> Result<Vec<Extern>, String> {
        let platform = self.setting("CASEBOOK_TARGET");
        // With `build.target`, what macros need is built once more, outside the folder that is named after the target.
        let is_for_target = |file: &Path| platform.as_ref().is_some_and(|name| file.iter().any(|part| part == &**name));
        let last_command = LazyCell::new(|| self.last_command(home, package));
        let is_cargos_choice =
            |file: &Path| file.file_stem().is_some_and(|stem| last_command.contains(&*stem.to_string_lossy()));
        let mut externs = Vec::new();
        for dependency in package.dependencies.iter().filter(|it| it.kind.as_deref() != Some("build")) {
            let builds: Vec<_> = libraries.iter().filter(|(artifact, _)| artifact.satisfies(dependency)).collect();
            let has_several = builds.len() > 1;
            let chosen =
                builds.into_iter().max_by_key(|(_, file)| (has_several && is_cargos_choice(file), is_for_target(file)));
            match chosen {
                Some((artifact, file)) => externs.push(Extern {
                    name: dependency.rename.as_ref().unwrap_or(&artifact.target.name).replace('-', "_"),
                    only_for_tests: dependency.kind.as_deref() == Some("dev"),
                    file: file.to_path_buf(),
                }),
                None if dependency.optional || dependency.target.is_some() => {}
                None => {
                    return Err(format!("needs `{}`, which is an exercise or was not built", dependency.name));
                }
            }
        }
        Ok(externs)
    }

    /// Finds how cargo calls rustc on the exercise's test, or on its library if that does not compile.
    ///
    /// A crate that a macro or a build script uses too is built twice, with other features. Cargo's messages do not
    /// say which build is whose, but its commands do. Rustc is asked only for its version, so it builds nothing.
    fn last_command(&self, home: &Home, package: &Package) -> String {
        let mut cargo = command(&home.dir);
        cargo.args(["rustc", "--verbose", "--profile=test", "--test", TEST_TARGET, "--package", &package.id]);
        if let Some(folder) = &self.target_folder {
            cargo.arg("--target-dir").arg(folder);
        }
        let printed = cargo.args(["--", "--version"]).output().map(|output| output.stderr).unwrap_or_default();
        let printed = String::from_utf8_lossy(&printed);
        printed.lines().rfind(|line| line.contains("--crate-name")).unwrap_or_default().to_owned()
    }

    fn native_folders(&self, script: &Script) -> Vec<NativeFolder> {
        let of_its_package = self.artifacts.iter().find(|artifact| artifact.package_id == script.package_id);
        let mut own_folders = vec![&*script.out_dir];
        if let Some(folder) = of_its_package.and_then(|artifact| artifact.manifest_path.parent()) {
            own_folders.push(folder);
        }
        script.linked_paths.iter().map(|reported| NativeFolder::new(reported, &own_folders)).collect()
    }
}
