casebook::harness! {
    use pagination::{candidate, plain_ceiling, last_index, add_then_divide, repaired} as subject;

    fn page(items: Vec<u32>, number: usize, size: usize) { subject::page(&items, number, size) }
}
