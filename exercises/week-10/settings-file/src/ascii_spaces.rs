use crate::{Settings, SettingsError};

/// The settings that a file gives, with defaults for those that it leaves out.
pub fn read_settings(text: &str) -> Result<Settings, SettingsError> {
    let mut settings = Settings::default();
    for (line, content) in (1..).zip(text.lines().map(str::trim_ascii)) {
        if content.is_empty() || content.starts_with('#') {
            continue;
        }
        let (key, value) = content.split_once('=').ok_or(SettingsError::NotASetting { line })?;
        let (key, value) = (key.trim_ascii_end(), value.trim_ascii_start());
        let bad_value = || SettingsError::BadValue { line, key: key.to_owned() };
        match key {
            "port" => settings.port = value.parse().map_err(|_| bad_value())?,
            "retries" => settings.retries = value.parse().map_err(|_| bad_value())?,
            "read_only" => settings.read_only = value.parse().map_err(|_| bad_value())?,
            _ => return Err(SettingsError::UnknownKey { line, key: key.to_owned() }),
        }
    }
    Ok(settings)
}
