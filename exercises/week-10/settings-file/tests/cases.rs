casebook::harness! {
    use settings_file::{
        candidate, unwrapped, filtered_first, empty_is_missing, last_line_only, cuts_comments, any_case, ascii_spaces,
        repaired
    } as subject;

    fn read_settings(text: String) { subject::read_settings(&text) }

    assume read_settings = |text: String| is_covered(&text);
}

/// A byte-order mark is a matter of decoding.
fn is_covered(text: &str) -> bool {
    let is_odd_number = |word: &str| word.parse::<i128>().is_ok_and(|number| number.to_string() != word);
    !text.starts_with('\u{feff}') && !text.split(|c: char| c == '=' || c.is_whitespace()).any(is_odd_number)
}
