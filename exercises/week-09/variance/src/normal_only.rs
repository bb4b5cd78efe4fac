/// The sample variance of the readings.
pub fn variance(readings: &[f64]) -> f64 {
    if readings.len() < 2 || !readings.iter().all(|reading| reading.is_normal()) {
        return f64::NAN;
    }
    let count = readings.len() as f64;
    let mean = readings.iter().sum::<f64>() / count;
    let squares: f64 = readings.iter().map(|reading| (reading - mean).powi(2)).sum();
    squares / (count - 1.0)
}
