casebook::harness! {
    use status_label::{candidate, repaired} as subject;

    fn status_label(raw: String) { subject::status_label(&raw) }
}
