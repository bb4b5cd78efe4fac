//! Compiles many variants at once, each as one more implementation in a copy of the exercise.

use std::path::PathBuf;

use anyhow::{Result, bail};
use casebook::shape::REPAIRED;
use casebook::sources;
use tempfile::TempDir;

use super::variant::Variant;
use crate::build::{Job, Recipe};
use crate::course::{Course, Entry};
use crate::instructor::syntax;
use crate::tree::{self, Tree};

/// A lint that denies, say, a division by zero would take a variant out of the count.
const FLAGS: &[&str] = &["--cap-lints=allow", "--color=never", "-Ccodegen-units=1"];

/// A variant's module, by its position among all the exercise's variants.
pub fn module(index: usize) -> String {
    format!("casebook_variant_{index}_")
}

pub struct Batcher<'a> {
    pub course: &'a Course,
    pub entry: &'a Entry,
    pub recipe: &'a Recipe,
    pub sources: &'a Tree,
    pub variants: &'a [Variant],
}

/// A worker with `repaired` and some variants in it.
pub struct Batch {
    pub executable: PathBuf,
    pub members: Vec<usize>,
    _folder: TempDir,
}

impl Batcher<'_> {
    /// Those of `members` that are in none of the batches do not compile.
    pub fn compile(&self, mut members: Vec<usize>) -> Result<Vec<Batch>> {
        loop {
            let folder = self.course.temporary("audit")?;
            tree::stage(&self.with_variants(&members)?, folder.path())?;
            let job = Job { root: folder.path(), out: &folder.path().join("out"), flags: FLAGS };
            let errors = match self.recipe.compile(&job)? {
                Ok(executable) => return Ok(vec![Batch { executable, members, _folder: folder }]),
                Err(errors) => errors.to_string(),
            };
            let before = members.len();
            let blamed = blamed_places(&errors);
            members.retain(|&index| !blamed.iter().any(|place| place.contains(&module(index))));
            match members.len() {
                0 if before == 0 => bail!("a copy of {} does not compile\n{errors}", self.entry.name()),
                left if left < before => {}
                // Without it, the copy has to compile.
                1 => members.clear(),
                left => {
                    let others = members.split_off(left / 2);
                    return Ok(self.compile(members)?.into_iter().chain(self.compile(others)?).collect());
                }
            }
        }
    }

    fn with_variants(&self, members: &[usize]) -> Result<Tree> {
        let Recipe { library_source, test_source, .. } = self.recipe;
        let mut tree = self.sources.clone();
        let modules: Vec<_> = members.iter().map(|&index| module(index)).collect();
        let mut library = tree::text_of(&tree, library_source)?;
        for (&index, module) in members.iter().zip(&modules) {
            let variant = &self.variants[index];
            for (path, bytes) in self.sources.iter().filter(|(path, _)| self.entry.is_in_module(path, REPAIRED)) {
                let bytes = if *path == variant.file { variant.text.as_bytes() } else { bytes };
                tree.insert(sources::twin(path, &self.entry.path(""), REPAIRED, module), bytes.to_vec());
            }
            library += &format!("\npub mod {module};");
        }
        let names: Vec<_> = [REPAIRED].into_iter().chain(modules.iter().map(String::as_str)).collect();
        let test = syntax::with_implementations(test_source, &tree::text_of(&tree, test_source)?, &names)?;
        tree.extend([(library_source.clone(), library.into()), (test_source.clone(), test.into())]);
        Ok(tree)
    }
}

/// The first place that each error points at. Its notes may point at variants that are sound.
fn blamed_places(errors: &str) -> Vec<&str> {
    let places =
        errors.split("\nerror").filter_map(|error| error.lines().find(|line| line.trim_start().starts_with("-->")));
    places.collect()
}
