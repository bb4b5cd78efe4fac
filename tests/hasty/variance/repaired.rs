//! Takes off the nearest whole gigahertz and keeps the textbook formula, which still cancels for readings far from one.

/// The sample variance of the readings.
pub fn variance(readings: &[f64]) -> f64 {
    if readings.len() < 2 {
        return f64::NAN;
    }
    let nominal = (readings[0] / 1e9).round() * 1e9;
    let count = readings.len() as f64;
    let sum: f64 = readings.iter().map(|reading| reading - nominal).sum();
    let squares: f64 = readings.iter().map(|reading| (reading - nominal).powi(2)).sum();
    (squares - sum * sum / count) / (count - 1.0)
}
