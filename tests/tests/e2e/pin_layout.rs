//! How `pin` lays out a `fails` entry that it adds to.

use casebook_tests::Course;

#[test]
fn pins_that_outgrow_their_line_get_one_each() {
    const TABLE: &str = "exercises/week-12/lru-cache/cases/contract.json";
    let course = Course::new();
    course.copy_real("week-12/lru-cache");
    let whole = course.read(TABLE);
    let candidate = r#""candidate": { "returns": [null, null, null, 1, "a", "b"] }"#;
    let swapped = r#""swapped": { "returns": [null, null, null, 1, "c", "b"] }"#;
    let wrapped = format!("{{\n        {candidate},\n        {swapped}\n      }}");
    course.replace(TABLE, &wrapped, &format!("{{ {candidate} }}"));
    course.xtask(&["pin", "lru-cache"]).exits(0).stdout_has("changed 1 pin\n");
    assert_eq!(course.read(TABLE), whole);
}
