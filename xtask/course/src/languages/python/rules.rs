//! Judges Python by a rule. A tool of the worker's package reads the sources, and runs ruff on them.

use std::collections::BTreeMap;
use std::io;

use casebook_engine::build_dir::BuildDir;
use casebook_engine::outcome::{Call, Outcome};
use casebook_engine::rule::{self, Breach, Feature, Place, Rule};
use casebook_engine::value::Misfit;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::interpreter::{QUESTION, answer_in};
use super::recipe::{PythonRecipe, diagnostics};

const NO_RUFF: &str = "this rule needs ruff; install it with `pip install ruff`";

/// A tool gives a place as its file, its line's number and that line.
type WrittenPlace = (String, usize, String);

#[derive(Default, Deserialize)]
#[serde(default)]
struct Findings {
    uncompiled: Option<[String; 4]>,
    uses: BTreeMap<String, Vec<WrittenPlace>>,
    /// Each place comes with its lint's code and message.
    lints: Vec<(WrittenPlace, String, String)>,
    unformatted: Vec<WrittenPlace>,
}

fn place((file, line, text): WrittenPlace) -> Place {
    Place { file, line, text }
}

pub(super) fn check(
    recipe: &PythonRecipe,
    folder: &dyn BuildDir,
    implementation: &str,
    rule: &Rule,
) -> io::Result<Call> {
    if (rule.formatted || !rule.lints.is_empty()) && recipe.interpreter.ruff.is_empty() {
        return Ok(Outcome::Refused(NO_RUFF.to_owned()).into());
    }
    let Findings { uncompiled, uses, lints, unformatted } = ask(recipe, folder, implementation, rule)?;
    if let Some(error) = uncompiled {
        return Ok(Outcome::DoesNotCompile(diagnostics(&error)).into());
    }
    let mut breaches = rule.breaches(|feature| {
        let found = uses.iter().filter(|(name, _)| Feature::named(name) == feature);
        found.flat_map(|(_, places)| places.iter().cloned().map(place)).collect()
    });
    let mut by_code = BTreeMap::<_, Vec<_>>::new();
    for (at, code, message) in lints {
        by_code.entry(code).or_default().push((place(at), message));
    }
    breaches
        .extend(by_code.into_iter().map(|(code, places)| Breach { what: format!("the lint `{code}` fires"), places }));
    if !unformatted.is_empty() {
        let places = unformatted.into_iter().map(|at| (place(at), String::new())).collect();
        breaches.push(Breach { what: "it is not formatted; run `ruff format`".to_owned(), places });
    }
    Ok(rule::call_for(breaches))
}

pub(super) fn unknown_name(recipe: &PythonRecipe, folder: &dyn BuildDir, rule: &Rule) -> io::Result<Option<Misfit>> {
    let unknown: Option<String> = ask(recipe, folder, "", rule)?;
    Ok(unknown.map(|name| Misfit::new(format!("`{}` names nothing", name.escape_debug()))))
}

/// With no `implementation`, the question is whether each of the rule's names stands for something.
fn ask<T: DeserializeOwned>(
    recipe: &PythonRecipe,
    folder: &dyn BuildDir,
    implementation: &str,
    rule: &Rule,
) -> io::Result<T> {
    let question = json!({
        "implementation": implementation,
        "forbid": rule.forbid,
        "require": rule.require,
        "lints": rule.lints,
        "formatted": rule.formatted,
        "ruff": recipe.interpreter.ruff.first().map(|path| path.to_string_lossy()),
    });
    let mut command = recipe.command("rules", &folder.sources());
    command.env(QUESTION, question.to_string());
    answer_in(folder.compile(command)).map_err(io::Error::other)
}
