//! Grading while cargo cannot read another week.

use casebook_tests::seed;

use super::school::{GOOD, School, UNTOUCHED};

#[test]
fn another_weeks_broken_manifest_changes_no_mark() {
    let school = School::new();
    school.course.add_sample("week-02/later").replace("Cargo.toml", "[lib]", "[lib");
    school.hand_in("ada", GOOD).hand_in("bo", UNTOUCHED);
    // Work on the broken exercise must not pass for work on this one.
    for student in ["bo", "cy"] {
        school.desk.write(format!("class/{student}/exercises/week-02/later/src/repaired.rs"), GOOD);
    }
    school.grade("class", &[]).exits(2).stderr_has("cargo cannot read exercises/week-02/later; mend it");
    seed(&school.course.target().join("casebook/.shadow/target"));
    let run = school.grade("class", &["--week", "1"]);
    run.stdout_has("note: cargo cannot read exercises/week-02/later, so it was left out\n");
    let marks = school.marks();
    assert_eq!(marks[0], "ada graded 100");

    school.course.replace("exercises/week-02/later/Cargo.toml", "[lib\n", "[lib]\n");
    assert_eq!(school.grade("class", &["--week", "1"]).lacks("left out").code, run.code);
    assert_eq!(school.marks(), marks);
}
