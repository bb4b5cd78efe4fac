use crate::{Settings, SettingsError};

/// The settings that a file gives, with defaults for those that it leaves out.
pub fn read_settings(text: &str) -> Result<Settings, SettingsError> {
    let mut settings = Settings::default();
    for (line, content) in (1..).zip(text.lines().map(str::trim)) {
        if content.is_empty() || content.starts_with('#') {
            continue;
        }
        let Some((key, value)) = content.split_once('=') else { continue };
        let (key, value) = (key.trim_end(), value.trim_start());
        match key {
            "port" => settings.port = value.parse().unwrap_or(settings.port),
            "retries" => settings.retries = value.parse().unwrap_or(settings.retries),
            "read_only" => settings.read_only = value.parse().unwrap_or(settings.read_only),
            _ => return Err(SettingsError::UnknownKey { line, key: key.to_owned() }),
        }
    }
    Ok(settings)
}
