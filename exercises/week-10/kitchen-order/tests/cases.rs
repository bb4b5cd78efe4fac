casebook::harness! {
    use kitchen_order::{
        candidate, skips_unknown, buys_when_broken, checks_every_recipe, forgiving_pantry, reads_the_message,
        buys_when_empty, repaired
    } as subject;

    program kitchen_order;
}
