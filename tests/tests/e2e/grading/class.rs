//! One class with every kind of submission, under both rules.

use std::fs;
use std::io::{Cursor, Write};
use std::os::unix::fs::symlink;

use casebook::hash::sha256;
use zip::write::SimpleFileOptions;

use super::school::*;

/// Student, status, and the scores by the rules `repair` and `cases`.
const MARKS: &[(&str, &str, &str, &str)] = &[
    ("bad-zip", "needs-review", "", ""),
    ("breaks-one", "graded", "87.5", "90"),
    ("breaks-two", "graded", "0", "0"),
    ("calls-the-candidate", "graded", "0", "20"),
    ("capped", "graded", "25", "40"),
    ("clone", "graded", "100", "100"),
    ("crlf", "graded", "100", "100"),
    ("does-not-compile", "compile-error", "0", "0"),
    ("empty", "missing", "0", "0"),
    ("essay", "missing", "0", "0"),
    ("exits", "graded", "0", "0"),
    ("folder-module", "graded", "100", "100"),
    ("good", "graded", "100", "100"),
    ("hangs-and-panics", "graded", "50", "60"),
    ("huge-source", "needs-review", "", ""),
    ("huge-zip", "needs-review", "", ""),
    ("lacks-a-part", "needs-review", "", ""),
    ("leaves", "needs-review", "", ""),
    ("link", "needs-review", "", ""),
    ("link-in-zip", "needs-review", "", ""),
    ("linked-folder", "needs-review", "", ""),
    ("lone", "graded", "25", "40"),
    ("misnamed", "needs-review", "", ""),
    ("own-tables", "graded", "0", "20"),
    ("part-alone", "needs-review", "", ""),
    ("saved-beside", "needs-review", "", ""),
    ("saved-elsewhere", "needs-review", "", ""),
    ("saved-in-tarball", "needs-review", "", ""),
    ("tarball", "needs-review", "", ""),
    ("twice-alike", "graded", "100", "100"),
    ("twice-unlike", "needs-review", "", ""),
    ("untouched", "graded", "0", "20"),
    ("zip-in-zip", "graded", "25", "40"),
    ("zipped", "graded", "100", "100"),
    ("zipped-build", "graded", "100", "100"),
    ("Zoë 李", "graded", "100", "100"),
];

fn hand_in_code(school: &School) {
    school
        .hand_in("good", GOOD)
        .hand_in("untouched", UNTOUCHED)
        .hand_in("capped", CAPPED)
        .hand_in("does-not-compile", BROKEN)
        .hand_in("breaks-one", double("if n == 0 { 1 } else { n * 2 }"))
        .hand_in("breaks-two", double("n * 2 + 1"))
        .hand_in("calls-the-candidate", double("crate::candidate::double(n)"))
        .hand_in("exits", double("println!(\"{}\", n * 2); std::process::exit(0)"))
        .hand_in("hangs-and-panics", double("match n { 3 => panic!(\"sample panic\"), 4 => loop {}, _ => n * 2 }"))
        .hand_in("crlf", GOOD.replace('\n', "\r\n"))
        .hand_in("Zoë 李", GOOD);
}

fn hand_in_forms(school: &School) {
    let (class, good) = (school.desk.inside("class"), GOOD.as_bytes());
    school.hand_in("clone", GOOD).hand_in("own-tables", UNTOUCHED).hand_in("twice-alike", GOOD);
    for noise in ["clone/target/package", "clone/.git/lost", "clone/__MACOSX", "__MACOSX/clone"] {
        class.write(format!("{noise}/{WORK}"), BROKEN);
    }
    class
        .inside("own-tables/exercises/week-01/doubling")
        .write("cases/contract.json", r#"{"function": "double", "cases": [{"id": "a", "input": 3, "expected": 9}]}"#)
        .write("src/lib.rs", format!("pub mod repaired {{ {GOOD} }}"))
        .write("tests/mine.rs", "")
        .write("Cargo.toml", "[package]\nname = \"doubling\"\n")
        .write("build.rs", "compile_error!(\"never built\");");
    class
        .write("folder-module/src/repaired/mod.rs", "mod twice;\npub use twice::double;\n")
        .write("folder-module/src/repaired/twice.rs", GOOD)
        .write("lone/repaired.rs", CAPPED)
        .write("twice-alike/copy/repaired.rs", GOOD.replace('\n', "\r\n"))
        .write("zipped.zip", zip_of(&[(&format!("homework/{WORK}"), good), ("__MACOSX/._repaired.rs", b"\0")]))
        .write("zipped-build.zip", zip_of(&[(WORK, good), ("target/CACHEDIR.TAG", b""), ("target/repaired.rs", b"")]))
        .write("zip-in-zip.zip", zip_of(&[("inner.zip", &zip_of(&[(WORK, CAPPED.as_bytes())]))]))
        .write("index.html", "");
}

fn hand_in_trouble(school: &School) {
    let class = school.desk.inside("class");
    school.hand_in("twice-unlike", GOOD).hand_in("saved-beside", UNTOUCHED).hand_in("huge-source", " ".repeat(5 << 20));
    school.hand_in("saved-elsewhere", UNTOUCHED).hand_in("saved-in-tarball", UNTOUCHED);
    class
        .write("twice-unlike/old/src/repaired.rs", CAPPED)
        .write("saved-beside/exercises/week-01/doubling/src/repaired_final.rs", GOOD)
        .write("saved-elsewhere/solution.rs", GOOD)
        .write("saved-in-tarball/work.tar.gz", "")
        .write("lacks-a-part/repaired.rs", "mod helper;\npub use helper::double;\n")
        .write("lacks-a-part/helper.rs", GOOD)
        .write("part-alone/src/repaired/twice.rs", GOOD)
        .write("misnamed/solution.rs", GOOD)
        .write("essay/answer.pdf", "")
        .write("tarball.tar.gz", "")
        .write("bad-zip.zip", "not a zip")
        .write("leaves.zip", zip_of(&[(WORK, GOOD.as_bytes()), ("../good/repaired.rs", CAPPED.as_bytes())]));
    // It is sparse, and takes no room.
    fs::File::create(class.path("huge-zip.zip")).unwrap().set_len(257 << 20).unwrap();
    ["empty", "link"].iter().for_each(|name| fs::create_dir(class.path(name)).unwrap());
    let answer = school.exercise.path("src/repaired.rs");
    symlink(&answer, class.path("link/repaired.rs")).unwrap();
    symlink(class.path("good"), class.path("linked-folder")).unwrap();
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.add_symlink(WORK, answer.display().to_string(), SimpleFileOptions::default()).unwrap();
    zip.flush().unwrap();
    class.write("link-in-zip.zip", zip.finish().unwrap().into_inner());
}

#[test]
fn every_kind_of_submission_gets_its_score() {
    let school = School::new();
    school.exercise.edit_json("cases/contract.json", |table| table["cases"][1]["timeout_ms"] = 500.into());
    [hand_in_code, hand_in_forms, hand_in_trouble].iter().for_each(|hand_in| hand_in(&school));
    let line = |student: &str, status: &str, score: &str| format!("{student} {status} {score}").trim_end().to_owned();

    let run = school.grade("class", &[]);
    assert_eq!(school.marks(), MARKS.iter().map(|it| line(it.0, it.1, it.2)).collect::<Vec<_>>(), "{run}");
    run.exits(1).stdout_has("36 students; compiled 11 submissions\n").stdout_has("ignored: index.html\n");
    for (student, reason) in [
        ("bad-zip", "cannot read bad-zip.zip as a zip"),
        ("huge-source", "larger than the limit of 4 MiB"),
        ("huge-zip", "larger than the limit of 256 MiB"),
        ("lacks-a-part", "did not come with it: file not found for module `helper`"),
        ("leaves", "leaves the submission"),
        ("link", "no link is followed"),
        ("link-in-zip", "no link is followed"),
        ("linked-folder", "no link is followed"),
        ("misnamed", "solution.rs may be the work"),
        ("part-alone", "came without repaired.rs or repaired/mod.rs"),
        ("saved-beside", "repaired_final.rs may be the work"),
        ("saved-elsewhere", "is as it was handed out: solution.rs may be the work"),
        ("saved-in-tarball", "was not opened"),
        ("tarball", "was not opened"),
        ("twice-unlike", "several different copies"),
    ] {
        let said = run.stdout.lines().find(|line| line.starts_with(&format!("needs review: {student},")));
        assert_has(said.unwrap_or(&run.stdout), reason);
    }
    assert!(school.desk.read("out/grades.csv").starts_with("student,exercise,status,score,max_score,late,"));
    check_record(&school);
    check_feedback(&school);

    let run = school.grade("class", &["--scoring", "cases"]);
    assert_eq!(school.marks(), MARKS.iter().map(|it| line(it.0, it.1, it.3)).collect::<Vec<_>>(), "{run}");
    run.stdout_has("compiled 0 submissions").stdout_has("  untouched, doubling: 0 -> 20\n");
}

fn check_record(school: &School) {
    let record = school.record("breaks-one");
    let cases = record["cases"].as_array().unwrap().iter();
    let earned: Vec<_> = cases.map(|case| format!("{} {} {}", case["id"], case["passed"], case["earned"])).collect();
    let by_hand = [r#""zero" false -1.0"#, r#""two" true 0.0"#, r#""three" true 2.0"#, r#""four" true 2.0"#];
    assert_eq!(earned, [&by_hand[..], &[r#""SECRET-id" true 4.0"#]].concat());
    let hash = |text: String| sha256(text.as_bytes());
    assert_eq!(record["submission_sha256"][WORK], hash(school.desk.read(format!("class/breaks-one/{WORK}"))));
    let table = format!("exercises/week-01/doubling/{HIDDEN_TABLE}");
    assert_eq!(record["tables_sha256"][&table], hash(school.course.read(&table)));
    assert_eq!([&record["scoring"], &record["sandbox"]], ["repair", "landlock"]);
    assert_has(record["toolchain"].as_str().unwrap(), "rustc 1.");
}

fn check_feedback(school: &School) {
    for (student, part) in [
        ("capped", "doubling: 25 of 100"),
        ("capped", "Sample sentence."),
        ("capped", "Sample hint."),
        ("capped", "1 hidden cases pass"),
        ("untouched", "still the original bug"),
        ("does-not-compile", "mismatched types"),
        ("hangs-and-panics", "sample panic"),
        ("misnamed", "no mark yet"),
    ] {
        assert_has(&school.feedback(student), part);
    }
    let pages = school.desk.files("out/feedback");
    assert_eq!(pages.len(), MARKS.len());
    pages.values().for_each(|page| assert_keeps_secrets(&String::from_utf8_lossy(page)));
    assert_has(&school.desk.read("out/report.html"), "<b>3 students</b>: as the near miss capped. Sample sentence.");
}

#[test]
fn it_does_not_start_on_an_exercise_that_is_not_as_declared() {
    let school = School::new();
    school.hand_in("good", GOOD).exercise.replace("cases/contract.json", "\"expected\": 8", "\"expected\": 7");
    school.grade("class", &[]).exits(2).stderr_has("nothing was graded");
    assert!(!school.desk.exists("out/grades.csv"));
}

#[test]
fn a_repair_may_have_200_files_and_no_more() {
    let school = School::new();
    for (student, parts) in [("at-limit", 199), ("past-limit", 200)] {
        let modules: String = (0..parts).map(|part| format!("mod part_{part};\n")).collect();
        let folder = school.desk.inside(format!("class/{student}/src"));
        folder.write("repaired.rs", modules + GOOD);
        (0..parts).for_each(|part| _ = folder.write(format!("repaired/part_{part}.rs"), ""));
    }
    school.grade("class", &[]).exits(1).stdout_has("more than 200 files");
    assert_eq!(school.marks(), ["at-limit graded 100", "past-limit needs-review"]);
}
