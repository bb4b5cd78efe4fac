//! What students get of a Python exercise.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use casebook_course::build::Built;
use casebook_course::course::{Course, Entry};
use casebook_course::files;
use casebook_course::languages::python::{CHECKS, CONVENTIONS, MANIFEST, PythonRecipe, SIGNATURES};
use casebook_course::tree::{self, Tree};
use casebook_engine::declarations::{CANDIDATE, REPAIRED};
use casebook_engine::rule::Rule;
use casebook_engine::table::{self, Kind};
use casebook_engine::text;
use toml_edit::DocumentMut;

use super::tokens::{self, Token};
use crate::languages::StudentSources;

/// Students get only sources, and only those of the modules that are listed for them.
pub(super) fn student_sources(course: &Course, entry: &Entry, recipe: &PythonRecipe) -> Result<StudentSources> {
    let dir = &entry.home.dir;
    let files_of = |module: &str| {
        let sources = CONVENTIONS.files_of(dir, module).into_iter();
        tree::read(&course.root, sources.filter(|path| path.to_string_lossy().ends_with(CONVENTIONS.extension)))
    };
    let mut provided = files_of(CANDIDATE)?;
    ensure!(!provided.is_empty(), "{} needs a {CANDIDATE}.py, which students start from", entry.name());
    let as_repaired = |path: &str| CONVENTIONS.counterpart(path, &entry.path(""), CANDIDATE, REPAIRED);
    let start = provided.iter().map(|(path, bytes)| (as_repaired(path), bytes.clone())).collect();
    for module in recipe.manifest.proposals.iter().chain(&recipe.manifest.shared) {
        provided.extend(files_of(module)?);
    }
    provided.extend(tree::read(&course.root, Some(dir.join(CHECKS)).filter(|path| path.is_file()))?);
    provided.insert(entry.path(SIGNATURES), recipe.signatures_file()?.into());
    let withheld = recipe.manifest.near_misses.clone();
    Ok(StudentSources { provided, start, worked_repair: files_of(REPAIRED)?, tests: Arc::default(), withheld })
}

/// Writes the manifest anew, so that it holds no near miss and no comment of its author's.
pub(super) fn manifest(entry: &Entry) -> Result<Tree> {
    let path = entry.path(MANIFEST);
    let text = text::with_lf(&files::read_text(&entry.home.dir.join(MANIFEST))?);
    let original: DocumentMut = text.parse().with_context(|| format!("cannot read {path}"))?;
    let mut manifest = DocumentMut::new();
    for (key, item) in original.iter().filter(|(key, _)| *key != "near_misses") {
        manifest[key] = match item.as_array() {
            Some(list) => {
                // The author's order might tell which proposals are right.
                let words: BTreeSet<_> = list.iter().filter_map(|it| it.as_str()).collect();
                toml_edit::value(toml_edit::Array::from_iter(words))
            }
            None => {
                item.as_integer().map_or_else(|| toml_edit::value(item.as_str().unwrap_or_default()), toml_edit::value)
            }
        };
    }
    Ok(Tree::from([(path, manifest.to_string().into())]))
}

/// A starter that imports `candidate` could not be run once it is called `repaired`.
pub(super) fn require_own_starter(sources: &StudentSources) -> Result<()> {
    for (path, bytes) in &sources.start {
        let source = String::from_utf8_lossy(bytes);
        let imports_it = |pair: &[Token]| matches!(pair, [Token::Word("from" | "import"), Token::Word(CANDIDATE)]);
        if tokens::of(&source).windows(2).any(imports_it) {
            bail!("as a copy of the candidate, {path} would import `{CANDIDATE}`; write `from . import NAME` there");
        }
    }
    Ok(())
}

/// Lists for pip what these exercises need, at the versions that are installed here. There may be nothing to list.
pub(crate) fn requirements(entries: &[&Entry], built: &Built) -> Result<Option<String>> {
    let mut lines = BTreeSet::new();
    for entry in entries.iter().filter(|entry| entry.home.conventions.name == CONVENTIONS.name) {
        let recipe = built.recipe(entry)?;
        let recipe = PythonRecipe::behind(&*recipe)?;
        lines.extend(recipe.pinned_packages().iter().cloned());
        if let Some(ruff) = recipe.interpreter.ruff.first().filter(|_| needs_ruff(entry)) {
            let version = std::process::Command::new(ruff).arg("--version").output().context("cannot start ruff")?;
            lines.insert(String::from_utf8_lossy(&version.stdout).trim().replace(' ', "=="));
        }
    }
    Ok((!lines.is_empty()).then(|| lines.into_iter().map(|line| line + "\n").collect()))
}

fn needs_ruff(entry: &Entry) -> bool {
    let (tables, _) = table::load(&entry.home, None);
    let rules = tables.iter().filter(|table| table.kind == Kind::Rule).flat_map(|table| &table.cases);
    rules.filter_map(|case| Rule::read(&case.input).ok()).any(|rule| rule.formatted || !rule.lints.is_empty())
}
