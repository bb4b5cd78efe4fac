//! Looks the status up in a table, in upper case.

const LABELS: [(&str, &str); 2] = [("OK", "passed"), ("FAIL", "failed")];

pub fn status_label(raw: &str) -> &'static str {
    let upper = raw.to_ascii_uppercase();
    let status = upper.trim_matches(char::is_whitespace);
    LABELS.iter().find(|(known, _)| *known == status).map_or("unknown", |(_, label)| label)
}
