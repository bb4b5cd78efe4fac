//! What the standard library can do within a case's own folder and process.

use casebook_tests::Course;
use serde_json::json;

use super::{add_table, require_agreement};

#[test]
fn ordinary_programs_get_the_same_verdict_everywhere() {
    let course = Course::new();
    let expected = json!({
        "copies_a_file": "sample",
        "sets_permissions": true,
        "locks_a_file": true,
        "sets_a_time": 1_000_000,
        "makes_a_hard_link": "sample",
        "makes_a_symbolic_link": ["a", "sample"],
        "renames_across_folders": "sample",
        "lists_a_folder": ["a", "b"],
        "removes_a_tree": false,
        "finds_a_real_path": true,
        "truncates_and_appends": "sam!",
        "seeks_and_syncs": "ple",
        "copies_a_stream": 6,
        "changes_folder": "sample",
        "misses_a_file": "NotFound",
        "finds_its_program": true,
        "counts_processors": true,
        "joins_a_named_thread": "helper",
        "borrows_in_scoped_threads": 6,
        "sends_down_channels": [0, 1, 2],
        "starts_many_threads": 64,
        "waits_for_a_condition": true,
        "recurses_on_a_large_stack": 20_000,
        "catches_a_panic": true,
        "asks_for_a_terminal": false,
        "reads_no_input": "",
        "uses_variables": "sample",
        "tells_the_time": true,
        "captures_a_backtrace": true,
        "talks_through_a_socket_pair": "sample",
        "talks_through_a_pipe": "sample",
        "allocates_much": 200,
        "hashes_at_random": 100,
        "knows_its_process": true,
    });
    add_table(&course, "ordinary", include_str!("ordinary.in"), &expected);
    require_agreement(&course, &["ordinary"]);
}
