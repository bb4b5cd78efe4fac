//! Tolerance within unordered arrays, where being close is not transitive.

use casebook_engine::value::{Number, Value};
use proptest::prelude::*;

use crate::generate::seeded;
use crate::sample::{json, rules};

#[test]
fn a_pairing_is_found_where_sorting_would_miss_it() {
    let expected = json("[[0, 0], [1, 10]]");
    let actual = json("[[0, 10], [1, 0]]");
    assert!(rules(1.0, 0.0, &[""]).equal(&expected, &actual));
    assert!(!rules(0.5, 0.0, &[""]).equal(&expected, &actual));
}

#[test]
fn one_element_cannot_stand_for_two() {
    assert!(!rules(0.5, 0.0, &[""]).equal(&json("[1.0, 1.2]"), &json("[1.1, 5.0]")));
}

type Point = [i8; 2];

fn can_pair(expected: &[Point], actual: &[Point], close: &dyn Fn(Point, Point) -> bool) -> bool {
    let Some((&first, rest)) = expected.split_first() else { return true };
    (0..actual.len())
        .any(|at| close(first, actual[at]) && can_pair(rest, &[&actual[..at], &actual[at + 1..]].concat(), close))
}

fn value(points: &[Point]) -> Value {
    let point = |point: &Point| Value::Array(point.map(|part| Value::Number(Number::Float(part.into()))).into());
    Value::Array(points.iter().map(point).collect())
}

/// Points, and the same points nudged and shuffled, so that both answers are common.
fn near_points() -> impl Strategy<Value = (Vec<Point>, Vec<Point>)> {
    let nudge = || prop_oneof![6 => Just(0), 4 => -1..=1_i8, 1 => -2..=2_i8];
    prop::collection::vec((-2..=2_i8, -2..=2_i8, nudge(), nudge()), 0..8).prop_flat_map(|points| {
        let (expected, actual): (Vec<_>, Vec<_>) =
            points.into_iter().map(|(x, y, dx, dy)| ([x, y], [x + dx, y + dy])).unzip();
        (Just(expected), Just(actual).prop_shuffle())
    })
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn pairing_agrees_with_trying_every_order(
        (expected, actual) in near_points(),
        (absolute, relative) in prop::sample::select(&[(0.0, 0.0), (1.0, 0.0), (0.0, 0.5), (1.0, 1.0)][..]),
        points_are_unordered: bool,
    ) {
        let near = |a: i8, b: i8| f64::from((a - b).abs()) <= f64::max(absolute, relative * f64::from(a.abs()));
        let close = |[x, y]: Point, [u, v]: Point| {
            (near(x, u) && near(y, v)) || (points_are_unordered && near(x, v) && near(y, u))
        };
        let rules = rules(absolute, relative, if points_are_unordered { &["", "/*"] } else { &[""] });
let a = value(&expected);
let b = value(&actual);
let pairable = can_pair(&expected, &actual, &close);
        prop_assert_eq!(rules.equal(&a, &b), pairable);
        // A diff shows the aligned value, so that must differ just when the verdict says so.
        prop_assert_eq!(rules.align(&a, &b) == a, pairable);
    }
}
