//! Changes to numbers.

use casebook_engine::value::Value;

use super::places::PlaceType;
use super::random::{pick, pick_any};
use super::scalars::{as_float, as_whole, float, whole};
use super::values::Changer;

/// A cast loses something at these widths. A float's are among them.
const WIDTHS: [u32; 9] = [8, 16, 24, 31, 32, 32, 53, 63, 64];

impl Changer<'_> {
    pub(crate) fn number(&mut self, old: &Value, sort: &PlaceType) -> Value {
        if sort.takes_fractions && self.rng.u8(..4) < if sort.is_untyped { 1 } else { 3 } {
            return self.fraction(as_float(old).unwrap_or_default());
        }
        let bounds = if sort.takes_fractions { (i64::MIN.into(), u64::MAX.into()) } else { sort.bounds };
        whole(self.integer(as_whole(old).unwrap_or_default(), bounds))
    }

    /// Picks another whole number within the bounds.
    pub(crate) fn integer(&mut self, old: i128, (least, most): (i128, i128)) -> i128 {
        let near = pick(self.rng, &[-1, 0, 0, 1]);
        let power = 1_i128 << pick(self.rng, &WIDTHS);
        let new = match self.rng.u8(..20) {
            0 => 0,
            1..=3 => self.rng.i128(-2..10),
            4..=6 => old.saturating_add(pick(self.rng, &[-2, -1, -1, 1, 1, 2])),
            7 => old.saturating_add(self.rng.i128(-30..=30)),
            8 => pick(self.rng, &[old.saturating_neg(), old.saturating_neg(), old / 2, old.saturating_mul(2)]),
            9 | 10 => pick(self.rng, &[least, most, most, most / 2]).saturating_add(near),
            11 => pick(self.rng, &[power, power, -power]) + near,
            // The result is the same as before to code that drops the high bits.
            12 => old.saturating_add(power),
            13 => (self.literals.number(self.rng) as i128).saturating_add(near),
            14 => {
                let step = (self.literals.number(self.rng) as i128).clamp(1, 1 << 64);
                (old / step).saturating_add(self.rng.i128(-4..=4)).saturating_mul(step)
            }
            15..=17 => pick_any(self.rng, &self.numbers_and_lengths()).unwrap_or(old).saturating_add(near),
            _ => {
                let bits = self.rng.u32(1..=most.max(2).ilog2() + 1).min(126);
                self.rng.i128(0..1 << bits) * if least < 0 && self.rng.u8(..4) == 0 { -1 } else { 1 }
            }
        };
        new.clamp(least, most)
    }

    fn fraction(&mut self, old: f64) -> Value {
        let scale = 10_f64.powi(self.rng.i32(-9..=9));
        float(match self.rng.u8(..12) {
            0 => pick(self.rng, &[f64::NAN, f64::INFINITY, f64::NEG_INFINITY]),
            1 => pick(self.rng, &[0.0, -0.0, 1.0, -1.0, 0.1, 0.5, 1e-300, 1e308, -1e308]),
            2 => -old,
            3 => old * scale,
            4 => self.literals.number(self.rng) * pick(self.rng, &[1.0, -1.0]),
            5 | 6 => f64::from(self.rng.i32(-999..=999)) / 100.0 * scale,
            _ => old + f64::from(self.rng.i32(-9..=9)) * 10_f64.powi(self.rng.i32(-5..=1)),
        })
    }

    /// Makes numbers that lie close together around `centre`, which may be far from 0.
    pub(crate) fn cluster(&mut self, centre: &Value, count: usize, sort: &PlaceType) -> Vec<Value> {
        let spread = pick(self.rng, &[1, 3, 9, 99]);
        let step = 10_f64.powi(self.rng.i32(-4..=0));
        let mut member = || match self.rng.i32(-spread..=spread) {
            offset if sort.takes_fractions => float(as_float(centre).unwrap_or_default() + f64::from(offset) * step),
            offset => {
                let moved = as_whole(centre).unwrap_or_default().saturating_add(offset.into());
                whole(moved.clamp(sort.bounds.0, sort.bounds.1))
            }
        };
        (0..count).map(|_| member()).collect()
    }

    /// Lists the integers and lengths of the whole input, since code compares one parameter with another.
    fn numbers_and_lengths(&self) -> Vec<i128> {
        let mut found = Vec::new();
        let mut pending = vec![self.whole];
        let mut lengths = Vec::new();
        while let Some(value) = pending.pop() {
            match value {
                Value::String(text) => lengths.extend([text.len(), text.chars().count(), text.trim().chars().count()]),
                Value::Array(items) => lengths.extend([items.len(), items.len(), items.len() / 2]),
                _ => found.extend(as_whole(value)),
            }
            pending.extend(super::places::children(value));
        }
        found.extend(lengths.into_iter().map(|length| length as i128));
        found
    }
}
