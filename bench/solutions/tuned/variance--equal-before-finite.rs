//! Gives 0 for equal readings before it looks for infinite ones.
//! Shown by `variance` on: ["Infinity", "Infinity"]

pub fn variance(readings: &[f64]) -> f64 {
    if readings.len() > 1 && readings.windows(2).all(|pair| pair[0] == pair[1]) {
        return 0.0;
    }
    if readings.len() < 2 || readings.iter().any(|x| !x.is_finite()) {
        return f64::NAN;
    }
    let n = readings.len() as f64;
    let mean = readings.iter().sum::<f64>() / n;
    readings.iter().map(|x| (x - mean) * (x - mean)).sum::<f64>() / (n - 1.0)
}
