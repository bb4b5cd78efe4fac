casebook::harness! {
    use nested::versions::{candidate, repaired,} as subject;

    fn r#type(r#in: String) { subject::answer(&r#in) }
}
