casebook::harness! {
    use settings_file::{candidate, unwrapped, filtered_first, repaired} as subject;

    fn read_settings(text: String) { subject::read_settings(&text) }
}
