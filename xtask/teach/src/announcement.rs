//! What a job has to say when it is done. The verb prints it.

use casebook_course::exit::Exit;

pub struct Announcement {
    /// The lines may hold the escape codes of colours.
    pub lines: Vec<String>,
    pub exit: Exit,
}
