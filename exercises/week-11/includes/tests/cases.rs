use includes::Files;

casebook::harness! {
    use includes::{candidate, seen_before, depth_limit, joined_names, repaired} as subject;

    fn expand(files: Files, name: String) { subject::expand(&files, &name) }
}
