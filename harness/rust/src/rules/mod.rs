//! Judges Rust by a rule. Clippy says what each name means and which lints fire, and rustfmt how code is laid out.

mod clippy;
mod format;
mod names;
mod paths;
mod recursion;

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use casebook_engine::build_dir::BuildDir;
use casebook_engine::declarations::REPAIRED;
use casebook_engine::outcome::{Call, Outcome};
use casebook_engine::rule::{self, Breach, Feature, Place, Rule};
use casebook_engine::tree::Tree;

use self::clippy::{Failure, Linter};
pub(crate) use self::names::unknown_name;
use crate::Recipe;
use crate::further_builds::clear_sources;
use crate::recipe::Depth;
use crate::source::Token;

/// Judges the `implementation` among the sources in `tree`.
pub(crate) fn check(
    recipe: &Recipe,
    build_dir: &dyn BuildDir,
    tree: &Tree,
    implementation: &str,
    rule: &Rule,
) -> io::Result<Call> {
    clear_sources(build_dir)?;
    let steps = recipe.own_steps(build_dir, &|path| tree.contains_key(path), Depth::Types, Depth::Types);
    if let Err(errors) = recipe.compile(build_dir, &[tree], steps)? {
        return Ok(Call::from(Outcome::DoesNotCompile(errors)));
    }
    match Linter::new(recipe, build_dir, tree, implementation).and_then(|linter| breaches(&linter, rule)) {
        Ok(breaches) => Ok(rule::call_for(breaches)),
        Err(Failure::Unchecked(cause)) => Ok(Call::from(Outcome::Refused(cause))),
        Err(Failure::Machine(error)) => Err(error),
    }
}

fn breaches(linter: &Linter, rule: &Rule) -> Result<Vec<Breach>, Failure> {
    // Clippy keeps one entry for each item, so only the forbidden paths, of which any one is enough, share a run.
    let mut by_path = paths::uses(linter, &paths_among(&rule.forbid))?;
    for path in paths_among(&rule.require) {
        by_path.extend(paths::uses(linter, &[path])?);
    }
    let mut uses = Vec::new();
    for feature in rule.features() {
        let places = match feature {
            Feature::Path(path) => by_path.get(path).cloned().unwrap_or_default(),
            Feature::Loop => linter.places_of(loops),
            Feature::Unsafe => {
                lints(linter, &["unsafe_code".to_owned()])?.into_values().flatten().map(|it| it.0).collect()
            }
            Feature::Recursion => recursion::calls(linter, rule.require.iter().any(|name| name == "recursion"))?,
        };
        uses.push((feature, places));
    }
    let uses_of = |wanted: Feature| uses.iter().find(|(feature, _)| *feature == wanted).map(|(_, it)| it.clone());
    let mut breaches = rule.breaches(|feature| uses_of(feature).unwrap_or_default());
    for (name, places) in lints(linter, &rule.lints)? {
        breaches.push(Breach { what: format!("the lint `{name}` fires"), places });
    }
    if rule.formatted {
        breaches.extend(format::breach(linter)?);
    }
    Ok(breaches)
}

fn paths_among(names: &[String]) -> Vec<&str> {
    names.iter().map(String::as_str).filter(|name| matches!(Feature::named(name), Feature::Path(_))).collect()
}

/// Finds the keywords of loops. `for` has other uses, and `in` has only one other, in `pub(in path)`.
fn loops(tokens: &[Token]) -> Vec<&Token> {
    let mut found = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        if token.is("loop") || token.is("while") || token.is("in") && at > 0 {
            found.push(token);
        }
        found.extend(loops(&token.inner));
    }
    found
}

/// Gives the places and the messages of each lint that fires. No attribute can silence a forced lint.
fn lints(linter: &Linter, names: &[String]) -> Result<BTreeMap<String, Vec<(Place, String)>>, Failure> {
    let mut fired = BTreeMap::<_, Vec<_>>::new();
    if names.is_empty() {
        return Ok(fired);
    }
    let forced = names.iter().map(|name| format!("--force-warn={name}"));
    for message in
        linter.run(&forced.chain(["--cap-lints=allow".to_owned()]).collect::<Vec<_>>(), &|_| String::new())?
    {
        if let Some(place) = linter.place_of(&message).filter(|_| !message.code().is_empty()) {
            fired.entry(message.code().to_owned()).or_default().push((place, message.message));
        }
    }
    Ok(fired)
}

impl Recipe {
    /// Names the lints that fire on `repaired` under clippy's usual settings, but for those on unused code.
    ///
    /// There are none for code that cannot be checked.
    pub fn usual_lints(&self, build_dir: &dyn BuildDir, tree: &Tree) -> io::Result<BTreeSet<String>> {
        let found = || {
            let linter = Linter::new(self, build_dir, tree, REPAIRED)?;
            let messages = linter.run(&["--cap-lints=warn".to_owned(), "-Aunused".to_owned()], &|_| String::new())?;
            let own = messages.iter().filter(|it| !it.code().is_empty() && linter.place_of(it).is_some());
            Ok(own.map(|message| message.code().to_owned()).filter(|name| name != "unknown_lints").collect())
        };
        match found() {
            Ok(names) => Ok(names),
            Err(Failure::Unchecked(_)) => Ok(BTreeSet::new()),
            Err(Failure::Machine(error)) => Err(error),
        }
    }
}
