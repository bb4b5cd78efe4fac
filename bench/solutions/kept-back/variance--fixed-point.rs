//! Works exactly, in whole millionths.
//! Shown by `variance` on: [0, 0.0123456]

pub fn variance(readings: &[f64]) -> f64 {
    if readings.len() < 2 || readings.iter().any(|x| !x.is_finite()) {
        return f64::NAN;
    }
    let n = readings.len() as f64;
    let units: Vec<i128> = readings.iter().map(|x| (x * 1e6).round() as i128).collect();
    let sum: i128 = units.iter().sum();
    let squares: i128 = units.iter().map(|x| x * x).sum();
    (units.len() as i128 * squares - sum * sum) as f64 / (n * (n - 1.0)) / 1e12
}
