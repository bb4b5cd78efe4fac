use serde::Serialize;

casebook::harness! {
    use redact::{stale_copy, star_per_byte, repaired} as subject;
    apart candidate;

    fn redact(mut text: String, names: Vec<String>) {
        let hidden = subject::redact(&mut text, &names);
        Redacted { text, hidden }
    }
}

/// The text after the call, and what the call returned.
#[derive(Serialize)]
struct Redacted {
    text: String,
    hidden: usize,
}
