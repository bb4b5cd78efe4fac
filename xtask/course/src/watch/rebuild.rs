//! Builds an exercise after a save. Once cargo has built its dependencies, that needs only the compiler.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use crate::language::Recipe;
use anyhow::Result;
use casebook_engine::build_dir::LocalDir;
use casebook_engine::hash;
use casebook_engine::workers::Runnable;

use super::event::Glances;
use crate::build::{self, Built, Unready};
use crate::course::{Course, Entry};

/// What a build gave, and the files that it read.
type Attempt = (Result<Runnable, Unready>, Vec<PathBuf>);

#[derive(Default)]
pub struct Rebuilder {
    course: Option<Arc<Course>>,
    /// By exercise, for `course`.
    recipes: HashMap<String, (Box<dyn Recipe>, Arc<LocalDir>)>,
}

impl Rebuilder {
    /// Also gives the files outside the exercise's folder that the result depends on.
    pub fn build(
        &mut self,
        course: &Arc<Course>,
        entry: &Entry,
        afresh: bool,
    ) -> Result<(Result<Runnable, Unready>, Glances)> {
        if afresh || !self.course.as_ref().is_some_and(|earlier| Arc::ptr_eq(earlier, course)) {
            *self = Self { course: Some(course.clone()), ..Self::default() };
        }
        // When the compiler itself fails, as it does after `cargo clean`, cargo may yet succeed.
        let (runnable, mut read) = match self.by_recipe(entry) {
            Some(Ok(built)) => built,
            _ => self.in_full(course, entry)?,
        };
        if let Err(Unready::DoesNotCompile(errors)) = &runnable {
            read.extend(entry.language.sources_around(errors));
        }
        let read = read.into_iter().filter_map(|path| path.canonicalize().ok());
        let own = entry.home.dir.canonicalize()?;
        let elsewhere = read.filter(|path| !path.starts_with(&own)).map(|path| (path.clone(), hash::glance([path])));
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
            let build_dir =
                LocalDir { in_place: Some(course.root.clone()), ..LocalDir::clone(&*build::scratch(course, entry)?) };
            self.recipes.insert(entry.name().to_owned(), (recipe, Arc::new(build_dir)));
        }
        let read = [built.sources(entry).unwrap_or_default(), built.shared_sources()?].concat();
        Ok((built.runnable(entry), read))
    }
}
