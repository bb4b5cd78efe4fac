use casebook_teach::hunting::shrink::{Attempt, smallest};
use serde_json::json;

use super::value;
use casebook_teach::hunting::shrink::Familiar;

#[track_caller]
fn shrinks(input: serde_json::Value, shows: impl Fn(&serde_json::Value) -> bool, wanted: serde_json::Value) {
    let attempt = |input: &casebook_engine::value::Value| {
        Ok(Attempt { still_shows: shows(&input.to_string().parse().unwrap()), has_hung: false })
    };
    assert_eq!(smallest(&value(input), &familiar(), attempt).unwrap(), value(wanted));
}

#[test]
fn all_that_does_not_matter_goes() {
    let has_negative =
        |it: &serde_json::Value| it["scores"].as_array().is_some_and(|all| all.iter().any(|n| n.as_i64() < Some(0)));
    shrinks(json!({"scores": [5, 900, -4711, 3], "title": "A long title"}), has_negative, json!({"scores": [-1]}));
    shrinks(json!("port = 80\n; note\nretries = 3\n"), |it| it.as_str().unwrap().contains(';'), json!(";"));
    shrinks(json!(1500000000.0812), |it| it.as_f64() > Some(1.4e9), json!(2e9));
}

#[test]
fn a_date_stays_a_date() {
    shrinks(
        json!(["2023-05-20", "2024-05-10"]),
        |it| it.as_array().unwrap().len() == 2,
        json!(["2023-05-20", "2024-05-10"]),
    );
}

#[test]
fn hangs_end_it_early() {
    let mut tries = 0;
    let input = value(json!(Vec::from_iter(0..500)));
    let hangs = |_: &_| Ok(Attempt { still_shows: false, has_hung: (tries += 1, true).1 });
    assert_eq!(smallest(&input, &familiar(), hangs).unwrap(), input);
    assert_eq!(tries, 8);
}

fn familiar() -> Familiar {
    Familiar::of([value(json!(["2023-05-20", "2024-05-10", "ab cd", 40]))].iter())
}

#[test]
fn what_is_strange_gives_way_to_the_authors_own() {
    shrinks(json!("Zü,\u{3000}Q"), |it| it.as_str().unwrap().chars().count() > 1, json!("aa"));
    shrinks(json!(4711), |it| it.as_i64() > Some(38) && it.as_i64().unwrap() % 10 != 9, json!(40));
}
