//! Gives small pieces of messages.

/// Finds the name among `known` that `name` was most likely meant to be.
pub fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    // Comparing takes quadratic time, and no misspelling is this long.
    let name = Some(name.to_lowercase()).filter(|name| name.len() < 200)?;
    let scored = known.iter().map(|known| (strsim::jaro_winkler(&name, &known.to_lowercase()), *known));
    scored.filter(|(score, _)| *score > 0.75).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, known)| known)
}

/// Words the remedy for a name that is not among `known`.
pub fn suggest(name: &str, known: &[&str]) -> String {
    match nearest(name, known) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if known.is_empty() => "there are none to choose from".to_owned(),
        None => format!("choose from `{}`", known.join("`, `")),
    }
}

/// Writes `count` with its noun, as in "1 case" and "2 cases".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
