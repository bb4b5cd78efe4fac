//! One week's lab, as docs/grading.md goes through it, and the rules that the page does not show.

use casebook_tests::{Course, Folder, Step, checkout, steps_of, unzipped};

use super::school::*;

const LABEL: &str = "exercises/week-01/status-label";
const EXPORT: &str = "\
Student,ID,SIS Login ID,Lab 1 (7)
    Points Possible,,,18
\"Sample, Ann\",101,ann,
\"Sample, Bo\",102,bo,
\"Sample, Cy\",103,cy,
\"Sample, Dee\",104,dee,
";

#[test]
fn the_manuals_week() {
    let course = Course::new();
    let home = Folder::empty();
    let right = course.copy_real("week-01/status-label").read("src/repaired.rs");
    let dashboard = course.copy_real("week-01/dashboard").files("src/repaired");
    let work = |label: String| {
        let mut files: casebook_tests::Files =
            dashboard.iter().map(|(it, bytes)| (format!("dashboard/src/repaired/{it}"), bytes.clone())).collect();
        files.insert(format!("{LABEL}/src/repaired.rs"), label.into());
        files.insert(format!("{LABEL}/answers.md"), "No status had a <script> of spaces.".into());
        casebook_tests::zipped(&files)
    };
    let download = [
        ("sampleann_101_1_submission.zip", &*work(right.clone())),
        ("samplebo_LATE_102_2_submission.zip", &*work(right.replace("trim()", "trim_ascii()"))),
        ("samplecy_103_3_submission.zip", &*work(right.replace("match raw", "raw = raw.trim();\n    match raw"))),
    ];
    home.write("lab-1/submissions.zip", zip_of(&download)).write("lab-1/export.csv", EXPORT);

    let at_home = |word: &str| word.replace('~', &home.root().to_string_lossy());
    for step in steps_of(&home.read(checkout().join("docs/grading.md"))) {
        match step {
            Step::File { path, text, is_added: true } => _ = course.write(&path, course.read(&path) + &text),
            Step::File { path, text, .. } => _ = course.write(at_home(&path), text),
            Step::Command { words, prints, .. } if words[0] == "cat" => {
                assert_eq!(Vec::from_iter(home.read(at_home(&words[1])).lines()), prints);
            }
            Step::Command { words, exit, prints } => {
                let words: Vec<_> = words.iter().map(|word| at_home(word)).collect();
                let run = course.xtask(&Vec::from_iter(words[2..].iter().map(String::as_str)));
                prints.iter().for_each(|line| _ = run.exits(exit).stdout_has(&format!("{line}\n")));
            }
        }
    }

    let marks = home.inside("lab-1/marks");
    assert_has(
        &marks.read("upload.csv"),
        "101,ann,18\n\"Sample, Bo\",102,bo,13.5\n\"Sample, Cy\",103,cy,16.5\n\"Sample, Dee\",104,dee,18\n",
    );
    let returned = unzipped(&std::fs::read(marks.path("feedback.zip")).unwrap());
    assert!(returned.keys().eq(download.map(|(name, _)| name)));
    let page = String::from_utf8(unzipped(&returned[download[1].0]).remove("feedback.html").unwrap()).unwrap();
    for part in ["13.5 of 18", "10, changed by -10%", "costs 10% of 15", "Say which input", "why: No-break"] {
        assert_has(&page, part);
    }
    assert!(!page.contains("Left out the notes") && !page.contains("unicode-whitespace"), "{page}");
    let review = marks.read("review/samplebo (102).html");
    ["had a &lt;script&gt; of", "class=\"line new\"><span>3</span><code>    match raw.trim_ascii()"]
        .iter()
        .for_each(|it| assert_has(&review, it));
    let folders = ["base", "students/sampleann_101", "students/samplebo_102", "students/samplecy_103"];
    assert!(marks.files("similarity/status-label").into_keys().eq(folders.map(|it| format!("{it}/repaired.rs"))));
}

#[test]
fn adjustments_and_whole_tables_through_regrades() {
    let school = School::new();
    let [lab, adjust] = ["lab.toml", "adjust.csv"].map(|name| school.at(name));
    let rules =
        |reveal: &str| format!("format = 1\nreveal = \"{reveal}\"\n[exercises]\ndoubling = 8\n[by_hand]\nessay = 2\n");
    school.exercise.write(
        "Cargo.toml",
        school.exercise.read("Cargo.toml") + "[package.metadata.casebook]\nanswers = \"essay.md\"\n",
    );
    school.exercise.write("essay.md", "Why?").replace(
        "cases/contract.json",
        "\"capped\": \"Sample",
        "\"candidate\": \"Sample",
    );
    school.exercise.edit_json(HIDDEN_TABLE, |table| table["mistakes"]["capped"] = "SECRET cap.".into());
    school.hand_in("ann", CAPPED).hand_in("bo", CAPPED).desk.write("class/ann/essay.md", "First.");
    let rows = "student,exercise,score,change,reason\nann,doubling,,-10%,SECRET\nbo,doubling,3,,SECRET\nann,essay,1,,\nbo,essay,2,,\n";
    school.desk.write("lab.toml", rules("count")).write("adjust.csv", rows);
    school.grade("class", &["--assignment", &lab, "--adjust", &adjust]).exits(0);
    assert_has(&school.desk.read("out/totals.csv"), "\nann,1.8,1,0,2.8,10\nbo,3,2,0,5,10\n");
    assert_keeps_secrets(&school.feedback("ann"));
    school.grade("class", &["--week", "1"]).exits(2).stderr_has("lab.toml says what is graded");

    // `four` is withdrawn, so `three` is 2 of 6 points.
    school.exercise.edit_json("cases/contract.json", |table| table["cases"][1]["points"] = 0.into());
    school.desk.write("lab.toml", rules("why")).write("class/ann/essay.md", "Second.");
    let run = school.grade("class", &["--assignment", &lab]);
    run.stdout_has("1 mark changed since the last run\n  ann, doubling: 1.8 -> 2.4\n")
        .stdout_has("still stands\n  bo, doubling: 2 -> 2.67, and 3 by hand\n")
        .stdout_has("marks still stand\n  ann, doubling\n");
    let page = school.feedback("ann");
    ["SECRET reason.", "SECRET cap."].iter().for_each(|part| assert_has(&page, part));
    assert!(!page.contains(&HIDDEN_INPUT.to_string()) && !page.contains("SECRET-id"), "{page}");

    school.exercise.edit_json("cases/contract.json", |table| table["all_or_nothing"] = true.into());
    school.desk.write("lab.toml", rules("all"));
    school.grade("class", &["--assignment", &lab]).stdout_has("ann, doubling: 2.4 -> 0\n");
    ["SECRET-id", &HIDDEN_INPUT.to_string(), "Every case of the table `contract`"]
        .iter()
        .for_each(|it| assert_has(&school.feedback("ann"), it));

    school.desk.write("lab.toml", rules("all").replace("= 8", "= 80"));
    school.grade("class", &["--assignment", &lab]).exits(2).stderr_has("are out of 8 for doubling");
}

#[test]
fn a_gate_that_accepts_a_forged_change_loses_a_whole_table() {
    let course = Course::new();
    let desk = Folder::empty();
    course.add_sample("week-01/doubling");
    desk.copy_in(
        &course.copy_real("week-14/change-gate").path("src/covers_change"),
        "class/ann/change-gate/src/repaired",
    );
    desk.write(format!("class/bo/{WORK}"), GOOD);
    let [class, out] = ["class", "out"].map(|name| desk.path(name).display().to_string());
    course.xtask(&["grade", &class, "--out", &out, "--exercise", "change-gate", "--exercise", "doubling"]).exits(0);
    assert_has(&desk.read("out/totals.csv"), "\nann,10.76,0,0,10.76,200\nbo,0,100,0,100,200\n");
}
