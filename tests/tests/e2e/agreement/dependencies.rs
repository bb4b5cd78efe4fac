//! The crates that courses most often teach with.

use casebook_tests::Course;
use serde_json::json;

use super::{add_table, require_agreement};

const DEPENDENCIES: &str = r#"[dependencies]
anyhow = "1"
chrono = "0.4"
clap = { version = "4", features = ["derive", "cargo"] }
itertools = "0.14"
memchr = "2"
pest = "2"
pest_derive = "2"
rand = "0.10"
rayon = "1"
regex = "1"
tempfile = "3"
thiserror = "2"
tokio = { version = "1", features = ["full"] }"#;

const TESTS: &str = r#"
#[tokio::test]
async fn on_one_thread() {
    assert_eq!(popular::repaired::run("memchr_finds"), 3);
}

#[tokio::test(flavor = "multi_thread")]
async fn on_several() {
    assert_eq!(tokio::spawn(async { popular::repaired::run("memchr_finds") }).await.unwrap(), 3);
}
"#;

#[test]
#[ignore = "downloads and builds a dozen crates"]
fn popular_crates_get_the_same_verdict_everywhere() {
    let course = Course::keeping_builds("popular");
    // This one's harness is built with other features of `clap`.
    course.add_sample("week-01/doubling");
    let expected = json!({
        "anyhow_and_thiserror_explain": "while sampling: 3 is odd",
        "chrono_counts_days": [60, true],
        "clap_knows_the_package": ["Sample Ann", "0.1.0", "A sample.", 3],
        "itertools_pairs": 6,
        "memchr_finds": 3,
        "pest_parses": ["12", "345"],
        "rand_draws": true,
        "rayon_sums": 500_500,
        "regex_captures": "345",
        "tempfile_persists": "sample",
        "tokio_sleeps_and_reads": "sample",
    });
    let exercise = add_table(&course, "popular", include_str!("dependencies.in"), &expected);
    exercise.replace("Cargo.toml", "[dependencies]", DEPENDENCIES);
    exercise.replace("Cargo.toml", "publish", "authors = [\"Sample Ann\"]\ndescription = \"A sample.\"\npublish");
    exercise.write("src/repaired/numbers.pest", "number = { ASCII_DIGIT+ }\nlist = _{ number ~ (\",\" ~ number)* }\n");
    exercise.write("tests/api.rs", TESTS).write("cases/api.json", r#"{"tests": "tests/api.rs"}"#);
    course.xtask(&["pin", "popular"]).exits(0);
    require_agreement(&course, &["doubling", "popular"]);
}
