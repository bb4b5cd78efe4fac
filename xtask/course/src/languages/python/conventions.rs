//! Says where a Python exercise keeps its files, and gives the words that messages use for Python.

use casebook_engine::conventions::{Conventions, Layout, TestFiles, Words};

pub const MANIFEST: &str = "exercise.toml";
pub const CHECKS: &str = "checks.py";

/// A handout has the repair's type hints in this file, since a student's own code needs none.
pub const SIGNATURES: &str = "signatures.json";

pub static CONVENTIONS: Conventions = Conventions {
    layout: Layout::Flat,
    name: "python",
    adopted: None,
    extension: ".py",
    source_folder: "",
    folder_root: "__init__.py",
    manifest: MANIFEST,
    checks: CHECKS,
    declarations: MANIFEST,
    build_script: None,
    inputs: &[MANIFEST, SIGNATURES],
    tests: TestFiles { folder: "tests", is_a_root: |_| false, has_tests: |_, _| false, starts_the_program: |_| false },
    words: Words {
        language: "Python",
        work: "`repaired`",
        names_in_rules: "write a name such as `sorted`, `list.sort`, `math.sqrt` or `itertools`, or one of ruff's \
                         such as `E` or `F401`",
        test_command: "casebook test",
        one_test: "--exact",
        verb_command: "casebook",
        declaration_block: "the repair",
        implementation_list: "the exercise's folder",
        test_marker: "test",
        ignore_marker: "a skip",
        import_of_repaired: "import repaired",
        uncompiled_tests: "write its tests as cases",
        silent_worker: "Set CASEBOOK_PYTHON to the path of a Python that works.",
        why_outcomes_vary: "the usual cause is the order of a set, which changes each time.\n\
                            Sort what comes out of it, or use a list or a dict",
    },
};
