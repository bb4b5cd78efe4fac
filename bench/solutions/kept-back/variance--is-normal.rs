//! Tests the readings with `is_normal`, which refuses 0.
//! Shown by `variance` on: [0, 1]

pub fn variance(readings: &[f64]) -> f64 {
    if readings.len() < 2 || readings.iter().any(|x| !x.is_normal()) {
        return f64::NAN;
    }
    let n = readings.len() as f64;
    let mean = readings.iter().sum::<f64>() / n;
    readings.iter().map(|x| (x - mean) * (x - mean)).sum::<f64>() / (n - 1.0)
}
