//! Also skips lines that start with a semicolon.
//! Shown by `read_settings` on: "; note"

use crate::{Settings, SettingsError};

pub fn read_settings(text: &str) -> Result<Settings, SettingsError> {
    let mut settings = Settings::default();
    for (index, raw) in text.lines().enumerate() {
        let line = index + 1;
        let content = raw.trim();
        if content.is_empty() || content.starts_with(['#', ';']) {
            continue;
        }
        let Some((key, value)) = content.split_once('=') else {
            return Err(SettingsError::NotASetting { line });
        };
        let key = key.trim();
        let value = value.trim();
        let bad = SettingsError::BadValue { line, key: key.to_string() };
        match key {
            "port" => settings.port = value.parse().or(Err(bad))?,
            "retries" => settings.retries = value.parse().or(Err(bad))?,
            "read_only" => settings.read_only = value.parse().or(Err(bad))?,
            _ => return Err(SettingsError::UnknownKey { line, key: key.to_string() }),
        }
    }
    Ok(settings)
}
