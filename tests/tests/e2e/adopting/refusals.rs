//! What `adopt` cannot take. It says why, and writes nothing.

use casebook_tests::{Course, Folder};

use super::{adopt, manifest};

const TEST: &str = "\n#[test]\nfn one_is_one() { assert_eq!(one(), 1) }\n";

#[test]
fn a_refusal_names_its_cause_and_leaves_the_course_as_it_was() {
    let course = Course::new();
    course.add_sample("week-01/doubling");
    let before = course.files("");
    let refuses = |edit: &dyn Fn(&Folder), cause: &str| {
        let theirs = Folder::empty();
        for (folder, value) in [("start", 0), ("done", 1)] {
            let library = format!("pub fn one() -> u8 {{ {value} }}{TEST}");
            theirs.inside(folder).write("Cargo.toml", manifest("ones", "")).write("src/lib.rs", library);
        }
        edit(&theirs);
        let run = adopt(&course, &theirs, ["start", "done"], &["week-02/ones"]);
        run.exits(1).stdout_has(cause).stdout_has("nothing was written").lacks("adopting");
        assert!(course.files("") == before, "{cause}");
    };
    refuses(&|it| _ = it.write("start/build.rs", "fn main() {}"), "it has a build script");
    refuses(&|it| _ = it.write("start/cases/a.txt", ""), "it has cases/a.txt");
    refuses(&|it| _ = it.replace("start/src/lib.rs", "{ 0 }", "{ 0"), "has unpaired brackets");
    refuses(&|it| _ = it.replace("done/src/lib.rs", "{ 1 }", "{ \"\" }"), "the solution does not compile");
    refuses(&|it| _ = it.replace("done/src/lib.rs", "{ 1 }", "{ 2 }"), "the solution fails one_is_one");
    let in_the_manifest = |it: &Folder| {
        it.write("done/Cargo.toml", manifest("ones", "[dependencies]\nsemver = \"1\"\n"));
        for folder in ["start", "done"] {
            it.write(format!("{folder}/src/lib.rs"), "pub use semver::Version;");
        }
    };
    refuses(&in_the_manifest, "its task lies in its manifest");

    let theirs = Folder::empty();
    theirs.write("a.rs", "").write("b.rs", "");
    adopt(&course, &theirs, ["a.rs", "b.rs"], &[]).exits(2).stderr_has("give a week and a name");
    adopt(&course, &theirs, ["a.rs", "c.rs"], &["week-02/ones"]).exits(2).stderr_has("there is no");
    adopt(&course, &theirs, ["a.rs", "b.rs"], &["week-01/doubling"]).exits(1).stdout_has("exists already");
}
