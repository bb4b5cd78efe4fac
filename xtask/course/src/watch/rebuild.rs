//! Builds an exercise after a save. Once cargo has built its dependencies, that needs only the compiler.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use casebook_engine::build_dir::LocalDir;
use casebook_engine::hash;
use casebook_engine::workers::Runnable;
use casebook_rust::CONVENTIONS;
use casebook_rust::{Recipe, Toolchain};

use super::event::Glances;
use crate::build::{self, Built, Unready};
use crate::course::{Course, Entry};

/// What a build gave, and the files that it read.
type Attempt = (Result<Runnable, Unready>, Vec<PathBuf>);

#[derive(Default)]
pub struct Rebuilder {
    course: Option<Arc<Course>>,
    /// By exercise, for `course`.
    recipes: HashMap<String, (Recipe, Arc<LocalDir>)>,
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
        let (runnable, mut read) = match self.by_compiler(entry) {
            Some(Ok(built)) => built,
            _ => self.by_cargo(course, entry)?,
        };
        if let Err(Unready::DoesNotCompile(errors)) = &runnable {
            // What does not compile lists no sources, and the cure may be anywhere in its crate.
            for file in errors.errors().iter().flat_map(|error| &error.files) {
                let file = course.metadata.workspace_root.as_std_path().join(file);
                let its_crate = file.ancestors().find(|it| it.join("Cargo.toml").is_file());
                read.extend(its_crate.into_iter().flat_map(|dir| CONVENTIONS.inputs_in(dir)));
                read.push(file);
            }
        }
        let read = read.into_iter().filter_map(|path| path.canonicalize().ok());
        let own = entry.home.dir.canonicalize()?;
        let elsewhere = read.filter(|path| !path.starts_with(&own)).map(|path| (path.clone(), hash::glance([path])));
        Ok((runnable, elsewhere.collect()))
    }

    fn by_compiler(&self, entry: &Entry) -> Option<std::io::Result<Attempt>> {
        let (recipe, build_dir) = self.recipes.get(entry.name())?;
        let built = recipe.build(build_dir.clone(), &[]);
        Some(built.map(|it| (it.map_err(Unready::DoesNotCompile), recipe.files_read(&**build_dir).unwrap_or_default())))
    }

    fn by_cargo(&mut self, course: &Course, entry: &Entry) -> Result<Attempt> {
        self.recipes.remove(entry.name());
        let built = Built::of(course, &[entry])?;
        // Cargo tells the profile and the features only of a library that compiled, and an exercise that has no recipe
        // goes on being built by cargo.
        if built.library_of(entry).is_some()
            && let Ok(recipe) = built.recipe(entry, &Toolchain::of(&course.root)?)
        {
            let build_dir =
                LocalDir { in_place: Some(course.root.clone()), ..LocalDir::clone(&*build::scratch(course, entry)?) };
            self.recipes.insert(entry.name().to_owned(), (recipe, Arc::new(build_dir)));
        }
        let read = [built.sources(course, entry).unwrap_or_default(), built.shared_sources(course)?].concat();
        Ok((built.runnable(entry), read))
    }
}
