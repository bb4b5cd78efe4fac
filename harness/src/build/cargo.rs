//! What cargo says of an exercise, and the recipe that follows from it.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use semver::VersionReq;
use serde::Deserialize;

use super::{Extern, Recipe, Toolchain, failed, name_in};
use crate::freshness;
use crate::home::Home;

/// The name of an exercise's test target.
pub const TEST_TARGET: &str = "cases";

#[derive(Deserialize)]
pub struct Package {
    id: String,
    version: String,
    edition: String,
    manifest_path: PathBuf,
    targets: Vec<Target>,
    dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
    src_path: PathBuf,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    req: String,
    kind: Option<String>,
    rename: Option<String>,
    optional: bool,
    target: Option<String>,
    path: Option<PathBuf>,
}

#[derive(Deserialize)]
pub struct Artifact {
    package_id: String,
    manifest_path: PathBuf,
    target: Target,
    profile: Profile,
    features: Vec<String>,
    filenames: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Profile {
    opt_level: String,
    overflow_checks: bool,
    debug_assertions: bool,
}

/// What a build script reported. The harness's own passes on some of cargo's configuration.
#[derive(Deserialize)]
pub struct Script {
    env: Vec<(String, String)>,
}

/// Cargo, in `root`.
pub fn command(root: &Path) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(root);
    command
}

/// Builds the test targets of the packages that are then named, and reports in JSON.
pub fn build_command(root: &Path) -> Command {
    let mut command = command(root);
    command.args(["build", "--quiet", "--keep-going", "--profile=test"]);
    command.args(["--test", TEST_TARGET, "--message-format=json-diagnostic-rendered-ansi"]);
    command
}

/// For a test binary, which cargo tells nothing of how it was built.
pub(crate) fn ask_for_recipe(home: &Home) -> io::Result<Recipe> {
    #[derive(Deserialize)]
    struct Metadata {
        packages: Vec<Package>,
    }
    let run = |command: &mut Command| command.output().map_err(|error| failed("start cargo", &error));
    let output = run(command(&home.dir).args(["metadata", "--no-deps", "--format-version=1"]))?;
    let packages = serde_json::from_slice(&output.stdout).map_or(Vec::new(), |it: Metadata| it.packages);
    let is_own = |it: &Package| it.manifest_path.canonicalize().ok() == home.dir.join("Cargo.toml").canonicalize().ok();
    let package = packages.into_iter().find(is_own).ok_or_else(|| {
        io::Error::other(format!("cargo does not list {}\n{}", home.name, String::from_utf8_lossy(&output.stderr)))
    })?;
    let output = run(build_command(&home.dir).args(["--package", &package.id]))?;
    let lines = output.stdout.split(|byte| *byte == b'\n');
    let artifacts: Vec<_> = lines.clone().filter_map(|line| serde_json::from_slice(line).ok()).collect();
    let scripts: Vec<_> = lines.filter_map(|line| serde_json::from_slice(line).ok()).collect();
    recipe(home, &package, &artifacts, &scripts, &Toolchain::of(&home.root)?)
        .map_err(|error| io::Error::other(format!("{error}\n{}", String::from_utf8_lossy(&output.stderr))))
}

/// The exercise itself need not be among the `artifacts`.
pub fn recipe(
    home: &Home,
    package: &Package,
    artifacts: &[Artifact],
    scripts: &[Script],
    toolchain: &Toolchain,
) -> io::Result<Recipe> {
    let refusal = |cause: &str| io::Error::other(format!("{} {cause}", home.name));
    if package.targets.iter().any(|target| target.is("custom-build")) {
        return Err(refusal("has a build script, and only cargo can run one"));
    }
    let library = package.targets.iter().find(|it| it.is_library()).ok_or_else(|| refusal("has no library"))?;
    let test = package.targets.iter().find(|target| target.name == TEST_TARGET && target.is("test"));
    let test = test.ok_or_else(|| refusal("has no test target"))?;
    let linkable = artifacts.iter().filter_map(|artifact| Some((artifact, artifact.linkable()?)));
    let (own, libraries): (Vec<_>, Vec<_>) = linkable.partition(|(artifact, _)| artifact.package_id == package.id);
    let setting = |name: &str| scripts.iter().flat_map(|it| &it.env).find(|it| it.0 == name).map(|it| it.1.clone());
    let platform = setting("CASEBOOK_TARGET");
    // With `build.target`, what macros need is built once more, outside the folder that is named after the target.
    let is_for_target = |file: &Path| platform.as_ref().is_some_and(|name| file.iter().any(|part| part == &**name));
    let mut externs = Vec::new();
    for dependency in package.dependencies.iter().filter(|it| it.kind.as_deref() != Some("build")) {
        let builds = libraries.iter().filter(|(artifact, _)| artifact.satisfies(dependency));
        match builds.max_by_key(|(_, file)| is_for_target(file)) {
            Some((artifact, file)) => externs.push(Extern {
                name: dependency.rename.as_ref().unwrap_or(&artifact.target.name).replace('-', "_"),
                only_for_tests: dependency.kind.as_deref() == Some("dev"),
                file: file.to_path_buf(),
            }),
            None if dependency.optional || dependency.target.is_some() => {}
            None => {
                return Err(refusal(&format!("needs `{}`, which is an exercise or was not built", dependency.name)));
            }
        }
    }
    let (mut flags, mut also_read) = (vec![format!("--edition={}", package.edition)], Vec::new());
    flags.extend(platform.iter().map(|name| format!("--target={name}")));
    if let Some((Artifact { profile, features, .. }, file)) = own.first() {
        flags.push(format!("-Copt-level={}", profile.opt_level));
        flags.push(format!("-Coverflow-checks={}", profile.overflow_checks));
        flags.push(format!("-Cdebug-assertions={}", profile.debug_assertions));
        flags.extend(features.iter().map(|feature| format!("--cfg=feature=\"{feature}\"")));
        also_read.extend(freshness::Artifact::of(file, &home.dir)?.iter().flat_map(freshness::Artifact::sources));
    }
    if libraries.iter().any(|(artifact, _)| artifact.target.is("dylib")) {
        flags.extend(["-Cprefer-dynamic", "-Crpath"].map(str::to_owned));
    }
    // Cargo's paths may differ from the home's by a link.
    let named = |target: &Target| {
        let inside = package.manifest_path.parent().and_then(|dir| target.src_path.strip_prefix(dir).ok());
        name_in(&home.root, &home.dir.join(inside.unwrap_or(&target.src_path)))
    };
    let files = libraries.into_iter().flat_map(|(artifact, file)| [file].into_iter().chain(artifact.metadata()));
    Ok(Recipe {
        toolchain: toolchain.clone(),
        library: library.name.clone(),
        library_source: named(library),
        test_source: named(test),
        externs,
        libraries: files.map(Path::to_owned).collect(),
        flags,
        linker: setting("CASEBOOK_RUSTC_LINKER"),
        package: home.name.clone(),
        version: package.version.clone(),
        root: home.root.clone(),
        dir: home.dir.clone(),
        also_read,
    })
}

impl Target {
    fn is(&self, kind: &str) -> bool {
        self.kind.iter().any(|it| it == kind)
    }

    fn is_library(&self) -> bool {
        self.is("lib") || self.is("rlib")
    }
}

impl Artifact {
    /// The file that rustc would be given to link it.
    fn linkable(&self) -> Option<&Path> {
        let is_shared = self.target.is("proc-macro") || self.target.is("dylib");
        self.file(if is_shared { std::env::consts::DLL_EXTENSION } else { "rlib" })
    }

    /// Some versions of cargo leave this out of the library itself.
    fn metadata(&self) -> Option<&Path> {
        self.file("rmeta")
    }

    fn file(&self, wanted: &str) -> Option<&Path> {
        self.filenames.iter().map(PathBuf::as_path).find(|file| file.extension().is_some_and(|it| it == wanted))
    }

    fn satisfies(&self, dependency: &Dependency) -> bool {
        if let Some(folder) = &dependency.path {
            return self.manifest_path.parent() == Some(folder);
        }
        // Asking cargo would have it download what the whole workspace needs.
        // An id ends in `#NAME@VERSION`, or in `/NAME#VERSION`.
        let (source, fragment) = self.package_id.rsplit_once('#').unwrap_or_default();
        let (name, version) =
            fragment.split_once('@').unwrap_or((source.rsplit('/').next().unwrap_or_default(), fragment));
        let wanted = VersionReq::parse(&dependency.req).ok().zip(version.parse().ok());
        name == dependency.name && wanted.is_some_and(|(wanted, version)| wanted.matches(&version))
    }
}
