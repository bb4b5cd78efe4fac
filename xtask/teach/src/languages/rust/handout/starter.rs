//! A starter must stand without the candidate, or a student who mends its copy of a helper changes nothing.

use anyhow::{Result, bail};
use casebook_course::build;
use casebook_course::course::{Course, Entry};
use casebook_course::tree::{self, Tree};
use casebook_engine::declarations::{CANDIDATE, REPAIRED};
use casebook_rust::Recipe;

use crate::languages::StudentSources;
use crate::languages::rust::syntax;

/// The compiler decides, so no way of naming the candidate gets past.
pub(crate) fn require_its_own(
    course: &Course,
    entry: &Entry,
    student_sources: &StudentSources,
    recipe: &Recipe,
) -> Result<()> {
    let recipe = recipe.clone().without_lints();
    let check = |provided: &Tree| {
        anyhow::Ok(recipe.check(&*build::temporary_dir(course, entry)?, &[provided, &student_sources.start])?)
    };
    let mut provided = student_sources.provided.clone();
    provided.retain(|path, _| !entry.is_in_implementation(path, CANDIDATE));
    // The test file has to name the candidate, and is no part of the starter.
    provided.insert(recipe.test_source.clone(), "fn main() {}\n".into());
    let library = &recipe.library_source;
    let text =
        syntax::without_modules_and_tests(library, &tree::text_of(&provided, library)?, &[CANDIDATE.to_owned()])?;
    provided.insert(library.clone(), text.into());
    let Err(errors) = check(&provided)? else { return Ok(()) };

    // Shared code may use the candidate, as long as the starter does not need that code.
    for path in student_sources
        .provided
        .keys()
        .filter(|path| path.ends_with(".rs") && !entry.is_in_implementation(path, CANDIDATE))
    {
        provided.insert(
            path.clone(),
            syntax::without_items_naming(path, &tree::text_of(&provided, path)?, CANDIDATE)?.into(),
        );
    }
    if check(&provided)?.is_err() {
        bail!(
            "the starter of {} reaches into `{CANDIDATE}`, so a student's fix in `{REPAIRED}` could change nothing; nothing was handed out\n\
             In `{CANDIDATE}`, name its own items through `self::` or `super::`, and keep `{CANDIDATE}` out of the shared code that it uses. \
             With `{REPAIRED}` a copy of it, and `{CANDIDATE}` itself gone, the compiler says:\n\n{errors}",
            entry.name()
        );
    }
    Ok(())
}
