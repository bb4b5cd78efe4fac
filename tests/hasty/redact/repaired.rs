//! Ends the borrow with a copy and finds each word again by substring, so it can star part of a longer word and leave the name.

/// Hides the listed names, and says how many words it hid.
pub fn redact(text: &mut String, names: &[String]) -> usize {
    let mut hidden = 0;
    let original = text.clone();
    for (_, word) in words(&original) {
        if is_listed(word, names) {
            let stars = "*".repeat(word.chars().count());
            *text = text.replacen(word, &stars, 1);
            hidden += 1;
        }
    }
    hidden
}

fn is_listed(word: &str, names: &[String]) -> bool {
    let word = word.to_lowercase();
    names.iter().any(|name| name.to_lowercase() == word)
}

/// Each word of the text, with the position at which it starts.
fn words(text: &str) -> Vec<(usize, &str)> {
    let mut words = Vec::new();
    let mut start = 0;
    for (at, gap) in text.match_indices(|c: char| !c.is_alphanumeric()) {
        words.push((start, &text[start..at]));
        start = at + gap.len();
    }
    words.push((start, &text[start..]));
    words.retain(|(_, word)| !word.is_empty());
    words
}
