use includes::Files;
use serde::Deserialize;

casebook::harness! {
    use includes::{
        candidate, seen_before, depth_limit, joined_names, capped, short_memory, missing_first, trims_name, repaired
    } as subject;

    fn expand(files: Files, name: String) { subject::expand(&files, &name) }

    assume expand = |input: Input| input.files.len() <= 50;
}

#[derive(Deserialize)]
struct Input {
    files: Files,
}
