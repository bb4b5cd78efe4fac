//! Turns numbers into values, and values into numbers.

use casebook_engine::value::{Number, Value};

/// These are the bounds of the usual integer types.
pub(crate) const TYPE_BOUNDS: [i128; 14] = [
    i8::MIN as i128,
    i8::MAX as i128,
    u8::MAX as i128,
    i16::MIN as i128,
    i16::MAX as i128,
    u16::MAX as i128,
    i32::MIN as i128,
    i32::MAX as i128,
    u32::MAX as i128,
    i64::MIN as i128,
    i64::MAX as i128,
    u64::MAX as i128,
    i128::MIN,
    i128::MAX,
];
pub(crate) const NOT_FINITE: [&str; 3] = ["NaN", "Infinity", "-Infinity"];

pub(crate) fn whole(number: i128) -> Value {
    Value::Number(Number::Integer { negative: number < 0, magnitude: number.unsigned_abs() })
}

pub(crate) fn as_whole(value: &Value) -> Option<i128> {
    let Value::Number(number) = value else { return None };
    let (is_negative, magnitude) = number.whole()?;
    Some(if is_negative {
        0_i128.saturating_sub_unsigned(magnitude)
    } else {
        0_i128.saturating_add_unsigned(magnitude)
    })
}

pub(crate) fn as_float(value: &Value) -> Option<f64> {
    if let Value::Number(number) = value { Some(number.to_f64()) } else { None }
}

/// Keeps no more digits than a person would write.
pub(crate) fn float(number: f64) -> Value {
    match format!("{number:.13e}").parse::<f64>() {
        Ok(short) if short.is_finite() => Value::Number(Number::Float(short)),
        _ => NOT_FINITE[if number.is_nan() { 0 } else { 1 + usize::from(number < 0.0) }].into(),
    }
}
