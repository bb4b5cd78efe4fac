//! Finds a name in a rule that stands for nothing. No code could break such a rule, so it must not pass for one.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::Path;

use casebook_engine::build_dir::BuildDir;
use casebook_engine::rule::{Feature, Rule};
use casebook_engine::tree::Tree;
use casebook_engine::value::Misfit;

use super::clippy::configured;
use super::paths::{self, Entry, LISTS};
use crate::Recipe;
use crate::further_builds::clear_sources;
use crate::recipe::Depth;
use crate::rustc_messages::Message;

const PROBE: &str = "casebook_probe";

/// An empty crate that has the exercise's libraries, for clippy to look names up in.
struct Probe<'a> {
    recipe: &'a Recipe,
    build_dir: &'a dyn BuildDir,
    clippy: &'a Path,
    library: Option<String>,
}

pub(crate) fn unknown_name(
    recipe: &Recipe,
    build_dir: &dyn BuildDir,
    tree: &Tree,
    rule: &Rule,
) -> io::Result<Option<Misfit>> {
    let mut named = Vec::new();
    let mut entries = Vec::new();
    for (key, names) in [("forbid", &rule.forbid), ("require", &rule.require)] {
        for (at, name) in names.iter().enumerate() {
            if matches!(Feature::named(name), Feature::Path(_)) {
                entries.extend(paths::spellings(recipe, name, named.len()));
                named.push((key, at, name));
            }
        }
    }
    // Without clippy the rule's own case fails, and says how to install it.
    let Ok(clippy) = recipe.toolchain.tool("clippy-driver", "clippy") else { return Ok(None) };
    clear_sources(build_dir)?;
    let exists = |path: &str| tree.contains_key(path);
    let mut library = None;
    if entries.iter().any(|entry| root_of(entry) == recipe.library) {
        let steps = recipe.own_steps(build_dir, &exists, Depth::Types, Depth::Types);
        recipe.compile(build_dir, &[tree], steps)?.map_err(|errors| io::Error::other(errors.to_string()))?;
        library = recipe.library_flag(build_dir, &exists, Depth::Types);
    }
    let probe = Probe { recipe, build_dir, clippy: &clippy, library };
    let misfit = |key: &str, at: usize, message: String| Misfit { message, path: vec![key.to_owned(), at.to_string()] };
    let known = probe.known_labels(entries)?;
    if let Some((_, (key, at, name))) = named.iter().enumerate().find(|(label, _)| !known.contains(label)) {
        return Ok(Some(misfit(key, *at, format!("`{name}` names no function, method, type, macro, module or crate"))));
    }
    let unknown = probe.unknown_lint(&rule.lints)?;
    Ok(unknown.map(|at| misfit("lints", at, format!("`{}` is no lint, and no group of lints", rule.lints[at]))))
}

fn root_of(entry: &Entry) -> &str {
    entry.path.split("::").next().unwrap_or_default()
}

impl Probe<'_> {
    fn run(&self, crate_name: &str, source: String, settings: &str) -> io::Result<Vec<Message>> {
        let file = format!("{PROBE}.rs");
        let step = self.recipe.compiler(self.clippy, self.build_dir, crate_name, &file, Depth::Types);
        let mut step = configured(step, self.build_dir, settings)?;
        step.args(["--crate-type=rlib", "-Cextra-filename=-probe"]).args(&self.library).args(paths::flags());
        let compiled = self.recipe.compile(self.build_dir, &[&Tree::from([(file, source.into())])], vec![step])?;
        compiled.map_err(|errors| io::Error::other(errors.to_string()))
    }

    /// Gives the labels of the entries that name something.
    fn known_labels(&self, entries: Vec<Entry>) -> io::Result<BTreeSet<usize>> {
        let dependencies = self.recipe.externs.iter().filter(|used| !used.only_for_tests).map(|used| &*used.name);
        let library = self.library.as_ref().map(|_| &*self.recipe.library);
        let loaded: Vec<_> = dependencies.chain(library).chain(paths::STANDARD_CRATES).collect();
        let source: String = loaded.iter().map(|name| format!("extern crate r#{name} as _;\n")).collect();
        let mut known = BTreeSet::new();
        let mut by_crate = BTreeMap::<_, Vec<_>>::new();
        for entry in entries {
            if loaded.contains(&&*entry.path) {
                known.insert(entry.label);
            }
            // Clippy says nothing of a path unless it starts at a crate, so the probe takes the name `slice` or `str`.
            let crate_name = if loaded.contains(&root_of(&entry)) { PROBE } else { root_of(&entry) };
            by_crate.entry(crate_name.to_owned()).or_default().push(entry);
        }
        for (crate_name, entries) in by_crate {
            let messages = self.run(&crate_name, source.clone(), &paths::settings(&entries))?;
            for (position, entry) in entries.iter().enumerate() {
                let own = paths::complaints(&messages, entries.len()).filter(|(about, _)| *about == position);
                let own: Vec<_> = own.map(|(_, words)| words).collect();
                let lists = if entry.is_a_macro { 1 } else { LISTS.len() };
                if own.len() < lists || own.into_iter().any(paths::is_about_a_module) {
                    known.insert(entry.label);
                }
            }
        }
        Ok(known)
    }

    fn unknown_lint(&self, lints: &[String]) -> io::Result<Option<usize>> {
        // `warnings` cannot be forced, so a student could silence it.
        let is_odd =
            |name: &String| name == "warnings" || name.contains(['.', '!']) || name.split("::").any(str::is_empty);
        if lints.is_empty() || lints.iter().any(is_odd) {
            return Ok(lints.iter().position(is_odd));
        }
        let source = lints.iter().map(|name| format!("#![warn({})]\n", name.replace('-', "_"))).collect();
        let is_unknown = |it: &&Message| it.code() == "unknown_lints" || it.message.contains("has been removed");
        let messages = self.run(PROBE, source, "")?;
        Ok(messages.iter().filter(is_unknown).flat_map(Message::places).map(|span| span.line_start - 1).min())
    }
}
