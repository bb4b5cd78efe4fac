//! Parses every line into a change first, and applies the changes afterwards.

use crate::{Settings, SettingsError};

enum Change {
    Port(u16),
    Retries(u8),
    ReadOnly(bool),
}

pub fn read_settings(text: &str) -> Result<Settings, SettingsError> {
    let changes: Vec<Change> = text
        .split('\n')
        .map(str::trim)
        .zip(1..)
        .filter(|(content, _)| !matches!(content.chars().next(), None | Some('#')))
        .map(|(content, line)| parse(content, line))
        .collect::<Result<_, _>>()?;
    Ok(changes.into_iter().fold(Settings::default(), |old, change| match change {
        Change::Port(port) => Settings { port, ..old },
        Change::Retries(retries) => Settings { retries, ..old },
        Change::ReadOnly(read_only) => Settings { read_only, ..old },
    }))
}

fn parse(content: &str, line: usize) -> Result<Change, SettingsError> {
    let at = content.find('=').ok_or(SettingsError::NotASetting { line })?;
    let (key, value) = (content[..at].trim().to_owned(), content[at + 1..].trim());
    let change = match key.as_str() {
        "port" => value.parse().ok().map(Change::Port),
        "retries" => value.parse().ok().map(Change::Retries),
        "read_only" => value.parse().ok().map(Change::ReadOnly),
        _ => return Err(SettingsError::UnknownKey { line, key }),
    };
    change.ok_or(SettingsError::BadValue { line, key })
}
