//! Uses Welford's method.
//! Shown by `variance` on: [1500000000.08, 1500000000.01, 1500000000.02]

pub fn variance(readings: &[f64]) -> f64 {
    if readings.len() < 2 || readings.iter().any(|x| !x.is_finite()) {
        return f64::NAN;
    }
    let n = readings.len() as f64;
    let (mut mean, mut squares) = (0.0, 0.0);
    for (index, x) in readings.iter().enumerate() {
        let delta = x - mean;
        mean += delta / (index + 1) as f64;
        squares += delta * (x - mean);
    }
    squares / (n - 1.0)
}
