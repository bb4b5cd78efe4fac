//! What rules do to a mark.

use serde_json::json;

use super::school::*;

#[test]
fn a_gate_takes_all_and_a_rule_earns_only_beside_mended_cases() {
    let school = School::new();
    let rules = json!({"rules": true, "cases": [
        {"id": "no-shift", "forbid": ["i32::wrapping_shl"], "gate": true, "why": "Sample reason."},
        {"id": "tidy", "formatted": true, "points": 2},
        {"id": "checked", "require": ["i32::saturating_mul"], "points": 8},
    ]});
    school
        .exercise
        .write("cases/style.json", rules.to_string())
        .write("src/repaired.rs", double("n.saturating_mul(2)"));
    school.course.xtask(&["pin", "doubling"]).exits(0);
    school.hand_in("untouched", UNTOUCHED).hand_in("right", double("n.saturating_mul(2)")).hand_in("plain", GOOD);
    school.hand_in("untidy", double("n.saturating_mul(2)").replace("    ", " "));
    school.hand_in("rule-alone", double("n.saturating_mul(n)"));
    school.hand_in("quarter", double("n.saturating_mul(2).min(6)"));
    school.hand_in("gated", double("#[allow(clippy::all)]\n    n.wrapping_shl(1).saturating_mul(1)"));
    school.grade("class", &[]).exits(0);
    // The starter fails 8 points of cases, and 8 of rules.
    let marks = [
        "gated graded 0",
        "plain graded 50",
        "quarter graded 25",
        "right graded 100",
        "rule-alone graded 0",
        "untidy graded 87.5",
        "untouched graded 0",
    ];
    assert_eq!(school.marks(), marks);
    for words in ["is a gate", "repaired.rs:3", "n.wrapping_shl(1)", "Sample reason."] {
        assert_has(&school.feedback("gated"), words);
    }
    school.grade("class", &["--scoring", "cases"]).exits(0);
    // Of 21 points, the starter's own cases have 2, and the rules that it keeps add none.
    assert_has(&school.marks().join("\n"), "untouched graded 9.52");
}
