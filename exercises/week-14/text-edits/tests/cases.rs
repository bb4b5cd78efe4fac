use serde::Deserialize;
use text_edits::Edit;

casebook::harness! {
    use text_edits::{candidate, patch_a, patch_b, patch_c, patch_d, patch_e, patch_f, repaired} as subject;
    proposals patch_a, patch_b, patch_c, patch_d, patch_e, patch_f;

    fn apply(text: String, edits: Vec<Edit>) { subject::apply(&text, &edits) }

    assume apply = |input: Input| input.edits.iter().all(|edit| !edit.old.is_empty());
}

#[derive(Deserialize)]
struct Input {
    edits: Vec<Edit>,
}
