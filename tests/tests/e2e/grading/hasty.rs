//! The course's marks are earned. A model that had not seen the answers wrote a hasty repair of each exercise.
//!
//! `tests/hasty/` has the files of each that differ from the candidate.

use casebook_tests::{Folder, Output, checkout, in_the_checkout, xtask_binary};

#[test]
#[ignore = "grades the whole course"]
fn a_repair_that_passes_the_public_cases_and_misses_the_point_earns_at_most_70_percent() {
    let desk = Folder::empty();
    let mut shares = Vec::new();
    for (path, bytes) in desk.files(checkout().join("exercises")) {
        let Some((exercise, inside)) = path.split_once('/').and_then(|(_, rest)| rest.split_once('/')) else {
            continue;
        };
        if let Some(ending) = inside.strip_prefix("src/candidate") {
            desk.write(format!("class/sample/{exercise}/src/repaired{ending}"), bytes);
        } else if inside == "cases/mine.json" {
            let share = serde_json::from_slice::<serde_json::Value>(&bytes).unwrap()["share"].as_f64().unwrap();
            shares.push((exercise.to_owned(), share));
        }
    }
    for (path, bytes) in desk.files(checkout().join("tests/hasty")) {
        desk.write(format!("class/sample/{}", path.replacen('/', "/src/", 1)), bytes);
    }
    desk.write("class/sample-absent/notes.txt", "");
    let mut grade = in_the_checkout(xtask_binary());
    Output::of(grade.arg("grade").arg(desk.path("class")).arg("--out").arg(desk.path("out"))).exits(0);

    let records = desk.files("out/records");
    let records: Vec<_> = records.keys().filter(|path| path.ends_with("/sample.json")).collect();
    assert_eq!(records.len(), 23);
    for path in records {
        let record = desk.read_json(format!("out/records/{path}"));
        let cases = record["cases"].as_array().unwrap();
        assert!(
            !cases.is_empty() && cases.iter().all(|case| case["hidden"] == true || case["passed"] == true),
            "{path}"
        );
        let for_cases = shares.iter().find(|(name, _)| record["exercise"] == **name).map_or(0.0, |(_, share)| *share);
        let earned = record["score"].as_f64().unwrap() / (1.0 - for_cases);
        assert!(earned <= 70.0, "{path}: {earned}");
    }
}
