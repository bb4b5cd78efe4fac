//! Holds and compares JSON numbers without rounding integers.

use std::cmp::Ordering;
use std::fmt;

/// Beyond this, floats skip integers.
const EVERY_INTEGER_UP_TO: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// A JSON number. A float is always finite.
#[derive(Clone, Copy, Debug)]
pub enum Number {
    Integer { negative: bool, magnitude: u128 },
    Float(f64),
}

impl Number {
    /// Reads a literal whose syntax is known to be JSON's.
    pub(super) fn from_literal(literal: &str) -> Result<Self, &'static str> {
        if let Some(integer) = Self::from_digits(literal) {
            return Ok(integer);
        }

        let float = literal.parse().ok().filter(|float: &f64| float.is_finite());
        let float = Self::Float(float.ok_or("this number is too large for a 64-bit float")?);
        // Rounding 9007199254740993.0 to a float would make it equal its neighbour.
        let whole = literal
            .split_once('.')
            .filter(|(_, fraction)| fraction.bytes().all(|digit| digit == b'0'))
            .and_then(|(whole, _)| Self::from_digits(whole));
        Ok(whole.filter(|whole| whole.order(float).is_ne()).unwrap_or(float))
    }

    /// Says whether such a literal is an integer that needs more than 128 bits.
    pub(super) fn is_huge(literal: &str) -> bool {
        literal.len() > 38 && !literal.contains(['.', 'e', 'E']) && Self::from_digits(literal).is_none()
    }

    fn from_digits(digits: &str) -> Option<Self> {
        let unsigned = digits.strip_prefix('-');
        let negative = unsigned.is_some();
        let magnitude = unsigned.unwrap_or(digits).parse().ok()?;
        (magnitude != 0 || !negative).then_some(Self::Integer { negative, magnitude })
    }

    pub fn to_f64(self) -> f64 {
        match self {
            Self::Integer { negative: true, magnitude } => -(magnitude as f64),
            Self::Integer { magnitude, .. } => magnitude as f64,
            Self::Float(float) => float,
        }
    }

    /// Gives the sign and magnitude, if this is a whole number within 128 bits.
    pub fn whole(self) -> Option<(bool, u128)> {
        match self {
            Self::Integer { negative, magnitude } => Some((negative, magnitude)),
            Self::Float(float) if float.fract() != 0.0 || float.abs() >= u128::MAX as f64 => None,
            Self::Float(float) if float.abs() <= EVERY_INTEGER_UP_TO => Some((float < 0.0, float.abs() as u128)),
            // A large float is read by its shortest digits: 1e30 means 10^30, though the nearest float is 10^30 +
            // 19884624838656.
            Self::Float(float) => Some((float < 0.0, float.abs().to_string().parse().ok()?)),
        }
    }

    pub(super) fn order(self, other: Self) -> Ordering {
        if let (Self::Float(a), Self::Float(b)) = (self, other) {
            // Adding zero takes the sign from -0.0.
            return (a + 0.0).total_cmp(&(b + 0.0));
        }
        match (self.whole(), other.whole()) {
            (Some((false, a)), Some((false, b))) => a.cmp(&b),
            (Some((true, a)), Some((true, b))) => b.cmp(&a),
            (Some((a, _)), Some((b, _))) => b.cmp(&a),
            // The largest integers round to 2^128, which is not one of them.
            (a, b) => self.to_f64().total_cmp(&other.to_f64()).then(a.is_none().cmp(&b.is_none())),
        }
    }

    /// Says how far apart two numbers are. Integers are subtracted before any rounding.
    pub(super) fn distance(self, other: Self) -> f64 {
        match (self.whole(), other.whole()) {
            (Some((a_sign, a)), Some((b_sign, b))) if a_sign == b_sign => a.abs_diff(b) as f64,
            _ => (self.to_f64() - other.to_f64()).abs(),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer { negative: true, magnitude } => write!(out, "-{magnitude}"),
            Self::Integer { magnitude, .. } => write!(out, "{magnitude}"),
            Self::Float(float) => write!(out, "{float:?}"),
        }
    }
}
