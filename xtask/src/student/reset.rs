use anstream::println;
use anyhow::Result;
use casebook::report::visible;

use crate::course::Course;
use crate::exit::Exit;
use crate::{files, handed_out};

/// Put an exercise back as it was handed out, keeping a backup of your work
#[derive(clap::Args)]
pub struct Reset {
    exercise: String,
}

impl Reset {
    pub fn run(self) -> Result<Exit> {
        let course = Course::here()?;
        course.require_handout("reset")?;
        let entry = course.entry(&self.exercise)?;
        let originals = handed_out::originals(entry)?;
        let mut edited = handed_out::differing(&course.root, &originals);
        edited.extend(
            handed_out::work(&course.root, &entry.path(""))?.into_keys().filter(|it| !originals.contains_key(it)),
        );
        if edited.is_empty() {
            println!("{} is as handed out already", entry.name());
            return Ok(Exit::Done);
        }
        let backup = handed_out::back_up(&course.root, entry.name(), &edited)?;
        for path in &edited {
            match originals.get(path) {
                Some(bytes) => files::write(&course.root.join(path), bytes)?,
                None => files::remove(&course.root.join(path))?,
            }
            println!("{} {}", if originals.contains_key(path) { "restored" } else { "removed" }, visible::line(path));
        }
        if backup.exists() {
            println!("your work is in {}", files::shown(&backup));
        }
        Ok(Exit::Done)
    }
}
