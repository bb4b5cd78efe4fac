use serde::Deserialize;

casebook::harness! {
    use short_title::{candidate, on_boundary, half_converted, utf16_length, ascii_trim, trims_both, trims_first, repaired} as subject;

    fn shorten(title: String, limit: usize) { subject::shorten(&title, limit) }

    assume shorten = |input: Input| input.limit > 0;
}

#[derive(Deserialize)]
struct Input {
    limit: usize,
}
