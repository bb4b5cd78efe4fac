//! How a platform says who somebody is.

use serde::{Deserialize, Serialize};
use serde::{Deserializer, de};
pub(crate) type PlatformId = (&'static str, String);

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Identity {
    pub name: String,
    /// This is a platform's name, and its id for the student or their group.
    #[serde(deserialize_with = "read_id")]
    pub id: Option<PlatformId>,
}

impl Identity {
    pub fn label(&self) -> String {
        let id = self.id.as_ref().filter(|(_, id)| *id != self.name);
        id.map_or_else(|| self.name.clone(), |(_, id)| format!("{} ({id})", self.name))
    }
}

/// These find a row in another platform's gradebook, where a GitHub username may be somebody else's login.
#[derive(Clone, Serialize, Deserialize)]
pub struct Contact {
    pub(crate) email: String,
    pub(crate) full_name: String,
}

fn read_id<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<PlatformId>, D::Error> {
    let Some((name, id)) = Option::<(String, String)>::deserialize(deserializer)? else { return Ok(None) };
    let platform = crate::platforms::named(&name).ok_or_else(|| de::Error::custom("there is no such platform"))?;
    Ok(Some((platform.name(), id)))
}
