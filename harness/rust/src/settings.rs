//! Reads what an exercise's manifest says under `[package.metadata.casebook]`.

use casebook_engine::build_dir::Permissions;
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Settings {
    allow: Vec<String>,
    /// These two are an [adopted](crate::adopted::Adopted) exercise's.
    pub data: Vec<String>,
    pub blanks: bool,
}

impl Settings {
    /// Takes a package's `metadata`, as cargo gives it. An error reads on from the exercise's name.
    pub(crate) fn read(metadata: &serde_json::Value) -> Result<(Self, Permissions), String> {
        let mistake = |cause: String| format!("has a mistake under [package.metadata.casebook]: {cause}");
        let settings =
            Option::<Self>::deserialize(&metadata["casebook"]).map_err(|error| mistake(error.to_string()))?;
        let settings = settings.unwrap_or_default();
        let is_plain = |part: &str| !["", ".", ".."].contains(&part) && !part.contains(['\\', ':']);
        if let Some(path) = settings.data.iter().find(|path| !path.split('/').all(is_plain)) {
            return Err(mistake(format!("`data` has {path:?}, which is no plain path within the exercise")));
        }
        let permissions = Permissions::named(&settings.allow).map_err(mistake)?;
        Ok((settings, permissions))
    }
}
