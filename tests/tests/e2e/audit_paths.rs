//! `audit` on methods that are named by their path.

use casebook_tests::Course;

#[test]
fn a_method_passed_by_its_path_is_swapped_too() {
    let course = Course::new();
    course.copy_real("week-01/status-label");
    course.remove("exercises/week-01/status-label/cases/hidden.json");
    course.replace("exercises/week-01/status-label/src/repaired.rs", "raw.trim()", "Some(raw).map_or(raw, str::trim)");
    // No public case has whitespace from outside ASCII.
    course.xtask(&["audit"]).exits(1).stdout_has("map_or(raw, str::trim_ascii)");
}
