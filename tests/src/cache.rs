//! What all the tests build once: the xtask, and the harness with its dependencies.
//!
//! Each folder under test has a target folder of its own, so that builds neither collide nor wait
//! for cargo's lock. It starts as links into one warm target folder.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::command::{self, CARGO};
use crate::{Course, Folder, Output, checkout, course};

/// The compiler replaces these and never writes into them, so a hard link is safe.
const LINKED: &[&str] = &["rlib", "rmeta", "so", "dylib", "dll"];

/// In a course's target folder.
pub const TRIAL: &str = "casebook/trial";

/// Taken from where this test is, `TARGET/PROFILE/deps/TEST`, which honours every way to set it.
static TARGET: LazyLock<PathBuf> = LazyLock::new(|| {
    let test = std::env::current_exe().expect("the test's own path");
    test.ancestors().nth(3).expect("the test is in a target folder").to_owned()
});

/// Cargo's messages from building the xtask.
static XTASK_BUILD: LazyLock<Output> = LazyLock::new(|| {
    let mut build = command::clean(CARGO);
    build.current_dir(checkout()).env("CARGO_TARGET_DIR", &*TARGET);
    Output::of(build.args(["build", "-p", "cargo-casebook", "--message-format=json-render-diagnostics"]))
});

static XTASK: LazyLock<PathBuf> = LazyLock::new(|| XTASK_BUILD.executable());

static WARM: LazyLock<PathBuf> = LazyLock::new(|| {
    let root = home().join("warm-course");
    let target = home().join("warm-target");
    let lock = lock_file("build");
    lock.lock().expect("the cache's lock");
    let package = "[package]\nname = \"warm\"\nedition = \"2024\"\n\n[dependencies]\ncasebook.workspace = true\n\n";
    fs::create_dir_all(root.join("src")).expect("the warm course's folder");
    fs::write(root.join("Cargo.toml"), package.to_owned() + &course::manifest()).expect("the warm manifest");
    fs::write(root.join("src/lib.rs"), "").expect("the warm library");
    fs::copy(checkout().join("Cargo.lock"), root.join("Cargo.lock")).expect("the warm lock file");
    let mut build = command::clean(CARGO);
    Output::of(build_in(&mut build, &target).current_dir(&root).args(["build", "--profile=test"])).exits(0);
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

/// The xtask of this checkout, up to date.
pub fn xtask_binary() -> &'static Path {
    &XTASK
}

/// Sends the builds that `command` makes to `target`, with the settings of the warm build.
pub fn build_in<'a>(command: &'a mut std::process::Command, target: &Path) -> &'a mut std::process::Command {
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
    }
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

/// Fills the folder in which `handout` tries its work.
pub fn seed_trial(trial: &Path) {
    let warm = &*WARM_TRIAL;
    let lock = lock_file("trial");
    lock.lock_shared().expect("the cache's lock");
    seed_from(warm, trial);
}

fn seed_from(warm: &Path, folder: &Path) {
    for entry in WalkDir::new(warm) {
        let entry = entry.expect("an entry of the warm folder");
        let to = folder.join(entry.path().strip_prefix(warm).expect("a path in the walk"));
        let done = if entry.file_type().is_dir() { fs::create_dir_all(&to) } else { seed_file(entry.path(), &to) };
        done.unwrap_or_else(|error| panic!("cannot seed {}: {error}", to.display()));
    }
}

/// Adds the xtask's dependencies to a seeded target folder, from the checkout's own build.
pub fn seed_with_xtask_dependencies(target: &Path) {
    seed_with_packages_from("registry", target);
}

/// Adds the checkout's build of the harness and the xtask too, for a course that carries the very same sources.
///
/// Cargo takes it only for a build that is incremental, as the checkout's is.
#[track_caller]
pub fn seed_with_tools(course: &Folder, target: &Path) {
    assert!(course.tools() == course.tools_shipped_by(checkout()), "its tools are not the checkout's");
    backdate_tools(course);
    seed_with_packages_from("path", target);
}

fn seed_with_packages_from(source: &str, target: &Path) {
    let source = format!(r#""package_id":"{source}+"#);
    // Each file of a unit has the unit's hash in its path. Other builds may be writing the rest.
    let messages = XTASK_BUILD.exits(0).stdout.lines().filter(|line| line.contains(&source));
    let is_hash = |word: &&str| word.len() == 16 && word.chars().all(|c| c.is_ascii_hexdigit());
    let hashes: HashSet<_> = messages.flat_map(|line| line.split(['-', '.', '/', '\\'])).filter(is_hash).collect();
    for folder in ["debug/.fingerprint", "debug/build", "debug/deps"] {
        let units = WalkDir::new(TARGET.join(folder)).min_depth(1).into_iter().filter_entry(|entry| {
            entry.depth() > 1 || entry.file_name().to_string_lossy().split(['-', '.']).any(|word| hashes.contains(word))
        });
        for entry in units.map(|entry| entry.expect("an entry of the target folder")) {
            let to = target.join(entry.path().strip_prefix(&*TARGET).expect("a path in the walk"));
            // Both builds may have a unit, and one that is older than its dependencies is built again.
            if to.is_file() {
                fs::remove_file(&to).expect("a seeded file to replace");
            }
            let done = if entry.file_type().is_dir() { fs::create_dir_all(&to) } else { seed_file(entry.path(), &to) };
            done.unwrap_or_else(|error| panic!("cannot seed {}: {error}", to.display()));
        }
    }
}

fn seed_file(from: &Path, to: &Path) -> std::io::Result<()> {
    let is_linked = from.extension().is_some_and(|extension| LINKED.iter().any(|linked| extension == *linked));
    let is_build_script = from.file_name().is_some_and(|name| {
        let name = name.to_string_lossy().replace('_', "-");
        name.starts_with("build-script-") && !name.ends_with(".d")
    });
    if (is_linked || is_build_script) && fs::hard_link(from, to).is_ok() {
        return Ok(());
    }
    fs::copy(from, to)?;
    // Cargo judges freshness by these times.
    File::options().write(true).open(to)?.set_modified(fs::metadata(from)?.modified()?)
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
