//! Takes an empty value for a key that was left out, so that mistake still gives the default in silence.

use crate::{Settings, SettingsError};

/// The settings that a file gives, with defaults for those that it leaves out.
pub fn read_settings(text: &str) -> Result<Settings, SettingsError> {
    let mut settings = Settings::default();
    for (line, content) in (1..).zip(text.lines().map(str::trim)) {
        if content.is_empty() || content.starts_with('#') {
            continue;
        }
        let Some((key, value)) = content.split_once('=') else { return Err(SettingsError::NotASetting { line }) };
        let (key, value) = (key.trim_end(), value.trim_start());
        let bad = || SettingsError::BadValue { line, key: key.to_owned() };
        match key {
            "port" | "retries" | "read_only" if value.is_empty() => {}
            "port" => settings.port = value.parse().map_err(|_| bad())?,
            "retries" => settings.retries = value.parse().map_err(|_| bad())?,
            "read_only" => settings.read_only = value.parse().map_err(|_| bad())?,
            _ => return Err(SettingsError::UnknownKey { line, key: key.to_owned() }),
        }
    }
    Ok(settings)
}
