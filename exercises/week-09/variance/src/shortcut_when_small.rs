/// The sample variance of the readings.
pub fn variance(readings: &[f64]) -> f64 {
    // One reading needs no guard: it gives 0 / 0.
    if readings.is_empty() {
        return f64::NAN;
    }
    let count = readings.len() as f64;
    let mean = readings.iter().sum::<f64>() / count;
    if mean.abs() < 1e7 {
        let squares: f64 = readings.iter().map(|reading| reading * reading).sum();
        return (squares - count * mean * mean) / (count - 1.0);
    }
    let squares: f64 = readings.iter().map(|reading| (reading - mean).powi(2)).sum();
    squares / (count - 1.0)
}
