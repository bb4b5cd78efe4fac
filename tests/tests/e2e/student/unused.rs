//! `handout` stops at code that nothing handed out uses, since it could be an answer.

use casebook_tests::{Course, Folder};

use super::editions::double;

const ANSWER: &str = "pub fn twice(n: i32) -> i32 { n + n }";

#[test]
fn each_way_to_bring_in_unused_code_is_named_until_it_is_listed() {
    let course = Course::new();
    let folder = Folder::empty();
    let exercise = course.add_sample("week-01/doubling");
    let shared = r#"
pub mod old;
pub mod inline { pub fn twice(n: i32) -> i32 { n + n } }
#[path = "elsewhere.rs"] pub mod moved;
include!("pasted.rs");
pub const TEXT: &str = include_str!("answer.txt");
mod exported;
pub use self::{exported::twice as again, tools::times};
mod globbed;
pub use globbed::*;
pub mod ping { pub fn go(n: i32) -> i32 { crate::pong::back(n) } }
pub mod pong { pub fn back(n: i32) -> i32 { turn(n) } fn turn(n: i32) -> i32 { crate::ping::go(n) } }
#[cfg(feature = "solution")] mod never {}
pub mod for_the_repair { pub const TWO: i32 = 2; }
macro_rules! declare { ($name:ident) => { pub mod $name; } }
declare!(by_macro);
pub mod tools;
mod methods { pub trait Same: Sized { fn same(self) -> Self { self } } impl Same for i32 {} }
pub use methods::*;
"#;
    let exercise = exercise.shared(shared);
    for file in ["old.rs", "elsewhere.rs", "answer.txt", "exported.rs", "globbed.rs", "by_macro.rs", "tools/nested.rs"]
    {
        exercise.write(format!("src/{file}"), ANSWER);
    }
    exercise
        .write("src/pasted.rs", ANSWER.replace("twice", "pasted"))
        .write("src/tools.rs", "pub mod nested;\nmod detail { pub fn of(n: i32) -> i32 { n } }\npub fn times(n: i32) -> i32 { detail::of(n) }")
        .write("src/repaired.rs", double("n * crate::for_the_repair::TWO"))
        .write("src/candidate.rs", double("use crate::Same; let old = n.same(); old * crate::times(n)") + "mod spare {}")
        .write("tests/cases.rs", exercise.read("tests/cases.rs") + &format!("mod reference {{ {ANSWER} }}"));
    let unused = [
        "old",
        "inline",
        "moved",
        "pasted.rs",
        "answer.txt",
        "exported",
        "globbed",
        "ping",
        "pong",
        "never",
        "for_the_repair",
        "by_macro.rs",
        "nested",
        "spare",
        "reference",
    ];
    let run = course.hand_out(&folder, &[]);
    run.exits(2).stderr_has("nothing handed out uses").lacks("`tools`").lacks("`detail`").lacks("`methods`");
    unused.iter().for_each(|name| _ = run.stderr_has(&format!("`{name}`")));
    assert_eq!(folder.files("").len(), 0);

    let list = format!("[package.metadata.casebook]\nhand_out = {unused:?}\n");
    exercise.write("Cargo.toml", exercise.read("Cargo.toml") + &list);
    course.hand_out(&folder, &[]).exits(0);
    assert!(folder.exists("exercises/week-01/doubling/src/old.rs"));
}

#[test]
fn what_only_a_test_a_main_or_an_uncompiled_starter_uses_is_used() {
    let course = Course::new();
    let folder = Folder::empty();
    for (kind, user, line) in [
        ("tests", "tests/api.rs", "use tests_kind::needed::ONE as _;"),
        ("program", "src/main.rs", "use program_kind::needed::ONE as _;"),
        ("compile", "src/candidate.rs", "use crate::needed::ONE as _;"),
    ] {
        course.xtask(&["new", &format!("week-01/{kind}-kind"), "--kind", kind]).exits(0);
        let exercise = course.inside(format!("exercises/week-01/{kind}-kind"));
        let modules = format!("pub mod needed {{ pub const ONE: u8 = 1; }}\npub mod old_{kind} {{}}\n");
        exercise.write("src/lib.rs", exercise.read("src/lib.rs") + &modules).write(user, exercise.read(user) + line);
    }
    let run = course.hand_out(&folder, &[]);
    run.exits(2).stderr_has("`old_tests`").stderr_has("`old_program`").stderr_has("`old_compile`").lacks("`needed`");
}
