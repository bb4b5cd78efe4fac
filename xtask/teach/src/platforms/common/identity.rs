//! How a platform says who somebody is.

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Identity {
    pub name: String,
    /// This is a platform's name, and its id for the student or their group.
    pub id: Option<(&'static str, String)>,
}

impl Identity {
    pub fn label(&self) -> String {
        let id = self.id.as_ref().filter(|(_, id)| *id != self.name);
        id.map_or_else(|| self.name.clone(), |(_, id)| format!("{} ({id})", self.name))
    }
}

/// These find a row in another platform's gradebook, where a GitHub username may be somebody else's login.
#[derive(Clone)]
pub struct Contact {
    pub(crate) email: String,
    pub(crate) full_name: String,
}
