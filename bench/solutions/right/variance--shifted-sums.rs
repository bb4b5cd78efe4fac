//! Takes the first reading from each, and then uses the textbook formula.

pub fn variance(readings: &[f64]) -> f64 {
    if readings.len() < 2 || readings.iter().any(|x| !x.is_finite()) {
        return f64::NAN;
    }
    let n = readings.len() as f64;
    let (mut sum, mut squares) = (0.0, 0.0);
    for x in readings {
        let shifted = x - readings[0];
        sum += shifted;
        squares += shifted * shifted;
    }
    (squares - sum * sum / n) / (n - 1.0)
}
