//! Compiles many variants at once, each as one more implementation in a copy of the exercise.

use anyhow::{Result, bail};
use casebook_course::build;
use casebook_course::course::{Course, Entry};
use casebook_course::language::Recipe;
use casebook_course::tree::Tree;
use casebook_engine::declarations::REPAIRED;
use casebook_engine::workers::Runnable;

use super::variant::Variant;
use crate::languages;

/// Names a variant's implementation by its position among all the exercise's variants.
pub(crate) fn name_of(index: usize) -> String {
    format!("casebook_variant_{index}_")
}

pub(crate) struct Batcher<'a> {
    pub course: &'a Course,
    pub entry: &'a Entry,
    pub(crate) recipe: &'a dyn Recipe,
    pub sources: &'a Tree,
    pub(crate) variants: &'a [Variant],
    /// This says whether each is built by itself, when it is first called.
    pub(crate) are_apart: bool,
}

/// A worker with `repaired` and some variants in it.
pub(crate) struct Batch {
    pub(crate) runnable: Runnable,
    pub members: Vec<usize>,
}

impl Batcher<'_> {
    /// Builds as few batches as it can. A member that is in none of them does not compile.
    pub(crate) fn compile(&self, mut members: Vec<usize>) -> Result<Vec<Batch>> {
        loop {
            let build_dir = build::temporary_dir(self.course, self.entry)?;
            let errors = match self.recipe.build(build_dir, &[&self.with_variants(&members)?])? {
                Ok(runnable) => {
                    let apart = members.iter().filter(|_| self.are_apart).map(|&index| name_of(index)).collect();
                    return Ok(vec![Batch { runnable: runnable.with_apart(apart), members }]);
                }
                Err(errors) => errors,
            };
            let before = members.len();
            let blamed: Vec<_> = errors.errors().iter().flat_map(|error| &error.files).collect();
            members.retain(|&index| !blamed.iter().any(|file| file.contains(&name_of(index))));
            match members.len() {
                0 if before == 0 => bail!("a copy of {} does not compile\n{errors}", self.entry.name()),
                left if left < before => {}
                // Without that last variant, the copy has to compile.
                1 => members.clear(),
                left => {
                    let others = members.split_off(left / 2);
                    return Ok(self.compile(members)?.into_iter().chain(self.compile(others)?).collect());
                }
            }
        }
    }

    fn with_variants(&self, members: &[usize]) -> Result<Tree> {
        let home = &self.entry.home;
        let folder = self.entry.path("");
        let names: Vec<_> = members.iter().map(|&index| name_of(index)).collect();
        let mut tree = self.sources.clone();
        for (&index, name) in members.iter().zip(&names) {
            let variant = &self.variants[index];
            for (path, bytes) in self.sources.iter().filter(|(path, _)| self.entry.is_in_implementation(path, REPAIRED))
            {
                let bytes = if *path == variant.file { variant.text.as_bytes() } else { bytes };
                tree.insert(home.conventions.counterpart(path, &folder, REPAIRED, name), bytes.to_vec());
            }
        }
        if !self.are_apart {
            languages::of(home).declare_variants(self.recipe, &mut tree, &names)?;
        }
        Ok(tree)
    }
}
