//! What course platforms send and expect. Each is one file, behind [`Platform`].

mod blackboard;
mod brightspace;
mod canvas;
mod moodle;
mod roster;

use anyhow::{Result, bail};

pub use self::roster::{OutOf, Roster, Unmatched};
use super::sheet::Sheet;

/// Canvas is last, since the others' names can look like its own.
pub const ALL: [&dyn Platform; 4] =
    [&moodle::Moodle, &blackboard::Blackboard, &brightspace::Brightspace, &canvas::Canvas];

pub trait Platform {
    /// Reads the name of an entry of a download, if it is in this platform's form. An error refuses the download.
    fn delivery(&self, name: &str, is_file: bool) -> Result<Option<Delivery>>;

    /// Reads a gradebook, if it is in this platform's form. `column` is the title that the instructor gave.
    fn roster(&self, _sheet: &Sheet, _column: Option<&str>) -> Result<Option<Roster>> {
        Ok(None)
    }
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Identity {
    pub name: String,
    /// A platform's name, and its id for the student or their group.
    pub id: Option<(&'static str, String)>,
}

impl Identity {
    pub fn label(&self) -> String {
        self.id.as_ref().map_or_else(|| self.name.clone(), |(_, id)| format!("{} ({id})", self.name))
    }
}

/// One entry at the top of a download.
#[derive(Default)]
pub struct Delivery {
    pub from: Identity,
    /// Whose it would be, if its name can be read in a second way.
    pub rival_id: Option<String>,
    /// The platform's number for this one file.
    pub upload_id: Option<String>,
    pub is_late: bool,
    /// Text or a link, typed into the platform's own page.
    pub is_typed: bool,
    /// What the student called it. A student's folder has no name.
    pub file_name: String,
}

/// There is none for a name that no platform gave.
pub fn delivery(name: &str, is_file: bool) -> Result<Option<Delivery>> {
    ALL.iter().find_map(|platform| platform.delivery(name, is_file).transpose()).transpose()
}

fn refuse(platform: &str, name: &str) -> Result<Option<Delivery>> {
    bail!(
        "`{}` is named as in a {platform} download, which Casebook does not read. Make a folder for each student, \
         named by their username, and put their latest attempt in it under the file names that they gave",
        name.escape_debug()
    )
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
