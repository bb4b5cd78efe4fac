//! Finds code that nothing handed out uses. It could be an answer, so its author has to list it or remove it.
//!
//! The compiler decides: a module is unused if the starter, the proposals and the tests compile without it.

mod builds;
mod modules;

use anyhow::Result;
use casebook_course::tree::{self, Tree};
use casebook_engine::table::Kind;
use syn::visit::Visit;

pub(crate) use self::builds::HandedOutCrate;
use self::builds::UsingCrate;
use self::modules::{Dependents, Gone, Module};
use crate::languages::rust::{manifests, syntax};

pub(crate) const REMEDY: &str = "Delete each, declare it with `#[cfg(test)]`, or list it in the `use` line of `harness!` if it \
    is a near miss.\nIf students should get it, name it in the exercise's Cargo.toml:\n\n\
    [package.metadata.casebook]\nhand_out = [\"NAME\"]";

impl HandedOutCrate<'_> {
    /// Names each unused module, with its place.
    pub(crate) fn unused_modules(&self) -> Result<Vec<String>> {
        let mut modules = self.modules();
        if modules.is_empty() {
            return Ok(Vec::new());
        }
        // The compiler here cannot tell whether another system's code is used there.
        for file in self.for_other_systems()? {
            modules.retain(|(path, module)| *path != file && !self.brings_in(path, module, file));
        }
        let mut users = Vec::new();
        for user in self.users() {
            let compiles = self.errors(&user, &self.sources)?.is_none();
            users.push((user, compiles));
        }
        let mut unused = Vec::new();
        'modules: for (path, module) in modules {
            let (cuts, gone) = self.cuts(path, &module)?;
            for (user, compiles) in &users {
                // A starter may be meant not to compile, and then only its words can tell.
                let is_used = if *compiles { self.needs(user, &cuts)? } else { self.names(&cuts[0], &gone) };
                if is_used {
                    continue 'modules;
                }
            }
            unused.push(format!("`{}`, in {path}", module.name));
        }
        Ok(unused)
    }

    fn parsed(path: &str, sources: &Tree) -> Option<(String, syn::File)> {
        let text = tree::text_of(sources, path).ok().filter(|_| path.ends_with(".rs"))?;
        syntax::parse(path, &text).ok().map(|file| (text, file))
    }

    /// Gives those that are no implementation, hold no test, and are not listed.
    fn modules(&self) -> Vec<(&String, Module)> {
        let mut all = Vec::new();
        for path in self.sources.keys() {
            let found = Self::parsed(path, &self.sources).map(|(_, file)| modules::in_source(&file));
            all.extend(found.into_iter().flatten().map(|module| (path, module)));
        }
        // A macro can declare a module where no parser sees it.
        let roots: Vec<_> =
            self.users().into_iter().map(|it| it.root).chain([self.recipe.library_source.clone()]).collect();
        for path in self.sources.keys().filter(|path| path.ends_with(".rs") && !roots.contains(path)) {
            let name = path.rsplit('/').next().unwrap_or_default();
            let stem = stem_of(path);
            let is_named = |(file, module): &(&String, Module)| self.brings_in(file, module, path);
            if !all.iter().any(is_named) && !self.exercise.declarations.implementations.iter().any(|it| it == stem) {
                let place = 0..tree::text_of(&self.sources, path).map_or(0, |text| text.len());
                let word = Some(stem.to_owned());
                all.push((path, Module { name: name.to_owned(), place, within: Vec::new(), word }));
            }
        }
        all.retain(|(path, module)| {
            let is_implementation = **path == self.recipe.library_source
                && module.within.is_empty()
                && self.exercise.declarations.implementations.contains(&module.name);
            let is_listed = self.is_in_listed(path)
                || module.within.iter().chain([&module.name]).any(|it| self.listed.contains(it));
            !is_implementation && !is_listed && !self.holds_tests(path, module)
        });
        all
    }

    /// Says whether `module`, which stands in `path`, is what makes `file` a part of the crate.
    fn brings_in(&self, path: &str, module: &Module, file: &str) -> bool {
        let text = tree::text_of(&self.sources, path).unwrap_or_default();
        let item = text.get(module.place.clone()).filter(|item| item.ends_with(';')).unwrap_or_default();
        let name = file.rsplit('/').next().unwrap_or_default();
        module.name == name || !item.is_empty() && (module.name == stem_of(file) || item.contains(&format!("{name}\"")))
    }

    /// Says whether a table runs a test in `module`, or in a file that it includes.
    fn holds_tests(&self, path: &str, module: &Module) -> bool {
        let mut tests = self.exercise.tables.iter().filter(|table| table.kind == Kind::Test).flat_map(|it| &it.cases);
        let file = self.sources.iter().find(|(other, _)| other.ends_with(&format!("/{}", module.name)));
        let text = file.map(|(_, bytes)| String::from_utf8_lossy(bytes)).unwrap_or_default();
        !path.starts_with(&self.entry.path("src/"))
            && tests
                .any(|test| test.id.split("::").any(|part| part == module.name || syntax::mentions(&text, part) > 0))
    }

    fn is_in_listed(&self, path: &str) -> bool {
        let inside = path.strip_prefix(&self.entry.path("src/")).unwrap_or_default();
        inside
            .split('/')
            .any(|part| self.listed.iter().any(|name| name == part || name == part.trim_end_matches(".rs")))
    }

    /// Says whether the code in `path` is itself a use: a student's start, a proposal, a test, or what is listed.
    fn is_given(&self, path: &str) -> bool {
        self.entry.is_in_any_of(path, &self.exercise.declarations.implementations)
            || self.is_in_listed(path)
            || path.starts_with(&self.entry.path("tests/"))
            || path == self.entry.path(manifests::MAIN)
    }

    /// Gives the sources without `module`, then without the shared code that names it, and so on.
    fn cuts(&self, path: &str, module: &Module) -> Result<(Vec<Tree>, Gone)> {
        let mut sources = self.sources.clone();
        let text = modules::without(&tree::text_of(&sources, path)?, std::slice::from_ref(&module.place));
        sources.insert(path.to_owned(), text.into());
        let mut gone = Gone::default();
        match module.word.as_deref() == Some(module.name.trim_end_matches(".rs")) {
            true => gone.modules.extend(module.word.clone()),
            false => gone.items.extend(module.word.clone()),
        }
        let mut cuts = vec![sources.clone()];
        loop {
            let mut names = Vec::new();
            for path in self.sources.keys().filter(|path| !self.is_given(path)) {
                let Some((text, file)) = Self::parsed(path, &sources) else { continue };
                let mut found =
                    Dependents { text: &text, gone: &gone, kept: &self.listed, places: Vec::new(), names: Vec::new() };
                found.visit_file(&file);
                sources.insert(path.clone(), modules::without(&text, &found.places).into());
                names.extend(found.names);
            }
            if cuts.last() == Some(&sources) {
                return Ok((cuts, gone));
            }
            cuts.push(sources.clone());
            gone.items.extend(names);
        }
    }

    fn names(&self, sources: &Tree, gone: &Gone) -> bool {
        let words = Gone { items: &gone.items | &gone.modules, ..Gone::default() };
        let given = sources.iter().filter(|(path, _)| self.is_given(path)).map(|(_, it)| String::from_utf8_lossy(it));
        // A starter's brackets may not even match, and then nothing is known of it.
        given.into_iter().any(|text| words.is_named_in(&text) || text.parse::<proc_macro2::TokenStream>().is_err())
    }

    fn needs(&self, user: &UsingCrate, cuts: &[Tree]) -> Result<bool> {
        for sources in cuts {
            match self.errors(user, sources)? {
                None => return Ok(false),
                // A deeper cut cannot mend these.
                Some(files) if files.iter().any(|file| self.is_given(file)) => break,
                Some(_) => {}
            }
        }
        Ok(true)
    }
}

/// Gives the name of the module that a file would be.
fn stem_of(path: &str) -> &str {
    path.trim_end_matches("/mod.rs").trim_end_matches(".rs").rsplit('/').next().unwrap_or_default()
}
