/// The sample variance of the readings.
pub fn variance(readings: &[f64]) -> f64 {
    let count = readings.len() as f64;
    let sum: f64 = readings.iter().sum();
    let squares: f64 = readings.iter().map(|reading| reading * reading).sum();
    let variance = (squares - sum * sum / count) / (count - 1.0);
    if variance < 0.0 { 0.0 } else { variance }
}
