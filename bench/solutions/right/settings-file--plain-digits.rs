//! Reads digits itself, and refuses `+` and leading zeros, which the contract leaves open.

use crate::{Settings, SettingsError};

pub fn read_settings(text: &str) -> Result<Settings, SettingsError> {
    let mut settings = Settings::default();
    for (index, raw) in text.lines().enumerate() {
        let line = index + 1;
        let content = raw.trim();
        if content.is_empty() || content.starts_with('#') {
            continue;
        }
        let Some((key, value)) = content.split_once('=') else {
            return Err(SettingsError::NotASetting { line });
        };
        let key = key.trim();
        let value = value.trim();
        let bad = SettingsError::BadValue { line, key: key.to_string() };
        match key {
            "port" => settings.port = number(value).ok_or(bad)?,
            "retries" => settings.retries = number(value).ok_or(bad)?,
            "read_only" => settings.read_only = value.parse().or(Err(bad))?,
            _ => return Err(SettingsError::UnknownKey { line, key: key.to_string() }),
        }
    }
    Ok(settings)
}

fn number<T: TryFrom<u32>>(text: &str) -> Option<T> {
    if text.is_empty() || (text.len() > 1 && text.starts_with('0')) {
        return None;
    }
    let value = text.chars().try_fold(0u32, |sum, c| sum.checked_mul(10)?.checked_add(c.to_digit(10)?))?;
    T::try_from(value).ok()
}
