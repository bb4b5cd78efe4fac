//! All that cargo gives a build, grading gives it too.

use casebook_tests::{Course, Folder};
use serde_json::json;

use super::{add_table, handed_out, require_agreement, require_full_marks};

fn add_crate(course: &Course, name: &str, rest_of_manifest: &str, library: &str) {
    let manifest = format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n{rest_of_manifest}\n");
    course.write(format!("{name}/Cargo.toml"), manifest).write(format!("{name}/src/lib.rs"), library);
}

const PACKAGE: &str = r#"version = "1.2.3-draft"
edition = "2021"
authors = ["Sample Ann", "Sample Bo"]
description = "A sample."
homepage = "https://example.org/home"
repository = "https://example.org/source"
license = "MIT"
rust-version = "1.89"
readme = "README.md"
"#;

const SETTINGS: &str = r#"
macro_rules! variables {
    ($($name:literal),*) => {
        fn compiled_with() -> Vec<&'static str> { vec![$(env!(concat!("CARGO_PKG_", $name))),*] }
        fn run_with() -> Vec<String> { vec![$(std::env::var(concat!("CARGO_PKG_", $name)).unwrap()),*] }
    };
}
variables!(
    "NAME", "VERSION", "VERSION_MAJOR", "VERSION_MINOR", "VERSION_PATCH", "VERSION_PRE", "AUTHORS", "DESCRIPTION",
    "HOMEPAGE", "REPOSITORY", "LICENSE", "LICENSE_FILE", "RUST_VERSION", "README"
);
fn places() -> [bool; 4] {
    let folder = std::env::var("CARGO_MANIFEST_DIR").unwrap();
    [
        env!("CARGO_MANIFEST_PATH") == concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml"),
        env!("CARGO").contains("cargo"),
        env!("CARGO_PRIMARY_PACKAGE") == "1",
        std::path::Path::new(&folder) == std::env::current_dir().unwrap(),
    ]
}
fn features() -> [bool; 3] { [cfg!(feature = "on"), cfg!(feature = "implied"), cfg!(feature = "off")] }
fn profile() -> (bool, u8) { (cfg!(debug_assertions), std::hint::black_box(255u8) + 2) }
fn edition() -> u8 { let gen = 21; gen }
"#;

#[test]
fn the_manifests_settings_reach_every_build() {
    let course = Course::new();
    let variables = json!([
        "settings",
        "1.2.3-draft",
        "1",
        "2",
        "3",
        "draft",
        "Sample Ann:Sample Bo",
        "A sample.",
        "https://example.org/home",
        "https://example.org/source",
        "MIT",
        "",
        "1.89",
        "README.md"
    ]);
    let expected = json!({
        "compiled_with": variables,
        "run_with": variables,
        "places": [true, true, true, true],
        "features": [true, true, false],
        "profile": [false, 1],
        "edition": 21,
    });
    let exercise = add_table(&course, "settings", SETTINGS, &expected);
    exercise.replace("Cargo.toml", "version = \"0.1.0\"\nedition = \"2024\"\n", PACKAGE).write("README.md", "Sample.");
    let features = "[features]\ndefault = [\"on\"]\non = [\"implied\"]\nimplied = []\noff = []\n";
    exercise.write("Cargo.toml", exercise.read("Cargo.toml") + features);
    let profile = "[profile.dev.package.settings]\noverflow-checks = false\ndebug-assertions = false\n";
    course.write("Cargo.toml", course.read("Cargo.toml") + profile);
    require_agreement(&course, &["settings"]);
}

const NATIVE_BUILD: &str = r#"
use std::process::Command;

fn main() {
    let out = std::env::var("OUT_DIR").unwrap();
    let object = format!("{out}/seven.o");
    assert!(Command::new("cc").args(["-c", "c/seven.c", "-o", &object]).status().unwrap().success());
    assert!(Command::new("ar").args(["rcs", &format!("{out}/libseven.a"), &object]).status().unwrap().success());
    println!("cargo::rustc-link-search=native={out}");
}
"#;

#[test]
fn a_dependencys_native_library_is_linked() {
    let course = Course::new();
    add_crate(
        &course,
        "native",
        "",
        "#[link(name = \"seven\")]\nunsafe extern \"C\" { pub safe fn seven() -> i32; }\n",
    );
    course.write("native/build.rs", NATIVE_BUILD).write("native/c/seven.c", "int seven(void) { return 7; }\n");
    let exercise = add_table(&course, "linking", "use native::seven;", &json!({"seven": 7}));
    exercise.replace("Cargo.toml", "[dependencies]", "[dependencies]\nnative.path = \"../../../native\"");
    require_agreement(&course, &["linking"]);
}

#[test]
fn a_crate_that_a_macro_uses_too_is_linked_with_the_exercises_own_features() {
    let course = Course::new();
    let sides = "pub const SIDES: [bool; 2] = [cfg!(feature = \"code\"), cfg!(feature = \"macro\")];\n";
    // The macro's build of it has more to wait for, so cargo reports that one last.
    let manifest =
        "[features]\ncode = []\nmacro = [\"dep:late\"]\n[dependencies]\nlate = { path = \"../late\", optional = true }";
    add_crate(&course, "twice", manifest, sides);
    add_crate(&course, "late", "", "");
    course.write("late/build.rs", "fn main() {}\n");
    let manifest = "[lib]\nproc-macro = true\n[dependencies]\ntwice = { path = \"../twice\", features = [\"macro\"] }";
    add_crate(&course, "macros", manifest, "");
    let exercise =
        add_table(&course, "sided", "fn sides() -> [bool; 2] { twice::SIDES }", &json!({"sides": [true, false]}));
    let added = "macros.path = \"../../../macros\"\ntwice = { path = \"../../../twice\", features = [\"code\"] }";
    exercise.replace("Cargo.toml", "[dependencies]", &format!("[dependencies]\n{added}"));
    // A macro that is a member would be built with the exercise's features as well.
    course.replace("Cargo.toml", "[workspace]\n", "[workspace]\nexclude = [\"macros\"]\n");
    require_agreement(&course, &["sided"]);
}

/// It reads a file from `src/`, as a parser generator does, and tells the compiler nothing of it.
const READER: &str = r#"
#[proc_macro]
pub fn number_in(path: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let folder = std::env::var("CARGO_MANIFEST_DIR").unwrap();
    std::fs::read_to_string(format!("{folder}/src/{}", path.to_string().trim_matches('"'))).unwrap().parse().unwrap()
}
"#;

fn multiplying(module: &str) -> String {
    format!(
        "pub fn double(n: i32) -> i32 {{
    let included: i32 = include_str!(\"included.txt\").trim().parse().unwrap();
    let byte = i32::from(include_bytes!(\"data/raw.bin\")[1]);
    n * reader::number_in!(\"{module}/factor.txt\") * reader::number_in!(\"unit.txt\") * included * byte
}}\n"
    )
}

#[test]
fn files_that_are_not_rust_are_handed_out_handed_in_and_graded() {
    let course = Course::new();
    add_crate(&course, "reader", "[lib]\nproc-macro = true", READER);
    let exercise = course.add_sample("week-01/doubling");
    exercise.replace("Cargo.toml", "[dependencies]", "[dependencies]\nreader.path = \"../../../reader\"");
    for (module, factor) in [("candidate", "n"), ("repaired", "2")] {
        let folder = exercise.remove(format!("src/{module}.rs")).inside(format!("src/{module}"));
        folder.write("mod.rs", multiplying(module)).write("factor.txt", factor);
        folder.write("included.txt", "1\n").write("data/raw.bin", [0xff, 1]);
    }
    exercise.write("src/unit.txt", "1").write("src/candidate/plan.txt", "No source names this.");
    exercise.write("src/answer.txt", "1");
    exercise.write("src/lib.rs", exercise.read("src/lib.rs") + "// Only this remark names \"answer.txt\".\n");

    let student = handed_out(&course);
    let sources = student.inside("exercises/week-01/doubling/src");
    assert!(!sources.exists("answer.txt") && !sources.exists("candidate/plan.txt"));
    student.cargo(&["test"]).fails_only(&["doubling::repaired::contract::three"]);
    sources.write("repaired/factor.txt", "2");
    // Cargo does not know of that file, so it would run the old code.
    student.cargo(&["test"]).exits(101).stderr_has("repaired/factor.txt has changed");
    require_full_marks(&course, &student, &["doubling"]);
}

#[test]
fn a_module_that_only_another_system_compiles_is_handed_out() {
    let course = Course::new();
    let declarations =
        "#[cfg(windows)]\nmod on_windows;\n#[cfg(all(test, windows))]\nmod tests;\n#[cfg(any())]\nmod never;\n";
    add_crate(&course, "shared", "", "#[cfg_attr(target_os = \"macos\", path = \"mac.rs\")]\nmod system;\n");
    course.write("shared/src/system.rs", "").write("shared/src/mac.rs", "");
    let exercise = course.add_sample("week-01/doubling");
    exercise.replace("Cargo.toml", "[dependencies]", "[dependencies]\nshared.path = \"../../../shared\"");
    for module in ["candidate", "repaired"] {
        exercise.write(format!("src/{module}.rs"), exercise.read(format!("src/{module}.rs")) + declarations);
        let folder = exercise.inside(format!("src/{module}"));
        folder.write("on_windows.rs", "mod inner;\n").write("on_windows/inner.rs", format!("// Of {module}.\n"));
        folder.write("tests.rs", "").write("never.rs", "");
    }
    let handout = Folder::empty();
    course.hand_out(&handout, &[]).exits(0).stdout_has("src/candidate/never.rs");
    assert!(handout.exists("shared/src/mac.rs"));
    let start = handout.inside("exercises/week-01/doubling/src/repaired");
    assert_eq!(Vec::from_iter(start.files("").into_keys()), ["on_windows.rs", "on_windows/inner.rs"]);
    assert_eq!(start.read("on_windows/inner.rs"), "// Of candidate.\n");
}

#[test]
fn default_features_are_on_where_the_starter_does_not_compile() {
    let course = Course::new();
    course.xtask(&["new", "week-01/moves", "--kind", "compile"]).exits(0);
    let exercise = course.inside("exercises/week-01/moves");
    exercise.write("Cargo.toml", exercise.read("Cargo.toml") + "[features]\ndefault = [\"on\"]\non = []\n");
    let needs_it = "const _: () = assert!(cfg!(feature = \"on\"));\n";
    exercise.write("src/repaired.rs", exercise.read("src/repaired.rs") + needs_it);
    course.hand_out(&Folder::empty(), &[]).exits(0);
}

/// Each changes the features of a crate that the harness uses, so the two need different builds of the harness.
#[test]
fn two_exercises_with_different_dependencies_do_not_replace_each_others_harness() {
    let course = Course::new();
    let other =
        add_table(&course, "other", "fn name() -> &'static str { clap::crate_name!() }", &json!({"name": "other"}));
    // The harness uses this library too, without the feature.
    other.replace("Cargo.toml", "[dependencies]", "[dependencies]\nclap = { version = \"4\", features = [\"cargo\"] }");
    add_table(&course, "plain", "fn one() -> u8 { 1 }", &json!({"one": 1}));
    let student = handed_out(&course);
    assert!(student.read("Cargo.toml").contains("casebook-linked"));
    for name in ["other", "plain"] {
        let path = format!("exercises/week-01/{name}/src/repaired.rs");
        student.write(&path, course.read(&path));
    }
    student.xtask(&["status"]).exits(0).stdout_has("2 of 2 exercises done");
    require_full_marks(&course, &student, &["other", "plain"]);
}
