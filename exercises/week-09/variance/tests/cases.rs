casebook::harness! {
    use variance::{
        candidate, clamped, two_passes, tidied, skips_infinite, normal_only, noise_floor, shortcut_when_small, repaired
    } as subject;

    fn variance(readings: Vec<f64>) { subject::variance(&readings) }

    assume variance = |readings: Vec<f64>| {
        readings.len() <= 100 && readings.iter().all(|reading| !reading.is_finite() || reading.abs() <= 2e9)
    };
}
