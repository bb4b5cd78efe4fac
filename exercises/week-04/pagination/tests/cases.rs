use serde::Deserialize;

casebook::harness! {
    use pagination::{candidate, plain_ceiling, last_index, add_then_divide, offset_first, fits_on_one, repaired} as subject;

    fn page(items: Vec<u32>, number: usize, size: usize) { subject::page(&items, number, size) }

    assume page = |input: Input| input.size > 0;
}

#[derive(Deserialize)]
struct Input {
    size: usize,
}
