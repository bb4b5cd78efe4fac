//! Casebook as a new instructor gets it: installed by cargo, and used as docs/authoring.md says.

use std::path::PathBuf;
use std::{env, fs};

use casebook_tests::{
    Folder, Output, Step, backdate, backdate_tools, checkout, is_incremental, seed_with_tools, steps_of,
};

/// An empty folder in which only Casebook's own crates are left to compile.
fn desk(purpose: &str) -> Folder {
    let desk = Folder::for_building_tools(purpose);
    desk.write(".cargo/config.toml", "[profile.dev.package.\"*\"]\ndebug = false\n");
    desk
}

fn cargo_home() -> PathBuf {
    env::var_os("CARGO_HOME").map_or_else(|| env::home_dir().unwrap().join(".cargo"), PathBuf::from)
}

/// Removes cargo's clones of a repository when dropped, or each run would leave some behind.
struct Clones(String);

impl Drop for Clones {
    fn drop(&mut self) {
        let folders = ["git/db", "git/checkouts"].map(|folder| fs::read_dir(cargo_home().join(folder)));
        for clone in folders.into_iter().flatten().flatten().flatten() {
            if clone.file_name().to_string_lossy().starts_with(&self.0) {
                _ = fs::remove_dir_all(clone.path());
            }
        }
    }
}

/// Runs cargo in `here`, where it installs to the desk and finds the subcommands there.
fn cargo(desk: &Folder, here: &Folder, arguments: &[&str]) -> Output {
    // Cargo looks in its own `bin` first, unless the path gives that a place.
    let path = env::var_os("PATH").unwrap();
    let path = [desk.path("bin")].into_iter().chain(env::split_paths(&path)).chain([cargo_home().join("bin")]);
    let mut command = here.command(env!("CARGO"));
    command.env("CARGO_INSTALL_ROOT", desk.root()).env("PATH", env::join_paths(path).unwrap());
    if arguments[0] == "xtask" && is_incremental() {
        // For the seeded xtask alone, and not for what it builds.
        command.env_remove("CARGO_INCREMENTAL").env("CARGO_BUILD_INCREMENTAL", "false");
        command.arg("--config=build.incremental=true");
    }
    Output::of(command.args(arguments))
}

/// The checkout's files as they are now, committed or not, under a name that nothing else has.
fn copy_of_checkout(desk: &Folder) -> Folder {
    let copy = desk.inside(desk.root().file_name().unwrap());
    let manifest = desk.read(checkout().join("Cargo.toml"));
    for part in fs::read_dir(checkout()).unwrap().map(|entry| entry.unwrap().file_name().display().to_string()) {
        let holds_members = ['"', '/'].iter().any(|end| manifest.contains(&format!("\"{part}{end}")));
        if holds_members || part.starts_with("Cargo.") {
            copy.copy_in(&checkout().join(&part), part);
        }
    }
    copy
}

#[test]
#[ignore = "builds Casebook once more"]
fn the_manual_works_from_a_git_url_to_an_audited_exercise_and_beyond() {
    let desk = desk("manual");
    let repository = copy_of_checkout(&desk);
    let commit = "-c user.name=sample -c user.email=sample@example.com -c commit.gpgsign=false commit -qm sample";
    for arguments in ["init -q", "add .", commit] {
        // A git hook's variables would point git at the real repository.
        let mut git = repository.command("git");
        git.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").env_remove("GIT_WORK_TREE");
        // The same commit each time, of which cargo may have a build.
        git.envs(["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"].map(|name| (name, "2001-01-01T00:00:00Z")));
        Output::of(git.args(arguments.split(' '))).exits(0);
    }
    let url = format!("file:///{}", repository.root().to_string_lossy().replace('\\', "/").trim_start_matches('/'));

    let _clones = Clones(format!("{}-", repository.root().file_name().unwrap().display()));

    let mut here = desk.clone();
    for step in steps_of(&desk.read(checkout().join("docs/authoring.md"))) {
        match step {
            Step::File { path, text, is_added: false } => _ = here.write(path, text),
            Step::File { path, text, is_added: true } => {
                // With the versions that are built already.
                here.write(&path, here.read(&path) + &text).copy_in(&checkout().join("Cargo.lock"), "Cargo.lock");
            }
            Step::Command { words, .. } if words[0] == "cd" => {
                here = here.inside(&words[1]);
                if here.exists("xtask") {
                    // `cargo install` has just compiled these very sources.
                    seed_with_tools(&here, desk.target());
                }
            }
            Step::Command { words, exit, prints } => {
                assert_eq!(words[0], "cargo");
                let arguments: Vec<_> =
                    words[1..].iter().map(|word| if word == "URL" { &*url } else { word }).collect();
                let run = cargo(&desk, &here, &arguments);
                run.exits(exit);
                for line in prints {
                    let is_it = |printed: &str| printed.split_whitespace().eq(line.split_whitespace());
                    run.require(run.stdout.lines().any(is_it), format_args!("the line {line:?}"));
                }
            }
        }
    }

    let course = desk.inside("my-course");
    assert!(
        course.tools() == course.tools_shipped_by(repository.root()),
        "the course carries other tools than the checkout"
    );
    course.write("xtask/src/main.rs", "an older version, which no longer compiles");
    cargo(&desk, &course, &["casebook", "init", "--upgrade"]).exits(0).stdout_has("changed 1 file ");
    assert!(course.tools() == course.tools_shipped_by(repository.root()), "the upgrade did not restore the tools");
}

#[test]
#[ignore = "builds Casebook once more"]
fn the_packages_install_and_start_the_same_course() {
    let desk = desk("packages");
    let copy = copy_of_checkout(&desk);
    // Installing them verifies those that are published.
    copy.cargo(&["package", "--workspace", "--no-verify", "--offline"]).exits(0);
    let version = env!("CARGO_PKG_VERSION");
    let xtask = format!("cargo-casebook-{version}");
    let mut install = ["install", "--debug", "--offline", "--path", &xtask].map(str::to_owned).to_vec();
    // A package has lost the workspace's profiles.
    install.push("--config=profile.dev.package.cargo-casebook.debug=false".to_owned());
    for name in ["casebook-engine", "casebook-rust", "casebook", "casebook-course", "casebook-teach", "cargo-casebook"]
    {
        let package = desk.target().join(format!("package/{name}-{version}.crate"));
        desk.run("tar", &["-xzf", package.to_str().unwrap()]).exits(0);
        let unpacked = desk.path(format!("{name}-{version}"));
        backdate(&unpacked);
        if name != "cargo-casebook" {
            install.push(format!("--config=patch.crates-io.{name}.path='{}'", unpacked.display()));
        }
    }
    cargo(&desk, &desk, &install.iter().map(String::as_str).collect::<Vec<_>>()).exits(0);

    cargo(&desk, &desk, &["casebook", "init", "course"]).exits(0);
    let course = desk.inside("course");
    // So its xtask is the one that the test above compiles and runs.
    assert!(course.tools() == course.tools_shipped_by(copy.root()), "the course carries other tools than the checkout");
    backdate_tools(&course);
    course.cargo(&["test", "--locked"]).exits(0).stdout_has("word-count::transcript");
    course.remove("harness/src/lib.rs");
    cargo(&desk, &course, &["casebook", "init", "--upgrade"]).exits(0).stdout_has("changed 1 file ");
    assert!(course.tools() == course.tools_shipped_by(copy.root()), "the upgrade did not restore the tools");
}
