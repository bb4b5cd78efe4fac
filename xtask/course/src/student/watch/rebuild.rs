//! Builds an exercise after a save. Once a full build has made its dependencies, its recipe is enough.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use casebook_engine::build_dir::LocalDir;
use casebook_engine::hash;
use casebook_engine::workers::Runnable;

use super::event::FileHashes;
use crate::course::{Course, Entry};
use crate::language::Recipe;
use crate::running::build::{self, Built, Unready};

/// An attempt is what a build gave, and the files that it read.
type Attempt = (Result<Runnable, Unready>, Vec<PathBuf>);

#[derive(Default)]
pub(crate) struct Rebuilder {
    course: Option<Arc<Course>>,
    /// The recipes are kept by exercise, and hold only for `course`.
    recipes: HashMap<String, (Box<dyn Recipe>, Arc<LocalDir>)>,
}

impl Rebuilder {
    /// Builds the exercise, and lists the files outside its folder that the result depends on.
    pub(crate) fn build(
        &mut self,
        course: &Arc<Course>,
        entry: &Entry,
        full_build: bool,
    ) -> Result<(Result<Runnable, Unready>, FileHashes)> {
        if full_build || !self.course.as_ref().is_some_and(|earlier| Arc::ptr_eq(earlier, course)) {
            *self = Self { course: Some(course.clone()), ..Self::default() };
        }
        // A recipe fails once the build folder has been emptied, and a full build may yet succeed.
        let (runnable, mut read) = match self.by_recipe(entry) {
            Some(Ok(built)) => built,
            _ => self.in_full(course, entry)?,
        };
        if let Err(Unready::DoesNotCompile(errors)) = &runnable {
            read.extend(entry.language.sources_around(errors));
        }
        let read = read.into_iter().filter_map(|path| path.canonicalize().ok());
        let own = entry.home.dir.canonicalize()?;
        let elsewhere =
            read.filter(|path| !path.starts_with(&own)).map(|path| (path.clone(), hash::quick_hash([path])));
        Ok((runnable, elsewhere.collect()))
    }

    fn by_recipe(&self, entry: &Entry) -> Option<std::io::Result<Attempt>> {
        let (recipe, build_dir) = self.recipes.get(entry.name())?;
        let built = recipe.build(build_dir.clone(), &[]);
        Some(built.map(|it| (it.map_err(Unready::DoesNotCompile), recipe.files_read(&**build_dir).unwrap_or_default())))
    }

    fn in_full(&mut self, course: &Course, entry: &Entry) -> Result<Attempt> {
        self.recipes.remove(entry.name());
        let built = Built::of(course, &[entry])?;
        // An exercise that has no exact recipe goes on being built in full.
        if built.of_exercise(entry).is_recipe_exact()
            && let Ok(recipe) = built.recipe(entry)
        {
            let build_dir = LocalDir {
                in_place: Some(course.root.clone()),
                ..LocalDir::clone(&*build::temporary_dir(course, entry)?)
            };
            self.recipes.insert(entry.name().to_owned(), (recipe, Arc::new(build_dir)));
        }
        let read = [built.sources(entry).unwrap_or_default(), built.shared_sources()?].concat();
        Ok((built.runnable(entry), read))
    }
}
