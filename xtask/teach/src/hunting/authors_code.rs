//! The author's own code, built in the sandbox: a made-up input may name any file, or ask for anything.

use anyhow::{Context, Result, anyhow, ensure};
use casebook_course::build::{Built, Ready};
use casebook_course::course::{Course, Entry};
use casebook_course::run::Run;
use casebook_course::tree::{self, Tree};
use casebook_engine::exercise::Scope;
use casebook_engine::runner::Purpose;

use casebook_engine::workers::Runnable;

use crate::authoring::variants::Variant;
use crate::sandbox::builder::CellBuilder;
use crate::sandbox::{Isolation, Sandbox};

const NOT_BUILT: &str = "the exercise cannot be built in the sandbox; `--no-sandbox` hunts with all your own rights";

pub(crate) struct AuthorsCode<'a> {
    /// This was built where the exercise stands.
    unconfined: &'a Ready,
    /// This holds the builder and the exercise's sources, except under `--no-sandbox`.
    cells: Option<(CellBuilder, Tree)>,
}

impl<'a> AuthorsCode<'a> {
    pub(crate) fn new(
        course: &Course,
        entry: &Entry,
        built: &Built,
        ready: &'a Ready,
        sandbox: &Sandbox,
    ) -> Result<Self> {
        if sandbox.isolation == Isolation::None {
            return Ok(Self { unconfined: ready, cells: None });
        }
        let mut recipe = built.recipe(entry).context(NOT_BUILT)?;
        let sources = tree::read(&course.root, built.all_sources(entry)?).context(NOT_BUILT)?;
        // A lint that a variant trips would keep it out of the hunt.
        recipe.allow_lints();
        Ok(Self { unconfined: ready, cells: Some((CellBuilder::new(sandbox, recipe)?, sources)) })
    }

    /// Gives a build of every implementation.
    pub(crate) fn build(&self) -> Result<Runnable> {
        Ok(self.in_a_cell(&Tree::new())?.unwrap_or_else(|| self.unconfined.runnable.clone()))
    }

    /// Builds `variant` in the place of `repaired`. Without a sandbox, the audit's own build of it serves.
    pub(crate) fn build_variant(&self, variant: &Variant) -> Result<Option<Runnable>> {
        self.in_a_cell(&Tree::from([(variant.file.clone(), variant.text.clone().into())]))
    }

    fn in_a_cell(&self, changes: &Tree) -> Result<Option<Runnable>> {
        let Some((builder, sources)) = &self.cells else { return Ok(None) };
        let runnable = builder.build(&[sources, changes]).context(NOT_BUILT)?;
        let runnable = runnable.map_err(|errors| anyhow!("{errors}")).context(NOT_BUILT)?;
        Ok(Some(runnable.with_apart(self.unconfined.exercise.declarations.apart.clone())))
    }
}

/// Runs the repair on its tables' inputs. What it does on new ones becomes an expectation, so it has to be right here.
pub(crate) fn run_the_repair(Ready { exercise, runnable }: &Ready) -> Result<Run<'_>> {
    let mut slots = exercise.slots_of(exercise.repaired(), Scope::All);
    slots.retain(|slot| exercise.case(slot.at).kind.takes_an_input());
    let run = Run::of(exercise, &runnable.runner(Purpose::Feedback), &slots)?;
    ensure!(
        run.undeclared().next().is_none(),
        "the repair of {} fails its own cases in the sandbox, so it was not hunted\n\n{}",
        exercise.home.name,
        run.failures().trim_end()
    );
    Ok(run)
}
