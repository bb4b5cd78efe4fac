//! What is run is what the files say now, in every profile.

use std::fs::File;
use std::path::Path;
use std::time::{Duration, SystemTime};

use casebook_tests::{Course, Exercise, Output, SAMPLE_TRANSCRIPT, xtask_binary};
use serde_json::json;

/// As unzipping and `cp -p` do.
fn replace_with_older(exercise: &Exercise, path: &str, old: &str, new: &str) {
    exercise.replace(path, old, new);
    let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
    File::options().write(true).open(exercise.path(path)).unwrap().set_modified(long_ago).unwrap();
}

#[test]
fn tables_and_fixtures_change_without_a_recompile() {
    let course = Course::new();
    let exercise = course.add_sample("week-01/doubling");
    course.cargo(&["test"]).exits(0).stderr_has("Compiling doubling");
    let case = json!({"id": "from-a-file", "input": {"$file": "number.json"}, "expected": 4});
    course.write("fixtures/number.json", "2");
    let exercise = exercise.table("added", json!({"function": "double", "hidden": true, "cases": [case]}));
    course.cargo(&["test"]).exits(0).stdout_has("11 passed").lacks("Compiling");
    course.write("fixtures/number.json", "-2");
    course.cargo(&["test", "--", "added"]).fails_only(&["doubling::repaired::added::from-a-file"]).lacks("Compiling");
    exercise.replace("cases/added.json", "4", "-4");
    course.cargo(&["test", "--", "added"]).fails_only(&["doubling::candidate::added::from-a-file"]).lacks("Compiling");
}

#[test]
fn cargo_test_never_reports_on_code_that_an_older_file_replaced() {
    let course = Course::new();
    let exercise = course.add_sample("неделя 1/doubling");
    let refuses_once = |path: &str, then_exits: i32| {
        course.cargo(&["test"]).exits(101).stdout_is("").stderr_has(&format!("{path} has changed"));
        course.cargo(&["test"]).exits(then_exits).stdout_has("running 9 tests");
    };
    course.cargo(&["test"]).exits(0);
    replace_with_older(&exercise, "src/repaired.rs", "n * 2", "n + 2");
    refuses_once("src/repaired.rs", 101);
    replace_with_older(&exercise, "src/repaired.rs", "n + 2", "n * 2");
    refuses_once("src/repaired.rs", 0);
    replace_with_older(&exercise, "tests/cases.rs", "double(n) }", "double(n) + 1 }");
    refuses_once("tests/cases.rs", 101);
}

#[cfg(unix)]
#[test]
fn a_build_that_was_never_run_is_found_stale_too() {
    let course = Course::new();
    let exercise = course.add_sample("week-01/doubling");
    course.cargo(&["test", "--no-run"]).exits(0);
    replace_with_older(&exercise, "src/repaired.rs", "n * 2", "n + 2");
    course.cargo(&["test"]).exits(101).stdout_is("").stderr_has("src/repaired.rs has changed");
}

#[test]
#[ignore = "builds the harness once more"]
fn nor_when_cargo_gives_each_unit_its_own_folder() {
    let course = Course::under_new_layout();
    let exercise = course.add_sample("week-01/doubling");
    course.cargo(&["test"]).exits(0).lacks("/deps/");
    replace_with_older(&exercise, "src/repaired.rs", "n * 2", "n * n");
    course.cargo(&["test"]).exits(101).stdout_is("").stderr_has("src/repaired.rs has changed");
    course.cargo(&["test"]).exits(101).stdout_has("running 9 tests");
    replace_with_older(&exercise, "src/repaired.rs", "n * n", "n * 2");
    course.xtask(&["demo", "doubling"]).exits(0).stdout_is(SAMPLE_TRANSCRIPT);
}

#[test]
fn a_test_binary_that_cannot_tell_what_it_was_built_from_runs_nothing() {
    let course = Course::new();
    course.add_sample("week-01/doubling");
    let binary = course.test_binary("doubling");
    let builds = std::fs::read_dir(binary.parent().unwrap()).unwrap().map(|entry| entry.unwrap().path());
    let library: Vec<_> = builds.filter(|path| path.to_string_lossy().contains("libdoubling-")).collect();
    library.iter().for_each(|path| std::fs::remove_file(path).unwrap());
    course.run(&binary, &[]).exits(101).stdout_is("").stderr_has("cannot tell whether this build is up to date");
    course.cargo(&["test"]).exits(0);
}

/// As in a Docker layer, where each file is also made anew.
#[test]
fn whole_seconds_are_enough_to_tell_a_fresh_build_from_a_stale_one() {
    let course = Course::new();
    let exercise = course.add_sample("week-01/doubling");
    let binary = course.test_binary("doubling");
    course.run(&binary, &[]).exits(0);
    let built = std::fs::read_dir(binary.parent().unwrap()).unwrap().map(|entry| entry.unwrap().path());
    let built = built.filter(|path| ["doubling-", "cases-"].iter().any(|name| path.to_string_lossy().contains(name)));
    for path in built.chain(["src/repaired.rs", "tests/cases.rs"].map(|path| exercise.path(path))) {
        let file = File::open(path).unwrap();
        let since = file.metadata().unwrap().modified().unwrap().duration_since(SystemTime::UNIX_EPOCH).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(since.as_secs())).unwrap();
    }
    course.run(&binary, &[]).exits(0);
    replace_with_older(&exercise, "src/repaired.rs", "n * 2", "n + 2");
    course.run(&binary, &[]).exits(101).stderr_has("src/repaired.rs has changed");
}

#[test]
fn a_shared_crate_that_an_older_file_replaced_is_built_again() {
    let course = Course::new();
    let exercise = course.add_sample("week-01/doubling");
    // The exercise reaches it through another crate, which gives it another name.
    let package = |name: &str| format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n");
    course.write("shared/Cargo.toml", package("factors")).write("shared/src/lib.rs", "pub const FACTOR: i32 = 2;\n");
    let inner = "[dependencies]\ninner = { path = \"../shared\", package = \"factors\" }\n";
    course.write("parts/Cargo.toml", package("shared-parts") + inner).write("parts/src/lib.rs", "pub use inner::*;\n");
    exercise.replace("Cargo.toml", "[dependencies]", "[dependencies]\nshared-parts.path = \"../../../parts\"");
    exercise.replace("src/repaired.rs", "2\n", "shared_parts::FACTOR\n");
    course.cargo(&["test"]).exits(0);
    replace_with_older(&exercise, "../../../shared/src/lib.rs", "= 2", "= 3");
    course.xtask(&["demo", "doubling"]).exits(1).stdout_is("");
    replace_with_older(&exercise, "../../../shared/src/lib.rs", "= 3", "= 2");
    course.cargo(&["test"]).exits(101).stdout_is("").stderr_has("shared/src/lib.rs has changed");
    course.cargo(&["test"]).exits(0);
}

#[test]
fn however_a_shared_crate_is_named_or_reached() {
    let course = Course::new();
    let exercise = course.add_sample("week-01/doubling");
    course.cargo(&["test"]).exits(0);
    // Each has a folder, the rest of its manifest, and a line in the exercise's.
    let crates = [
        ("own-name", "[lib]\nname = \"unlike\"", "own-name.path = \"../../../own-name\""),
        ("quoted", "", "\"quoted\" = { path = \"../../../quoted\" }"),
        ("renamed", "", "alias.workspace = true"),
        ("patched", "[lib]\nname = \"mended\"", "patched = \"0.0.0\""),
        ("macros", "[lib]\nproc-macro = true", "macros.path = \"../../../macros\""),
    ];
    for (name, rest, line) in crates {
        course.write(format!("{name}/Cargo.toml"), format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n{rest}"));
        course.write(format!("{name}/src/lib.rs"), "// Sound.\n");
        exercise.replace("Cargo.toml", "[dependencies]", &format!("[dependencies]\n{line}"));
    }
    let alias = "[workspace.dependencies]\nalias = { path = \"renamed\", package = \"renamed\" }";
    course.replace("Cargo.toml", "[workspace.dependencies]", alias);
    course.write("Cargo.toml", course.read("Cargo.toml") + "[patch.crates-io]\npatched.path = \"patched\"\n");
    let test = || course.cargo(&["test", "--offline"]);
    test().exits(0);
    for (name, ..) in crates {
        let source = format!("{name}/src/lib.rs");
        replace_with_older(&exercise, &format!("../../../{source}"), "// Sound.", "Broken.");
        test().exits(101).stdout_is("").stderr_has(&format!("{source} has changed"));
        course.write(&source, "// Sound.\n");
        test().exits(0);
    }
}

/// The handouts of earlier releases reach the harness so.
#[cfg(target_os = "linux")]
#[test]
fn a_dependency_may_be_a_shared_library() {
    let course = Course::new();
    course.xtask(&["new", "week-01/stack", "--kind", "tests"]).exits(0);
    let manifest = "[package]\nname = \"shared\"\nedition = \"2024\"\n[lib]\ncrate-type = [\"dylib\"]\n";
    course.write("shared/Cargo.toml", format!("{manifest}[dependencies]\ncasebook.workspace = true\n"));
    course.write("shared/src/lib.rs", "pub use casebook::*;\n");
    let shared = r#"casebook = { path = "../../../shared", package = "shared" }"#;
    course.replace("exercises/week-01/stack/Cargo.toml", "casebook.workspace = true", shared);
    course.cargo(&["test"]).exits(0);
    // Without cargo, nothing but the xtask itself can say where the shared libraries are.
    Output::of(course.command(xtask_binary()).args(["demo", "stack"]).env_remove("LD_LIBRARY_PATH")).exits(0);
}

#[test]
fn a_tight_memory_limit_holds_after_a_roomier_case() {
    let course = Course::new();
    // The first block that is freed raises the size below which glibc keeps memory; the second is then kept.
    let hungry = "(0..2).for_each(|_| drop(std::hint::black_box(vec![1u8; 30 << 20])));
        drop(std::hint::black_box([(); 2].map(|()| vec![1u8; 25 << 20])));
        n * 2";
    let tight = json!({"id": "tight", "input": 2, "expected": 4, "memory_mb": 1});
    let exercise =
        course.add_sample("week-01/doubling").table("tight", json!({"function": "double", "cases": [tight]}));
    exercise.replace("src/repaired.rs", "n * 2", hungry);
    course.cargo(&["test", "--", "--test-threads=1", "repaired"]).fails_only(&["doubling::repaired::tight::tight"]);
}

#[test]
fn the_xtask_builds_again_by_itself() {
    let course = Course::new();
    let exercise = course.add_sample("week-01/doubling");
    course.xtask(&["demo", "doubling"]).exits(0);
    replace_with_older(&exercise, "src/repaired.rs", "n * 2", "n + 2");
    course.xtask(&["demo", "doubling"]).exits(1).stdout_is("");
    replace_with_older(&exercise, "src/repaired.rs", "n + 2", "n * 2");
    course.xtask(&["demo", "doubling"]).exits(0).stdout_is(SAMPLE_TRANSCRIPT);
    replace_with_older(&exercise, "src/repaired.rs", "n * 2", "n * ?");
    course.xtask(&["status"]).exits(2).stdout_has("does not compile");
}

#[test]
#[ignore = "builds the harness once more"]
fn a_pinned_overflow_holds_under_release() {
    let course = Course::new();
    let pin = json!({"candidate": {"panics": "overflow"}});
    let case = json!({"id": "large", "input": 100_000, "expected": 200_000, "fails": pin});
    course
        .add_sample("week-01/doubling")
        .table("large", json!({"function": "double", "hidden": true, "cases": [case]}));
    // Only the exercise is optimised, and its dependencies are kept from one run of this test to the next.
    let mut cargo = course.command(env!("CARGO"));
    cargo.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("release-course"));
    cargo.args(["test", "--release", "--config", "profile.release.package.'*'.opt-level=0"]);
    Output::of(&mut cargo).exits(0).stderr_has("`release` profile [optimized]").stdout_has("11 passed");
}

#[test]
fn the_harness_has_the_same_features_in_every_build_and_so_is_built_once() {
    let libraries = |selection: &[&str]| {
        let mut tree = casebook_tests::in_the_checkout(env!("CARGO"));
        let listed = Output::of(tree.args(["tree", "--prefix=none", "--format={p} {f}"]).args(selection));
        listed.exits(0).stdout.lines().map(|line| line.trim_end_matches(" (*)").to_owned()).collect::<Vec<_>>()
    };
    let alone = libraries(&["-p", "casebook", "--edges=normal"]);
    for selection in [&["-p", "cargo-casebook", "--edges=normal"][..], &["--workspace"]] {
        let among_others = libraries(selection);
        let differing: Vec<_> = alone.iter().filter(|library| !among_others.contains(library)).collect();
        assert!(differing.is_empty(), "{selection:?} turns on more features of {differing:#?}");
    }
}
