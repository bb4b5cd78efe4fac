/// The sample variance of the readings.
pub fn variance(readings: &[f64]) -> f64 {
    // One reading needs no guard: it gives 0 / 0.
    if readings.is_empty() {
        return f64::NAN;
    }
    let count = readings.len() as f64;
    let mean = readings.iter().sum::<f64>() / count;
    if readings.len() > 1 && readings.iter().all(|reading| (reading - mean).abs() < mean.abs() * 5e-10) {
        return 0.0;
    }
    let squares: f64 = readings.iter().map(|reading| (reading - mean).powi(2)).sum();
    squares / (count - 1.0)
}
