//! The patterns of a number.

use casebook_engine::value::{Number, Value};

use super::Claim;
use crate::hunting::inputs::places::PlaceType;
use crate::hunting::inputs::scalars::{NOT_FINITE, as_float, whole};

/// A number is of another size than the author's once it is this many times their largest, and past the floor.
const LARGER: f64 = 100.0;
const FLOOR: f64 = 1000.0;

pub(super) fn claims(subject: &str, values: &[&Value], sort: &PlaceType) -> Vec<Claim> {
    let sizes: Vec<_> = values.iter().filter_map(|value| as_float(value)).map(f64::abs).collect();
    if sizes.is_empty() {
        return Vec::new();
    }
    let words = |what: &str| [format!("{subject} is never {what}"), format!("{subject} is {what}")];
    let of_a_number = |name: &str, words, holds: Box<dyn Fn(f64) -> bool + Send + Sync>| {
        Claim::new(name, words, move |value| as_float(value).is_none_or(&holds)).shown_by(|it| as_float(it).is_some())
    };
    let mut claims = vec![
        of_a_number("not-negative", words("negative"), Box::new(|it| it >= 0.0)).mended_by(|value| match value {
            Value::Number(Number::Integer { negative, .. }) => *negative = false,
            Value::Number(Number::Float(float)) => *float = float.abs(),
            _ => {}
        }),
        of_a_number("not-zero", words("zero"), Box::new(|it| it != 0.0)).mended_by(|value| *value = whole(1)),
    ];
    let largest = sizes.iter().copied().fold(0.0, f64::max);
    let bound = if sort.takes_fractions { f64::MAX } else { sort.bounds.1 as f64 };
    let most = FLOOR.max(largest * LARGER).min(bound / 2.0).floor();
    let beyond = [
        format!("{subject} is far from its type's bounds"),
        format!("{subject} is as far from 0 as {most}, or further"),
    ];
    claims.push(of_a_number("small", beyond, Box::new(move |it| it.abs() < most)));
    if sort.takes_fractions {
        let is_finite = |value: &Value| value.as_str().is_none_or(|text| !NOT_FINITE.contains(&text));
        claims.push(Claim::new(
            "finite",
            [format!("{subject} is finite"), format!("{subject} is NaN or infinite")],
            is_finite,
        ));
        claims.push(of_a_number("whole", words("a fraction"), Box::new(|it| it.fract() == 0.0)));
        let least = sizes.iter().copied().filter(|size| *size > 0.0).fold(1.0, f64::min) / (LARGER * LARGER);
        claims.push(of_a_number(
            "not-tiny",
            words("very close to 0"),
            Box::new(move |it| it == 0.0 || it.abs() > least),
        ));
    }
    claims
}
