casebook::harness! {
    use output_check::{candidate, types_only, too_strict, cleaned_first, repaired} as subject;

    fn check_output(text: String) { subject::check_output(&text) }
    fn report(texts: Vec<String>) { subject::report(&texts) }
}
