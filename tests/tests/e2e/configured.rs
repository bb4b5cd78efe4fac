//! The builds that Casebook makes with rustc follow the user's configuration of cargo.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use casebook_tests::{Course, Output, xtask_binary};

/// All in one test, since each setting has cargo build the harness anew.
#[test]
#[ignore = "builds the harness once more"]
fn a_target_a_linker_and_metadata_apart_reach_every_build() {
    let course = Course::new();
    course.xtask(&["new", "week-01/stack", "--kind", "tests"]).exits(0);
    // Cargo builds all that a macro needs for the host as well.
    course.write("macros/src/lib.rs", "").write(
        "macros/Cargo.toml",
        "[package]\nname = \"macros\"\nedition = \"2024\"\n[lib]\nproc-macro = true\n[dependencies]\nshared.path = \"../shared\"\n",
    );
    course.write("shared/Cargo.toml", "[package]\nname = \"shared\"\nedition = \"2024\"\n");
    course.write("shared/src/lib.rs", "pub const IS_FOR_TARGET: bool = cfg!(for_target);\n");
    let exercise = course.inside("exercises/week-01/stack");
    let added = "[dependencies]\nmacros.path = \"../../../macros\"\nshared.path = \"../../../shared\"";
    exercise.write("Cargo.toml", exercise.read("Cargo.toml") + added);
    exercise.write("src/lib.rs", exercise.read("src/lib.rs") + "const _: () = assert!(shared::IS_FOR_TARGET);\n");

    // A change of linker would rebuild the dependencies that are kept from one run of this test to the next.
    let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join("configured");
    let linker = kept.join("own linker");
    let log = course.path("linked.txt");
    fs::create_dir_all(&kept).unwrap();
    fs::write(&linker, "#!/bin/sh\necho \"$@\" >> \"$LINKED\"\nexec cc \"$@\"\n").unwrap();
    fs::set_permissions(&linker, Permissions::from_mode(0o755)).unwrap();
    let host = course.run("rustc", &["--print=host-tuple"]).exits(0).stdout.trim().to_owned();
    let settings = format!("linker = {linker:?}\nrustflags = [\"--cfg=for_target\"]");
    course.write(
        ".cargo/config.toml",
        format!("build.target = {host:?}\nunstable.no-embed-metadata = true\n[target.{host}]\n{settings}\n"),
    );

    let run = |program: &Path, arguments: &[&str]| {
        course.write("linked.txt", "");
        let mut command = course.command(program);
        command.env("CARGO_TARGET_DIR", kept.join("target")).env("RUSTC_BOOTSTRAP", "1").env("LINKED", &log);
        let output = Output::of(command.args(arguments));
        output.require(course.read("linked.txt").contains("/out/casebook_worker"), "a worker from that linker");
        output
    };
    run(Path::new(env!("CARGO")), &["test"]).exits(0);
    run(xtask_binary(), &["audit", "stack"]).exits(1).stdout_has("answered wrongly, 1 survived");
}
