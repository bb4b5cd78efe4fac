casebook::harness! {
    use output_check::{candidate, types_only, too_strict, cleaned_first, repaired} as subject;

    fn check_output(text: String) { subject::check_output(&text) }
    fn report(texts: Vec<String>) { subject::report(&texts) }

    assume check_output = |text: String| is_covered(&text);
    assume report = |texts: Vec<String>| texts.iter().all(|text| is_covered(text));
}

/// Leaves out the objects on which readers of JSON disagree. It goes by the text alone.
fn is_covered(text: &str) -> bool {
    let unescaped = text.replace(r"\\", "_").replace(r#"\""#, "_");
    // Strings are at the odd positions.
    let pieces: Vec<_> = unescaped.split('"').collect();
    let is_key = |at: &usize| pieces.get(at + 1).is_some_and(|next| next.trim_start().starts_with(':'));
    let keys: Vec<_> = (1..pieces.len()).step_by(2).filter(is_key).map(|at| pieces[at]).collect();
    let repeats_a_key = keys.iter().enumerate().any(|(position, key)| keys[..position].contains(key));
    let mut words =
        pieces.iter().step_by(2).flat_map(|piece| piece.split(|c: char| c.is_whitespace() || "[]{}:,".contains(c)));
    let is_deep = text.matches(['[', '{']).count() > 100;
    !text.trim_start().starts_with(['[', '{']) || !(repeats_a_key || is_deep || words.any(is_an_odd_number))
}

fn is_an_odd_number(word: &str) -> bool {
    let is_whole = word.parse().is_ok_and(|number: f64| number.trunc() == number);
    word == "-0" || (is_whole && word.ends_with(|c: char| c.is_ascii_digit()) && word.parse::<i64>().is_err())
}
