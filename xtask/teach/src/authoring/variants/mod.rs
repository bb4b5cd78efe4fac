//! Small wrong versions of a repair, and what its tables make of them.

mod batch;
pub(crate) mod excuses;
mod trial;
mod variant;

use anyhow::{Result, ensure};
use casebook_course::build::Built;
use casebook_course::course::{Course, Entry};
use casebook_course::{parallel, progress, tree};
use casebook_engine::declarations::REPAIRED;
use casebook_engine::exercise::Exercise;
use casebook_engine::runner::Purpose;

use self::batch::Batcher;
use self::trial::Trial;
pub(crate) use self::trial::{Fate, Tried};
pub(crate) use self::variant::Variant;
use crate::languages;

/// Bounds a compiler's memory, and how much is compiled again when a variant has to be left out.
const LARGEST_BATCH: usize = 100;

/// Makes and tries every variant. The exercise has to be as declared.
pub(crate) fn tried(
    course: &Course,
    entry: &Entry,
    built: &Built,
    exercise: &Exercise,
) -> Result<Vec<(Variant, Tried)>> {
    let name = entry.name();
    let sources = tree::read(&course.root, built.all_sources(entry)?)?;
    let mut repair = sources.clone();
    repair.retain(|path, _| entry.is_in_implementation(path, REPAIRED));
    let places = entry.home.conventions.places_of(REPAIRED).join(" or ");
    ensure!(!repair.is_empty(), "{name} has no {places} to make variants of");
    let language = languages::of(&entry.home);
    let mut recipe = built.recipe(entry)?;
    let variants = variant::all(language, &*recipe, &repair)?;
    ensure!(!variants.is_empty(), "the repair of {name} holds no code to make variants of");
    // A lint that denies, say, a division by zero would take a variant out of the count.
    recipe.allow_lints();
    // What keeps one implementation out of the common build would keep a variant out too.
    let are_apart = !exercise.declarations.apart.is_empty();
    let batcher = Batcher { course, entry, recipe: &*recipe, sources: &sources, variants: &variants, are_apart };
    let tried = try_all(exercise, &batcher)?;
    ensure!(
        tried.iter().any(|tried| tried.fate != Fate::DoesNotCompile),
        "no variant of {name} compiles, so nothing was tested. {}",
        language.why_no_variant_compiles()
    );
    Ok(variants.into_iter().zip(tried).collect())
}

fn try_all(exercise: &Exercise, batcher: &Batcher) -> Result<Vec<Tried>> {
    let count = batcher.variants.len();
    let bar = progress::bar(&exercise.home.name, count);
    let shares = count.div_ceil(LARGEST_BATCH).max(parallel::processors().min(count.div_ceil(10)));
    let shares: Vec<Vec<_>> = (0..shares).map(|first| (first..count).step_by(shares).collect()).collect();
    let results = parallel::map(&shares, parallel::processors(), |share| -> Result<Vec<_>> {
        let mut results = Vec::new();
        for batch in batcher.compile(share.clone())? {
            let mut trial = Trial::prepare(exercise, batch.runnable.runner(Purpose::Feedback))?;
            for &index in &batch.members {
                let name = batch::name_of(index);
                let mut tried = trial.run(&name)?;
                tried.survivor = (tried.fate == Fate::Survived).then(|| (batch.runnable.clone(), name));
                results.push((index, tried));
                bar.inc(1);
            }
        }
        bar.inc((share.len() - results.len()) as u64);
        Ok(results)
    });
    let mut tried = vec![Tried::unrun(Fate::DoesNotCompile); count];
    for share in results {
        for (index, result) in share? {
            tried[index] = result;
        }
    }
    Ok(tried)
}
