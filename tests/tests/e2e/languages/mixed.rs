//! A course with both languages.

use casebook_tests::{
    Folder, Output, as_the_checkout_builds, seed_trial, seed_with_tools, seed_with_xtask_dependencies,
};

#[test]
#[ignore = "needs Python"]
fn cargo_test_covers_both_languages_in_the_course_and_in_its_handout() {
    let course = Folder::empty();
    course.xtask(&["init", ".", "--language=python"]).exits(0);
    course.xtask(&["new", "week-02/words", "--language=rust"]).exits(0).stdout_has("added .cargo/python");
    seed_with_xtask_dependencies(course.target());
    seed_with_tools(&course, course.target());
    let cargo_test = || Output::of(as_the_checkout_builds(&mut course.command(env!("CARGO"))).arg("test"));
    cargo_test().exits(0).stdout_has("words::transcript").stdout_has("dashboard: ");
    course.xtask(&["status"]).exits(0).stdout_has("3 of 3 exercises as declared");

    let handout = Folder::without_rust();
    seed_trial(course.target());
    course.xtask(&["handout", &handout.root().to_string_lossy()]).exits(0);
    assert!(handout.read("Cargo.toml").contains(".cargo/python") && handout.exists(".cargo/python/test.rs"));
    assert!(
        ["casebook test status-label", "cargo test -p words"].iter().all(|it| handout.read("README.md").contains(it))
    );

    course.replace("exercises/week-01/status-label/repaired.py", ".strip()", "");
    cargo_test().exits(101).stdout_has("repaired does not meet this case");
    course.remove(".cargo/python").replace("Cargo.toml", "\".cargo/python\",", "");
    course.xtask(&["status"]).exits(2).stderr_has("`cargo test` would not run exercises/week-01/dashboard");
}
