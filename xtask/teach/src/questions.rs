//! The file that an exercise hands out for written answers.

use anyhow::{Context, Result};
use casebook_course::course::Entry;
use casebook_course::files;
use casebook_engine::text;

/// Gives the file's name and its questions, if the exercise's settings have `answers = "NAME"`.
pub(crate) fn asked_by(entry: &Entry) -> Result<Option<(String, String)>> {
    let path = entry.path(entry.home.conventions.manifest);
    let settings = entry.language.settings(&entry.home);
    let Some(item) = settings.get("answers") else { return Ok(None) };
    let is_fit = |name: &&str| {
        [".md", ".txt"].iter().any(|ending| name.ends_with(ending))
            && !name.contains(['/', '\\'])
            && !["README.md", "NOTES.md"].iter().any(|taken| name.eq_ignore_ascii_case(taken))
    };
    let name = item.as_str().filter(is_fit).with_context(|| {
        format!("{path}: `answers` names a .md or .txt file of its own beside it, as in `answers = \"answers.md\"`")
    })?;
    let questions = files::read_text(&entry.home.dir.join(name));
    let questions =
        questions.with_context(|| format!("{path} has students answer in {name}; write the questions there"))?;
    Ok(Some((name.to_owned(), text::with_lf(&questions))))
}
