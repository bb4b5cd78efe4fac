casebook::harness! {
    use short_title::{candidate, on_boundary, half_converted, repaired} as subject;

    fn shorten(title: String, limit: usize) { subject::shorten(&title, limit) }
}
