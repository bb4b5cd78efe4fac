//! What all the tests build once: the xtask, and the harness with its dependencies.
//!
//! Each folder under test has a target folder of its own, so that builds neither collide nor wait
//! for cargo's lock. It starts as links into one warm target folder.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::command::{self, CARGO};
use crate::seeding::{seed_from, seed_units};
use crate::{Course, Folder, Output, checkout, course};

/// In a course's target folder.
pub const TRIAL: &str = "casebook/trial";

/// With these, cargo gives each unit a folder of its own, as it does by default from 1.100.
pub const NEW_LAYOUT: [(&str, &str); 2] = [("RUSTC_BOOTSTRAP", "1"), ("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT", "true")];

/// Taken from where this test is, `TARGET/PROFILE/deps/TEST`, which honours every way to set it.
static TARGET: LazyLock<PathBuf> = LazyLock::new(|| {
    let test = std::env::current_exe().expect("the test's own path");
    test.ancestors().nth(3).expect("the test is in a target folder").to_owned()
});

static XTASK_BUILD: LazyLock<Output> = LazyLock::new(|| build_in_the_checkout("cargo-casebook"));

/// The harness's dependencies have fewer features on their own than beside the xtask's.
static HARNESS_BUILD: LazyLock<Output> = LazyLock::new(|| build_in_the_checkout("casebook"));

static XTASK: LazyLock<PathBuf> = LazyLock::new(|| {
    XTASK_BUILD.executable().with_file_name(format!("cargo-casebook{}", std::env::consts::EXE_SUFFIX))
});

static WARM: LazyLock<PathBuf> = LazyLock::new(|| {
    let target = home().join("warm-target");
    let lock = lock_file("build");
    lock.lock().expect("the cache's lock");
    if !target.exists() {
        seed_units(&HARNESS_BUILD, "registry", &TARGET, &target);
    }
    build_the_harness("warm-course", &target, &[]);
    target
});

static WARM_UNDER_NEW_LAYOUT: LazyLock<PathBuf> = LazyLock::new(|| {
    let target = home().join("warm-new-layout-target");
    let lock = lock_file("new-layout");
    lock.lock().expect("the cache's lock");
    build_the_harness("warm-new-layout-course", &target, &NEW_LAYOUT);
    target
});

/// What a handout's trial leaves behind: its own copy of the harness, built.
static WARM_TRIAL: LazyLock<PathBuf> = LazyLock::new(|| {
    let lock = lock_file("trial");
    lock.lock().expect("the cache's lock");
    let kept = home().join("warm-trial");
    let course = Course::new();
    let handout = Folder::empty();
    course.add_sample("week-01/warm");
    let trial = course.target().join(TRIAL);
    if kept.exists() {
        seed_from(&kept, &trial);
    } else {
        seed(&trial.join("target"));
    }
    course.xtask(&["handout", &handout.root().to_string_lossy()]).exits(0);
    _ = fs::remove_dir_all(&kept);
    fs::rename(trial, &kept).expect("the warm trial's place");
    kept
});

/// Gives cargo's messages.
fn build_in_the_checkout(package: &str) -> Output {
    Output::of(in_the_checkout(CARGO).args(["build", "-p", package, "--message-format=json-render-diagnostics"]))
}

/// Gives a command that runs in the checkout. Another setting there would rebuild what all the tests are seeded from.
pub fn in_the_checkout(program: impl AsRef<OsStr>) -> Command {
    let mut command = command::clean(program);
    as_the_checkout_builds(&mut command).current_dir(checkout()).env("CARGO_TARGET_DIR", &*TARGET);
    command
}

fn build_the_harness(course_name: &str, target: &Path, variables: &[(&str, &str)]) {
    let root = home().join(course_name);
    let package = "[package]\nname = \"warm\"\nedition = \"2024\"\n\n[dependencies]\ncasebook.workspace = true\n\n";
    fs::create_dir_all(root.join("src")).expect("the warm course's folder");
    fs::write(root.join("Cargo.toml"), package.to_owned() + &course::manifest()).expect("the warm manifest");
    fs::write(root.join("src/lib.rs"), "").expect("the warm library");
    fs::copy(checkout().join("Cargo.lock"), root.join("Cargo.lock")).expect("the warm lock file");
    let mut build = command::clean(CARGO);
    build_in(&mut build, target).current_dir(&root).envs(variables.iter().copied());
    Output::of(build.args(["build", "--profile=test"])).exits(0);
}

/// Whether the checkout is built incrementally, as it is unless `CARGO_INCREMENTAL` is 0.
pub fn is_incremental() -> bool {
    std::env::var_os("CARGO_INCREMENTAL").is_none_or(|value| value != "0")
}

/// Makes the builds of `command` as incremental as the checkout's, without which cargo would not take that one's units.
pub fn as_the_checkout_builds(command: &mut Command) -> &mut Command {
    command.env("CARGO_INCREMENTAL", if is_incremental() { "1" } else { "0" })
}

/// The xtask of this checkout, up to date.
pub fn xtask_binary() -> &'static Path {
    &XTASK
}

/// Sends the builds that `command` makes to `target`, with the settings of the warm build.
pub fn build_in<'a>(command: &'a mut Command, target: &Path) -> &'a mut Command {
    command.env("CARGO_TARGET_DIR", target).env("CARGO_INCREMENTAL", "0")
}

/// A new target folder in which the harness is built already.
pub fn seeded_target() -> TempDir {
    LazyLock::force(&WARM);
    let target = tempfile::Builder::new().prefix("target-").tempdir_in(home()).expect("a target folder");
    seed(target.path());
    target
}

/// A new target folder in which a handout's own copy of the harness is built already.
pub fn seeded_target_for_a_handout() -> TempDir {
    let warm = WARM_TRIAL.join("target");
    let target = tempfile::Builder::new().prefix("target-").tempdir_in(home()).expect("a target folder");
    let lock = lock_file("trial");
    lock.lock_shared().expect("the cache's lock");
    seed_from(&warm, target.path());
    target
}

/// A target folder that every run of the tests uses for `purpose`.
pub fn lasting_target(purpose: &str) -> PathBuf {
    let target = home().join(format!("lasting-{purpose}"));
    if !target.exists() {
        seed(&target);
        seed_with_xtask_dependencies(&target);
    }
    target
}

/// A new target folder in which the harness is built already, under cargo's new layout.
pub fn seeded_target_under_new_layout() -> TempDir {
    let warm = &*WARM_UNDER_NEW_LAYOUT;
    let target = tempfile::Builder::new().prefix("target-").tempdir_in(home()).expect("a target folder");
    let lock = lock_file("new-layout");
    lock.lock_shared().expect("the cache's lock");
    seed_from(warm, target.path());
    target
}

/// A name for `purpose` that stays the same for as long as the tools' sources do, and a target folder that is kept as long.
pub fn kept_target(purpose: &str) -> (String, PathBuf) {
    let sources = ["harness", "xtask", ".cargo", "Cargo.toml", "Cargo.lock"].map(|part| checkout().join(part));
    let state =
        casebook_engine::hash::quick_hash(sources.iter().flat_map(|part| casebook_engine::paths::files_under(part)));
    let name = format!("{purpose}-{state:x}");
    let all = home().join(purpose);
    let target = all.join(&name);
    if !target.join("seeded").exists() {
        _ = fs::remove_dir_all(&all);
        LazyLock::force(&WARM);
        seed(&target);
        seed_with_xtask_dependencies(&target);
        fs::write(target.join("seeded"), "").expect("a mark on the target folder");
    }
    (name, target)
}

/// Cargo judges freshness by times, so it will take an earlier build of the harness and the xtask in `course`.
pub fn backdate_tools(course: &Folder) {
    ["harness", "xtask", ".cargo"].iter().for_each(|tool| backdate(&course.path(tool)));
}

pub fn backdate(folder: &Path) {
    let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1 << 30);
    for entry in WalkDir::new(folder).into_iter().flatten() {
        // Where a folder cannot be opened so, cargo only has more to build.
        _ = File::open(entry.path()).and_then(|file| file.set_modified(long_ago));
    }
}

/// Fills an empty target folder.
pub fn seed(target: &Path) {
    let warm = &*WARM;
    let lock = lock_file("build");
    lock.lock_shared().expect("the cache's lock");
    seed_from(warm, target);
}

/// Fills the folder of a `target` folder in which `handout` tries its work.
pub fn seed_trial(target: &Path) {
    let warm = &*WARM_TRIAL;
    let lock = lock_file("trial");
    lock.lock_shared().expect("the cache's lock");
    seed_from(warm, &target.join(TRIAL));
}

/// Adds the xtask's dependencies to a seeded target folder, from the checkout's own build.
pub fn seed_with_xtask_dependencies(target: &Path) {
    seed_units(&XTASK_BUILD, "registry", &TARGET, target);
}

/// Adds the checkout's build of the harness and the xtask too, for a course that carries the very same sources.
///
/// Cargo takes it only for a command that builds [`as_the_checkout_builds`].
#[track_caller]
pub fn seed_with_tools(course: &Folder, target: &Path) {
    assert!(course.tools() == course.tools_shipped_by(checkout()), "its tools are not the checkout's");
    backdate_tools(course);
    for build in [&XTASK_BUILD, &HARNESS_BUILD] {
        seed_units(build, "path", &TARGET, target);
    }
}

fn home() -> PathBuf {
    TARGET.join("e2e")
}

/// A lock on a file, since nextest runs each test in a process of its own.
fn lock_file(name: &str) -> File {
    fs::create_dir_all(home()).expect("the cache's folder");
    File::options()
        .create(true)
        .truncate(false)
        .write(true)
        .open(home().join(format!("{name}.lock")))
        .expect("the cache's lock file")
}
