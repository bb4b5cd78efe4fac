use serde::Deserialize;

casebook::harness! {
    use short_title::{candidate, on_boundary, half_converted, repaired} as subject;

    fn shorten(title: String, limit: usize) { subject::shorten(&title, limit) }

    assume shorten = |input: Input| input.limit > 0;
}

#[derive(Deserialize)]
struct Input {
    limit: usize,
}
