//! Says where a Rust exercise keeps its files, and gives the words that messages use for Rust.

use casebook_engine::conventions::{Conventions, Layout, NEAR_MISSES, TestFiles, Words};
use casebook_engine::declarations::CANDIDATE;

/// The rule `formatted` follows this file of a course's root.
pub const FORMATTER_SETTINGS: &str = "rustfmt.toml";

pub static CONVENTIONS: Conventions = Conventions { adopted: Some(&ADOPTED), ..SIDE_BY_SIDE };

pub static ADOPTED: Conventions = Conventions {
    layout: Layout::Adopted,
    inputs: &["Cargo.toml", "build.rs", "src", "tests", CANDIDATE, NEAR_MISSES],
    tests: TestFiles { is_a_root, starts_the_program: |_| false, ..SIDE_BY_SIDE.tests },
    words: Words {
        work: "`src/`",
        uncompiled_tests: "mend the one or the other; the tests in src/ are taken from candidate/",
        ..SIDE_BY_SIDE.words
    },
    ..SIDE_BY_SIDE
};

const SIDE_BY_SIDE: Conventions = Conventions {
    layout: Layout::SideBySide,
    name: "rust",
    checks: "tests/cases.rs",
    adopted: None,
    extension: ".rs",
    source_folder: "src",
    folder_root: "mod.rs",
    manifest: "Cargo.toml",
    declarations: "tests/cases.rs",
    build_script: Some("build.rs"),
    inputs: &["Cargo.toml", "build.rs", "src", "tests"],
    tests: TestFiles { folder: "tests", is_a_root: |_| false, has_tests, starts_the_program },
    words: Words {
        language: "Rust",
        work: "`repaired`",
        names_in_rules: "write a path such as `slice::sort`, `Vec::push`, `std::collections` or `println!`, \
            or a lint such as `clippy::all`",
        test_command: "cargo test -p",
        one_test: "-- --exact",
        verb_command: "cargo xtask",
        declaration_block: "`harness!`",
        implementation_list: "the `use` line of `harness!`",
        test_marker: "`#[test]`",
        ignore_marker: "`#[ignore]`",
        import_of_repaired: "use my_crate::repaired::*;",
        uncompiled_tests: "mend it; all that it uses of `repaired` has to be `pub`, and files that it includes belong in tests/",
        silent_worker: "An exercise's tests/cases.rs has to use `casebook::harness!`, and its Cargo.toml needs \
                        `harness = false` under `[[test]] name = \"cases\"`.",
        why_outcomes_vary: "the usual cause is the order of a `HashMap` or a `HashSet`, which changes each time.\n\
                            Sort what comes out of it, or use a `BTreeMap` or a `BTreeSet`",
    },
};

/// Cargo builds `tests/NAME.rs` and `tests/NAME/main.rs`. Any other file there is a module of one.
fn has_tests(path: &str, text: &str) -> bool {
    let is_a_root = path.split('/').count() == 2 || path.ends_with("/main.rs");
    is_a_root && (text.contains("test]") || text.contains("mod "))
}

fn starts_the_program(text: &str) -> bool {
    ["CARGO_BIN_EXE", "cargo_bin"].iter().any(|word| text.contains(word))
}

/// Says whether this is the root of a crate's library, or of one of its programs.
fn is_a_root(path: &str) -> bool {
    let parts: Vec<_> = path.split('/').collect();
    matches!(parts[..], ["src", "lib.rs" | "main.rs"] | ["src", "bin", _] | ["src", "bin", _, "main.rs"])
        && path.ends_with(".rs")
}
