//! Gives 0 when every reading is within a billionth part of the first.
//! Shown by `variance` on: [1000000000.0, 1000000000.5]

pub fn variance(readings: &[f64]) -> f64 {
    if readings.len() < 2 || readings.iter().any(|x| !x.is_finite()) {
        return f64::NAN;
    }
    let n = readings.len() as f64;
    if readings.iter().all(|x| (x - readings[0]).abs() <= 1e-9 * readings[0].abs()) {
        return 0.0;
    }
    let mean = readings.iter().sum::<f64>() / n;
    readings.iter().map(|x| (x - mean) * (x - mean)).sum::<f64>() / (n - 1.0)
}
