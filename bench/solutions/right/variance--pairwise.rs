//! Sums the squared differences of all pairs, and panics past 100 readings.

pub fn variance(readings: &[f64]) -> f64 {
    if readings.len() < 2 || readings.iter().any(|x| !x.is_finite()) {
        return f64::NAN;
    }
    let n = readings.len() as f64;
    assert!(readings.len() <= 100, "too many readings");
    let mut sum = 0.0;
    for (index, a) in readings.iter().enumerate() {
        for b in &readings[..index] {
            sum += (a - b) * (a - b);
        }
    }
    sum / (n * (n - 1.0))
}
