casebook::harness! {
    use variance::{candidate, clamped, two_passes, tidied, repaired} as subject;

    fn variance(readings: Vec<f64>) { subject::variance(&readings) }
}
