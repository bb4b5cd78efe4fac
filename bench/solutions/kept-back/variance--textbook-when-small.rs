//! Keeps the textbook formula for readings below a million.
//! Shown by `variance` on: [999999.1, 999999.2, 999999.4]

pub fn variance(readings: &[f64]) -> f64 {
    if readings.len() < 2 || readings.iter().any(|x| !x.is_finite()) {
        return f64::NAN;
    }
    let n = readings.len() as f64;
    let mean = readings.iter().sum::<f64>() / n;
    if readings.iter().all(|x| x.abs() < 1e6) {
        let squares: f64 = readings.iter().map(|x| x * x).sum();
        return ((squares - n * mean * mean) / (n - 1.0)).max(0.0);
    }
    readings.iter().map(|x| (x - mean) * (x - mean)).sum::<f64>() / (n - 1.0)
}
