//! A small green exercise, for tests that are about something else.

use serde_json::json;

use crate::{Course, Exercise};

/// The transcript of [`Course::add_sample`].
pub const SAMPLE_TRANSCRIPT: &str = "\
generation: scripted-course-candidates
candidate / basic: 2/2 passed
candidate / contract: 2/3 passed
repaired  / contract: 3/3 passed
regression: original cases retained
";

impl Course {
    /// Adds a blessed exercise at `WEEK/NAME` whose `repaired` is `n * 2` and whose `candidate` is `n * n`.
    ///
    /// Its cases are `basic::zero`, `basic::two`, `contract::three` and, hidden, `secret::five`.
    pub fn add_sample(&self, place: &str) -> Exercise {
        let exercise = self.add(place);
        let library = exercise.name().replace('-', "_");
        self.write(format!("fixtures/transcripts/{}.txt", exercise.name()), SAMPLE_TRANSCRIPT);
        let pinned = |id: &str, n: i32| json!({"id": id, "input": n, "expected": n * 2, "fails": {"candidate": {"returns": n * n}}});
        let basic = json!([{"id": "zero", "input": 0, "expected": 0}, {"id": "two", "input": 2, "expected": 4}]);
        exercise
            .module("candidate", "pub fn double(n: i32) -> i32 {\n    n * n\n}\n")
            .module("repaired", "pub fn double(n: i32) -> i32 {\n    n * 2\n}\n")
            .harness(&HARNESS.replace("LIBRARY", &library))
            .table("basic", json!({"function": "double", "cases": basic}))
            .table("contract", json!({"function": "double", "extends": "basic", "cases": [pinned("three", 3)]}))
            .table("secret", json!({"function": "double", "hidden": true, "cases": [pinned("five", 5)]}))
    }
}

const HARNESS: &str = "\
casebook::harness! {
    use LIBRARY::{candidate, repaired} as subject;

    fn double(n: i32) { subject::double(n) }
}
";
